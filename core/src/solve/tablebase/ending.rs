//! What a table knows about a position.

/// How a position ends with best play, for the side to move. The winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// In this many plies, an odd number.
    Win(u8),
    /// In this many plies, an even number.
    Loss(u8),
    Draw,
}

impl Ending {
    /// A table's byte is the number of plies, or 0 for a draw.
    #[inline(always)]
    pub(super) fn from_byte(byte: u8) -> Ending {
        match byte {
            0 => Ending::Draw,
            _ if byte % 2 == 1 => Ending::Win(byte),
            _ => Ending::Loss(byte),
        }
    }

    /// The plies to the end; `None` for a draw.
    pub fn plies(self) -> Option<u8> {
        match self {
            Ending::Win(plies) | Ending::Loss(plies) => Some(plies),
            Ending::Draw => None,
        }
    }

    /// The same ending one ply earlier, for the side that moves into it.
    #[inline(always)]
    pub(super) fn before(self) -> Ending {
        match self {
            Ending::Win(plies) => Ending::Loss(plies.saturating_add(1)),
            Ending::Loss(plies) => Ending::Win(plies.saturating_add(1)),
            Ending::Draw => Ending::Draw,
        }
    }

    /// Greater for an ending that the side to move prefers.
    #[inline(always)]
    pub(super) fn merit(self) -> i16 {
        match self {
            Ending::Win(plies) => 256 - i16::from(plies),
            Ending::Loss(plies) => i16::from(plies) - 256,
            Ending::Draw => 0,
        }
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Ending::Win(1) => f.write_str("a win in 1 ply"),
            Ending::Win(plies) => write!(f, "a win in {plies} plies"),
            Ending::Loss(plies) => write!(f, "a loss in {plies} plies"),
            Ending::Draw => f.write_str("a draw"),
        }
    }
}
