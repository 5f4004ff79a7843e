//! An engine for dual chess, a board game of towers that move, eat, merge, split and reproduce.
//!
//! The rules: a [`Position`] under a [`Variant`] lists, reads, writes
//! and plays each [`Move`], and a [`Game`] adds the history and the [`Outcome`]. The
//! [`Engine`] searches a game within some [`Limits`] and gives a [`Report`], the [`Solver`] proves its
//! result, and [`pgn`] reads and writes games.
//!
//! ```
//! use dualchess::{Engine, Game, Limits, Score, Spelling, Variant};
//!
//! // White's 2 can eat its own 6, and has then the reserve to reach both of Black's towers.
//! let mut game = Game::parse("8/2dd4/8/8/8/8/8/1BF5 w", Variant::default())?;
//!
//! let mut engine = Engine::new();
//! engine.set_option("Hash", "4")?;
//! engine.set_game(game.clone());
//! let report = engine.search(&Limits::depth(3))?;
//! assert_eq!(report.lines[0].score, Score::Mate(1));
//!
//! let best = report.best_move().expect("there are legal moves");
//! assert!(game.position().spell(best, Spelling::Marked).starts_with("Gb1xc1x"));
//! game.play(best)?;
//! assert_eq!(game.outcome().unwrap().to_string(), "White wins: Black has no tower");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Engine::start`] searches in the background instead. The default feature `gui` builds the
//! program's web server, which users of the library can leave out.

#![warn(missing_docs)]

// Each layer uses only the core and those declared before it.
mod storage;

mod machine;
mod matrix;

mod run;

mod work;

mod engine;

mod solver;

mod chart;

mod arena;

mod data;

mod learn;

mod book;

mod analysis;

#[cfg(feature = "gui")]
mod server;

#[doc(hidden)]
pub mod cli;

#[doc(hidden)]
pub mod shell;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;

pub use dualchess_core::engine::{Analysis, EngineError, Event, Intention, Mode};
pub use dualchess_core::rules::{
    Cell, FenError, Game, GameError, Move, MoveError, Operation, Outcome, Position, PositionBuilder, SetupError, Side,
    Spelling, Tower, Variant, VariantError,
};
pub use dualchess_core::search::{Clock, Limits, Line, Report, Score};
pub use dualchess_core::solve::tablebase::TablebaseError;
pub use dualchess_core::solve::{GameValue, Solution};
pub use engine::Engine;
pub use solver::Solver;

/// Games as PGN. A [`Reader`](pgn::Reader) gives [`Record`](pgn::Record)s, and a record displays as its text.
///
/// ```
/// use dualchess::pgn::Reader;
/// use dualchess::Variant;
///
/// let text = "[White \"Ann\"]\n\n1. Ra3-a4 {quiet} Rb6-b5 *";
/// let mut record = Reader::from_text(text, Variant::default()).next().expect("there is a game")?;
/// assert_eq!(record.tags.get("White"), Some("Ann"));
///
/// let other = record.start().parse_move("Rc3-c4")?;
/// record.insert(&[], other)?.comments.push("bolder".into());
/// assert!(record.to_string().contains("1. Ra3-a4 {quiet} (1. Rc3-c4 {bolder}) 1... Rb6-b5 *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod pgn {
    pub use dualchess_core::record::pgn::{GameResult, Line, Node, Note, Reader, Record, Tags};
    pub use dualchess_core::record::text::{Encoding, TextError, UnknownEncoding};
}

/// The parts of an [`Analysis`], and of a move's explanation.
pub mod advice {
    pub use dualchess_core::book::BookMove;
    pub use dualchess_core::eval::threats::Threat;
    pub use dualchess_core::eval::{Spelled, TowerWorth, Worth};
    pub use dualchess_core::explain::{
        Chances, Comparison, Danger, Explanation, Local, LocalKind, MoveReason, Plan, Reason, ReasonKind, SearchedMove,
        Theme,
    };
    pub use dualchess_core::field::{Extrema, Extremum};
    pub use dualchess_core::plan::{Global, Goal, Mode as RiskMode, PlanKind, Stage};
    pub use dualchess_core::ratings::Rating;
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;
