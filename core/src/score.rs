//! A score, as searches report it and records store it.

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// An estimate, with a unit of mass at about 100.
    Cp(i32),
    /// A forced win in this many moves, or a forced loss if negative.
    Mate(i32),
}

impl Score {
    /// A number that orders scores: a sooner win is greater, and any win is above every estimate.
    #[doc(hidden)]
    pub fn value(self) -> i32 {
        const WON: i32 = 1_000_000;
        match self {
            Score::Cp(score) => score,
            Score::Mate(moves @ 1..) => WON - moves,
            Score::Mate(moves) => -WON - moves,
        }
    }

    /// Whether it is a forced win.
    pub fn is_win(self) -> bool {
        matches!(self, Score::Mate(1..))
    }

    /// Whether it is a forced loss, or a game that is lost.
    pub fn is_loss(self) -> bool {
        matches!(self, Score::Mate(..=0))
    }

    /// The score of the move that led to a position with this score, for the side that made it.
    #[doc(hidden)]
    pub fn before_move(self) -> Score {
        match self {
            Score::Cp(score) => Score::Cp(-score),
            Score::Mate(moves @ 1..) => Score::Mate(-moves),
            Score::Mate(moves) => Score::Mate(1 - moves),
        }
    }

    /// The score of the position that a move with this score leads to, for the side that moves next.
    #[doc(hidden)]
    pub fn after_move(self) -> Score {
        match self {
            Score::Cp(score) => Score::Cp(-score),
            Score::Mate(moves @ 1..) => Score::Mate(1 - moves),
            Score::Mate(moves) => Score::Mate(-moves),
        }
    }
}
