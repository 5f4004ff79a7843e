//! A plan's taste: what it would like to play and to build, as a bias on a search.
//!
//! Games are decided by a few blows, and a side that is not ahead has little choice of them. So a plan is modest in a
//! level position. Once it is safely ahead it cares little for a greater lead, and leaves the enemy's small towers
//! until it has built what it is known for. Then it hunts them down.

use std::sync::Arc;

use super::PlanKind;
use super::global::KEEP;
use crate::coefficients::planning::{PLANNER_FORCED_MARGIN, PLANNER_HALLMARK_MARGIN, PLANNER_SPARE};
use crate::eval::{Evaluator, UNIT};
use crate::field::catapults;
use crate::ratings::WALL;
use crate::rules::movegen::birth::{centres, possible_parents};
use crate::rules::{Bitboard, Board, Game, Move, Operation, Position, Side};
use crate::search::{Bias, Insistence, Limits, Proposed, Report, Searcher, Settings, Signals};

/// A lead of this much is won about nine times in ten.
const SAFE_LEAD: i32 = 3 * UNIT;
/// The percentage of its taste that a side has when it is not ahead. With a safe lead it has all.
const MODESTY: i32 = 50;
/// After so many own moves, a plan no longer puts off the hunt or a quicker win.
const PATIENCE: usize = 40;

/// What a plan has to show before it hunts. The catapult's shots are its hunt.
const BIRTHS: usize = 6;
const SOWINGS: usize = 4;
const RING_CELLS: u32 = 6;

/// What moves are worth, in percent of `planner_hallmark_margin`.
const BIRTH: i32 = 100;
const SOWING: i32 = 120;
const SHOT: i32 = 250;
const FOREIGN_SOWING: i32 = -60;
const FOREIGN_SHOT: i32 = -200;
/// For each tower that another move takes before the hunt.
const EARLY_TAKE: i32 = -100;
/// A tower above this mass would give no peace to build in, so to take it is worth the move. To a catapult it is a target.
const HARMLESS: u8 = 3;
const HEAVY_TAKE: i32 = 70;
/// For each tower that is taken in the hunt.
const HUNTED: i32 = 30;

/// What stands on the board, in the same measure.
const PARENT: i32 = 30;
const CENTRE: i32 = 60;
const KEEP_TOWER: i32 = 45;
const RING_CELL: i32 = 60;
const RUNNER: i32 = 40;
const RUNNERS: u32 = 4;
const LOADED_CATAPULT: i32 = 45;
/// A tall tower that a 2 cannot eat.
const NO_FUEL: i32 = -80;
/// An enemy that is left to breed makes an endless game of a won one.
const ENEMY_CENTRE: i32 = -115;

/// One side's, for one move.
#[derive(Clone, Copy)]
pub struct Taste {
    kind: PlanKind,
    side: Side,
    phase: Phase,
    /// The score that the percentages above are taken of.
    scale: i32,
    /// What each doubling of the lead beyond a safe one is worth.
    doubling: i32,
    /// By how much the move that it proposes may be worse than the best.
    pub margin: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Building,
    Hunting,
    /// It hunts, and takes any win that it sees.
    Impatient,
}

impl Taste {
    /// That of a plan which the user has set, by how the game has gone. It fades as the quiet limit nears.
    pub fn in_game(kind: PlanKind, game: &Game, evaluator: &Evaluator) -> Taste {
        let (position, side) = (game.position(), game.position().side_to_move());
        let own_turns = || game.replay().filter(|(position, _)| position.side_to_move() == side);
        let count = |operation| own_turns().filter(|(_, mv)| mv.operation() == operation).count();
        let mut positions = own_turns().map(|(position, _)| position).chain([*position]);
        let has_shown = match kind {
            PlanKind::Centre => count(Operation::Birth) >= BIRTHS,
            PlanKind::Fortress => positions.any(|position| ring_cells(position.board(), side) >= RING_CELLS),
            PlanKind::Amoeba => count(Operation::Sow) >= SOWINGS,
            PlanKind::Catapult => false,
        };
        let quarter = u32::from(position.variant().quiet_limit) / 4;
        let time_left = (3 * quarter).saturating_sub(position.quiet_plies()).min(quarter);
        let phase = match has_shown {
            _ if own_turns().count() >= PATIENCE || time_left < quarter => Phase::Impatient,
            true => Phase::Hunting,
            false => Phase::Building,
        };
        let ease = MODESTY + (100 - MODESTY) * evaluator.score(position).clamp(0, SAFE_LEAD) / SAFE_LEAD;
        Taste::new(kind, side, phase, ease * time_left as i32 / quarter as i32, evaluator)
    }

    /// That of a side which wants the plan's goal, however it stands.
    pub(super) fn eager(kind: PlanKind, side: Side, evaluator: &Evaluator) -> Taste {
        Taste::new(kind, side, Phase::Building, 100, evaluator)
    }

    fn new(kind: PlanKind, side: Side, phase: Phase, percent: i32, evaluator: &Evaluator) -> Taste {
        let coefficients = evaluator.coefficients();
        let part = |id| coefficients[id] * percent / 100;
        let doubling = 2 * UNIT * (100 - coefficients[PLANNER_SPARE]) / 100;
        Taste { kind, side, phase, scale: part(PLANNER_HALLMARK_MARGIN), doubling, margin: part(PLANNER_FORCED_MARGIN) }
    }

    /// Whether it can change any choice.
    pub fn has_a_say(self) -> bool {
        self.scale > 0 || self.margin > 0
    }

    /// What a search with this taste plays, where the rules of thumb propose `step`. Its scores are untrue, so
    /// the searcher must be one of its own, and empty.
    pub fn search(
        self,
        searcher: &mut Searcher,
        game: &Game,
        step: Option<Move>,
        limits: &Limits,
        settings: &Settings,
        signals: &Signals,
    ) -> Report {
        let mut settings = Settings { threads: 1, tablebase: None, ..settings.clone() };
        settings.style.bias = Some(Arc::new(self));
        // The rules of thumb look further ahead than a search, but with all of the margin they would often be refuted.
        let step = step.filter(|_| self.phase == Phase::Building);
        settings.style.favourites.extend(step.map(|mv| (mv, self.margin / 2)));
        searcher.search(game, limits, &settings, signals, &mut |_| ())
    }

    /// The terms on which the true search is to accept the first move of a line. A line that does nothing for the plan is
    /// no reason to put off a win.
    pub fn propose(self, position: &Position, line: &[Move], step: Option<Move>) -> Proposed {
        let has_a_point = (self.phase == Phase::Building && step == Some(line[0])) || self.is_served_by(position, line);
        let insistence = match self.phase {
            Phase::Impatient => Insistence::None,
            _ if has_a_point => Insistence::OverAll,
            _ => Insistence::OverLeads,
        };
        Proposed { mv: line[0], enough: SAFE_LEAD, insistence }
    }

    /// The one that it likes best of the moves that win at once, which it never passes over.
    pub fn propose_among(self, position: &Position, wins: Vec<Move>) -> Option<Proposed> {
        let mv = wins.into_iter().max_by_key(|&mv| self.of_move(position, mv))?;
        Some(Proposed { mv, enough: SAFE_LEAD, insistence: Insistence::OverAll })
    }

    /// Whether a line has a move that the plan likes, or builds what it likes.
    pub(super) fn is_served_by(self, position: &Position, line: &[Move]) -> bool {
        let end = line.iter().fold(*position, |position, &mv| position.after(mv));
        self.of_board(end.board()) > self.of_board(position.board())
            || position.along(line).step_by(2).any(|(position, mv)| self.of_move(&position, mv) > 0)
    }

    fn scaled(self, percent: i32) -> i32 {
        self.scale * percent / 100
    }

    fn of_board(self, board: &Board) -> i32 {
        let (ours, parents) = (board.side(self.side), centres(board, self.side));
        let up_to_two = |towers: Bitboard| towers.len().min(2) as i32;
        let centre = PARENT * up_to_two(possible_parents(board, self.side)) + CENTRE * i32::from(parents.any());
        let own = match self.kind {
            PlanKind::Centre => centre,
            PlanKind::Fortress => {
                let ring = ring_cells(board, self.side).min(RING_CELLS) as i32;
                centre + KEEP_TOWER * up_to_two(parents & board.of_mass(KEEP)) + RING_CELL * ring
            }
            PlanKind::Amoeba => 0,
            PlanKind::Catapult => {
                RUNNER * (ours & board.of_mass(2)).len().min(RUNNERS) as i32
                    + LOADED_CATAPULT * up_to_two(catapults(board, self.side))
                    + NO_FUEL * (ours & board.heavier_than(4) & !board.multiples_of(2)).len() as i32
            }
        };
        self.scaled(own + ENEMY_CENTRE * i32::from(centres(board, !self.side).any()))
    }

    /// Beyond a safe lead this grows like a logarithm, drawn as straight lines so that every processor agrees.
    fn of_lead(self, score: i32) -> i32 {
        let excess = (score - SAFE_LEAD).max(0) + self.doubling;
        let doublings = (excess / self.doubling).ilog2();
        score.min(SAFE_LEAD) + (doublings as i32 - 1) * self.doubling + (excess >> doublings)
    }
}

impl Bias for Taste {
    fn of_move(&self, position: &Position, mv: Move) -> i32 {
        let worth = match (self.kind, mv.operation()) {
            (PlanKind::Centre, Operation::Birth) => BIRTH,
            (PlanKind::Amoeba, Operation::Sow) => SOWING,
            (_, Operation::Sow) => FOREIGN_SOWING,
            (PlanKind::Catapult, _) if position.is_shot(mv) => SHOT,
            _ if position.is_shot(mv) => FOREIGN_SHOT,
            _ => 0,
        };
        let taken = position.taken_by(mv);
        let takes_heavy = self.kind != PlanKind::Catapult && (taken & position.board().heavier_than(HARMLESS)).any();
        self.scaled(match self.phase {
            Phase::Building if worth > 0 => worth,
            Phase::Building if takes_heavy && worth == 0 => HEAVY_TAKE,
            Phase::Building => worth + EARLY_TAKE * taken.len() as i32,
            Phase::Hunting | Phase::Impatient if taken.any() => worth + HUNTED * taken.len() as i32,
            // What is liked for its own sake would go on for ever.
            _ => worth.min(0),
        })
    }

    fn of_position(&self, position: &Position, score: i32) -> i32 {
        self.of_lead(score) + self.of_board(position.board())
    }
}

fn ring_cells(board: &Board, side: Side) -> u32 {
    (centres(board, side).around() & board.side(side) & board.of_mass(WALL)).len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::SCORE_LIMIT;
    use crate::rules::Variant;

    fn taste(kind: PlanKind, text: &str) -> Taste {
        Taste::in_game(kind, &Game::parse(text, Variant::default()).unwrap(), &Evaluator::shipped())
    }

    #[test]
    fn a_lead_counts_in_full_until_it_is_safe_and_then_less_and_less() {
        let taste = taste(PlanKind::Centre, "startpos");
        assert!((-SCORE_LIMIT..=SCORE_LIMIT).map(|score| taste.of_lead(score)).is_sorted());
        assert_eq!(
            [-900, 300, 400, 600, 1000, 1800].map(|score| taste.of_lead(score)),
            [-900, 300, 400, 500, 600, 700]
        );
    }

    #[test]
    fn a_plan_builds_then_hunts_and_loses_patience_before_a_draw() {
        let bred = "7a/8/8/8/8/8/3DD3/8 w moves Nc2=2 Rh8g8 Nf2=2 Rg8f8 Nd1=2 Rf8e8 Ne1=2 Re8d8 Nd3=2 Rd8c8";
        assert!(taste(PlanKind::Centre, bred).phase == Phase::Building);
        let bred = format!("{bred} Ne3=2 Rc8b8");
        assert!(taste(PlanKind::Centre, &bred).phase == Phase::Hunting);
        assert!(taste(PlanKind::Fortress, &bred).phase == Phase::Building);
        assert!(taste(PlanKind::Fortress, "7a/8/8/8/8/2CCCC2/2CFFC2/8 w").phase == Phase::Hunting);

        let [early, late, last] =
            [50, 60, 75].map(|quiet| taste(PlanKind::Centre, &format!("7a/8/8/8/8/8/3DD3/8 w {quiet}")));
        assert!(early.phase == Phase::Building && late.phase == Phase::Impatient);
        assert!(late.has_a_say() && late.scale < early.scale && !last.has_a_say());
    }
}
