//! The two sides and their towers.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::Not;

/// The greatest mass in any variant.
pub const MASS_LIMIT: u8 = 15;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Moves first.
    White,
    /// Moves second.
    Black,
}

impl Side {
    #[doc(hidden)]
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];

    #[inline(always)]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 for White and -1 for Black: turns a White-positive value into this side's.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl Not for Side {
    type Output = Side;

    #[inline(always)]
    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::White => "White",
            Side::Black => "Black",
        })
    }
}

/// A stack of one colour, with a mass from 1 to 15.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tower(NonZeroU8);

impl Tower {
    /// `None` for a mass of 0, which is an empty cell.
    #[inline(always)]
    #[doc(hidden)]
    pub fn new(side: Side, mass: u8) -> Option<Tower> {
        debug_assert!(mass <= MASS_LIMIT);
        NonZeroU8::new(if mass == 0 { 0 } else { mass | (side as u8) << 4 }).map(Tower)
    }

    /// Whose it is.
    #[inline(always)]
    pub const fn side(self) -> Side {
        if self.0.get() & 16 == 0 { Side::White } else { Side::Black }
    }

    /// Its mass.
    #[inline(always)]
    pub const fn mass(self) -> u8 {
        self.0.get() & 15
    }

    /// An index below 32: the mass, plus 16 for Black; 0 for an empty cell.
    #[inline(always)]
    pub(crate) fn code(tower: Option<Tower>) -> usize {
        tower.map_or(0, |tower| tower.0.get()) as usize & 31
    }

    /// Its letter in a FEN: `A` to `O` for White, `a` to `o` for Black.
    pub(crate) fn letter(self) -> char {
        let unit = if self.side() == Side::White { b'A' } else { b'a' };
        char::from(unit + self.mass() - 1)
    }

    pub(crate) fn from_letter(letter: char) -> Option<Tower> {
        match letter {
            'A'..='O' => Tower::new(Side::White, letter as u8 - b'A' + 1),
            'a'..='o' => Tower::new(Side::Black, letter as u8 - b'a' + 1),
            _ => None,
        }
    }
}

impl fmt::Debug for Tower {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.side(), self.mass())
    }
}
