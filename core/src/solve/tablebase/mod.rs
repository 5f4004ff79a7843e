//! Solved endings: the distance to the end of every position up to some total mass.

mod audit;
mod build;
mod ending;
mod folder;
mod index;
mod retrograde;
mod table;
mod unmoves;

pub use build::{Build, Progress};
pub use ending::Ending;
pub use folder::{checkpoint_path, table_path};
pub use index::CLOSED_MASS;

use crate::cpu::dispatched;
use crate::rules::{Game, Move, Position, Variant};
use index::Index;
use table::MassTable;

/// Why tables could not be opened, built or verified.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TablebaseError(String);

impl From<std::io::Error> for TablebaseError {
    fn from(error: std::io::Error) -> TablebaseError {
        TablebaseError(error.to_string())
    }
}

/// The tables of one variant, for each total mass from 2 up.
pub struct Tablebase {
    index: Index,
    tables: Vec<MassTable>,
}

impl Tablebase {
    pub fn variant(&self) -> &Variant {
        self.index.variant()
    }

    pub fn max_mass(&self) -> u8 {
        self.tables.len() as u8 + 1
    }

    /// Whether the position is of this variant, light enough, and has towers of both sides.
    #[inline(always)]
    pub fn covers(&self, position: &Position) -> bool {
        let most = u32::from(self.max_mass());
        position.board().occupied().len() <= most
            && total_mass(position) <= most
            && !position.is_wiped_out()
            && position.variant() == self.variant()
    }

    /// How a position ends; `None` if it is not covered, or if the quiet limit might come first.
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<Ending> {
        self.probe_unlimited(position).filter(|&ending| beats_quiet_limit(position, ending))
    }

    /// How a position would end if there were no quiet limit; `None` if it is not covered.
    #[inline]
    pub fn probe_unlimited(&self, position: &Position) -> Option<Ending> {
        if self.covers(position) { look_up(self, position) } else { None }
    }

    /// How a game ends, with the best line to the end, or with one move that holds a draw. `None`
    /// if the position is not covered, or if the quiet limit or a repetition might come first.
    pub fn best_line(&self, game: &Game) -> Option<(Ending, Vec<Move>)> {
        let ending = self.probe(game.position()).filter(|&ending| !self.may_repeat(game, ending))?;
        let (mut position, mut line) = (*game.position(), Vec::new());
        for _ in 0..ending.plies().unwrap_or(1) {
            let (mv, _) = self.best_move(&position)?;
            line.push(mv);
            position.apply(mv);
        }
        Some((ending, line))
    }

    /// The best move of a covered position with the quiet limit ignored, and the ending it brings.
    pub fn best_move(&self, position: &Position) -> Option<(Move, Ending)> {
        let mut best: Option<(Move, Ending)> = None;
        for mv in self.covers(position).then(|| position.legal_moves())? {
            let ending = look_up(self, &position.after(mv))?.before();
            if best.is_none_or(|(_, known)| ending.merit() > known.merit()) {
                best = Some((mv, ending));
            }
        }
        best
    }

    /// Distances only fall along the winner's lines, so they can repeat a position only if it has
    /// already stood twice, and lies nearer to the same side's win.
    fn may_repeat(&self, game: &Game, ending: Ending) -> bool {
        let Some(plies) = ending.plies() else { return false };
        let stood_twice = |hash| game.earlier_hashes().iter().filter(|&&earlier| earlier == hash).count() >= 2;
        let lies_ahead = |earlier: &Position| {
            let same_turn = earlier.side_to_move() == game.position().side_to_move();
            let distance = self.probe_unlimited(earlier).and_then(Ending::plies);
            distance.is_some_and(|distance| distance <= plies && (plies - distance).is_multiple_of(2) == same_turn)
        };
        game.replay().any(|(earlier, _)| lies_ahead(&earlier) && stood_twice(earlier.hash()))
    }

    /// The ending of a position that is covered, or whose side to move has just lost its last tower.
    #[inline(always)]
    fn look_up(&self, position: &Position, mass: u32) -> Option<Ending> {
        if position.ours().is_empty() {
            return Some(Ending::Loss(0));
        }
        self.tables[mass as usize - 2].value(self.index.entry(position, mass as u8)).map(Ending::from_byte)
    }

    #[inline(always)]
    fn weigh_and_look_up(&self, position: &Position) -> Option<Ending> {
        self.look_up(position, total_mass(position))
    }
}

dispatched! {
    fn look_up(tablebase: &Tablebase, position: &Position) -> Option<Ending> = Tablebase::weigh_and_look_up;
}

/// Whether the ending comes before the quiet limit even if nothing is taken until its last ply.
#[inline(always)]
pub(super) fn beats_quiet_limit(position: &Position, ending: Ending) -> bool {
    let limit = u32::from(position.variant().quiet_limit);
    ending.plies().is_none_or(|plies| position.quiet_plies().saturating_add(plies.into()) <= limit)
}

#[inline(always)]
pub fn total_mass(position: &Position) -> u32 {
    position.board().mass_on(position.board().occupied())
}
