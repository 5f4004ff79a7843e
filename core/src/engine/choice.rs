//! How a move is chosen: the level, the plan's margins at the root, risk, and the planner on its own.

use std::ops::Deref;

use super::level::{self, DEFAULT_ELO, Handicap, TOP_LEVEL};
use super::{Setup, exact};
use crate::coefficients::planning::PLANNER_MARGIN;
use crate::eval::Evaluator;
use crate::plan::{Preferences, Proposal, Stance, Taste};
use crate::ratings::{self, Rater};
use crate::rules::{Game, Move, Position};
use crate::search::{Limits, Line, Report, Score, Searcher, Settings, Signals};

/// Of the moves that the planner alone is confined to, so many are rated.
const CONFINED_MOVES: usize = 64;
/// The step that a search has announced gets so many times the margin of one that the rules of thumb propose.
const ANNOUNCED_WEIGHT: i32 = 4;
/// A set plan's own search takes half of a move's nodes and this share of its time, but at most so many nodes.
const TASTE_TIME_SHARE: u32 = 3;
const TASTE_NODES: u64 = 50_000;

/// The options that make the engine play otherwise than as well as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Personality {
    /// From 1 to [`TOP_LEVEL`].
    pub level: u8,
    /// Whether `elo` takes the place of the level.
    pub limits_strength: bool,
    pub elo: u16,
    pub seed: u64,
    pub preferences: Preferences,
}

impl Default for Personality {
    fn default() -> Personality {
        Personality {
            level: TOP_LEVEL,
            limits_strength: false,
            elo: DEFAULT_ELO as u16,
            seed: 0,
            preferences: Preferences::default(),
        }
    }
}

impl Personality {
    pub fn is_full_strength(self) -> bool {
        self.level == TOP_LEVEL && !self.limits_strength
    }

    /// Gives the plan, the risk and changed rating weights their margins at the root.
    pub fn lean(self, setup: &Setup, proposal: &dyn Deref<Target = Proposal>, settings: &mut Settings) {
        let position = setup.position();
        let evaluator = &*settings.evaluator;
        let stance = Stance::new(position, evaluator, self.preferences.risk);
        settings.style.contempt = stance.contempt();
        // Several lines are asked for to see them in their true order.
        if settings.multipv == 1 {
            let margin = evaluator.coefficients()[PLANNER_MARGIN];
            let planned = if margin > 0 { [proposal.interruption, proposal.step()] } else { [None; 2] };
            let announced = (margin > 0 && self.is_full_strength()).then(|| setup.memory.pursuit(setup)?.step);
            let announced = announced.flatten().map(|mv| (mv, ANNOUNCED_WEIGHT * margin));
            let planned = planned.into_iter().flatten().map(|mv| (mv, margin));
            let favourites = planned.chain(announced).chain(stance.favourites());
            settings.style.favourites = favourites.filter(|&(_, margin)| margin > 0).collect();
            settings.style.favourites.sort_unstable();
            settings.style.preferences = ratings::preferences(position, evaluator);
            settings.style.preferences.sort_unstable();
        }
    }

    /// Fits a search's limits and style to the level.
    pub fn weaken(self, position: &Position, limits: &mut Limits, settings: &mut Settings) {
        if !self.is_full_strength() {
            let elo = if self.limits_strength { self.elo.into() } else { level::elo(self.level) };
            let Handicap { nodes, blindness, eval_noise } = Handicap::at(elo);
            limits.nodes = Some(limits.nodes.map_or(nodes, |limit| limit.min(nodes)));
            settings.threads = 1;
            settings.style.blindness = blindness;
            settings.style.eval_noise = eval_noise;
            settings.style.seed = self.seed ^ position.hash();
        }
    }

    /// Lets a plan that is set propose a move, by a search to its taste. Returns the nodes that this has taken.
    pub fn propose(
        self,
        game: &Game,
        proposal: &dyn Deref<Target = Proposal>,
        limits: &Limits,
        settings: &mut Settings,
        signals: &Signals,
    ) -> u64 {
        let kind = self.preferences.kind.filter(|_| settings.multipv == 1);
        let taste = kind.map(|kind| Taste::in_game(kind, game, &settings.evaluator));
        let Some(taste) = taste.filter(|taste| taste.has_a_say()) else { return 0 };
        let position = game.position();
        if let Some(win) = taste.propose_among(position, exact::wins_at_once(game, limits, signals)) {
            settings.style.propose(win, taste.margin);
            return 0;
        }
        let limits = Limits {
            nodes: Some(limits.nodes.map_or(TASTE_NODES, |nodes| (nodes / 2).clamp(1, TASTE_NODES))),
            movetime: Some(limits.time_for_a_move() / TASTE_TIME_SHARE),
            clock: None,
            ..limits.clone()
        };
        let report = taste.search(&mut Searcher::small(), game, proposal.step(), &limits, settings, signals);
        if let Some(line) = report.lines.first() {
            settings.style.propose(taste.propose(position, &line.pv, proposal.step()), taste.margin);
        }
        report.nodes
    }
}

/// The plan's move, or the best rated if the limits forbid that one.
pub(super) fn unsearched(position: &Position, proposal: &Proposal, limits: &Limits, evaluator: &Evaluator) -> Report {
    let allowed: Vec<Move> =
        limits.search_moves.iter().flatten().copied().filter(|&mv| position.is_legal(mv)).collect();
    let best_allowed = || {
        let rater = Rater::new(position, evaluator);
        allowed.iter().copied().take(CONFINED_MOVES).max_by_key(|&mv| rater.rating(mv))
    };
    let choice = proposal.next_move().filter(|mv| allowed.is_empty() || allowed.contains(mv)).or_else(best_allowed);
    let line = |mv| {
        let expected = -evaluator.score(&position.after(mv));
        Line::new(if position.after(mv).has_legal_move() { Score::Cp(expected) } else { Score::Mate(1) }, vec![mv])
    };
    Report { depth: 1, seldepth: 1, nodes: 1, lines: choice.into_iter().map(line).collect(), ..Report::default() }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::engine::{Engine, Options};
    use crate::host::mock::Mock;
    use crate::plan::{Goal, PlanKind};
    use crate::rules::{Operation, Spelling, Variant, samples};
    use crate::search::StopHandle;

    /// The reports with each evaluation.
    fn think(personality: Personality, game: &Game, limits: &Limits) -> [Report; 2] {
        ["coefficients", "auto"].map(|evaluation| {
            let mut options = Options::new(&Mock);
            options.set("Evaluation", evaluation).unwrap();
            (options.personality, options.hash) = (personality, 1);
            let mut engine = Engine::new(options);
            engine.setup.set_game(game.clone());
            engine.search(limits, &StopHandle::default()).unwrap()
        })
    }

    fn choices(personality: Personality, text: &str, limits: Limits) -> [String; 2] {
        let game = Game::parse(text, Variant::default()).unwrap();
        think(personality, &game, &limits)
            .map(|report| game.position().spell(report.best_move().unwrap(), Spelling::Marked))
    }

    fn preferring(preferences: Preferences) -> Personality {
        Personality { preferences, ..Personality::default() }
    }

    #[test]
    fn the_plan_chooses_among_good_moves_and_the_search_overrules_it() {
        let builder = preferring(Preferences { kind: Some(PlanKind::Centre), ..Preferences::default() });
        let start = Game::new(Position::start(Variant::default()));
        let step = Proposal::new(&start, &Evaluator::default(), builder.preferences).next_move();
        assert_eq!(think(builder, &start, &Limits::nodes(20_000)).map(|report| report.best_move()), [step; 2]);
        assert!(choices(builder, "7a/7a/8/8/8/6Ah/8/DD6 w", Limits::depth(3)).iter().all(|text| text.ends_with("h3")));
    }

    fn styled(kind: PlanKind, game: &Game) -> Line {
        let personality = preferring(Preferences { kind: Some(kind), ..Preferences::default() });
        let [_, mut report] = think(personality, game, &Limits::nodes(8_000));
        report.lines.remove(0)
    }

    #[test]
    fn safely_ahead_each_plan_goes_its_own_way() {
        let goals = [Goal::Birth, Goal::Ring, Goal::Sowing, Goal::Shot];
        for (kind, goal) in PlanKind::ALL.into_iter().zip(goals) {
            let mut game = Game::new(samples::position("a1a1a1a1/1a1a1a1b/8/8/8/8/2FF3B/7H w"));
            let is_reached = (0..4).any(|_| {
                let (before, line) = (*game.position(), styled(kind, &game).pv);
                line.iter().take(2).for_each(|&mv| game.push(mv));
                goal.site(&before, line[0]).any()
            });
            assert!(is_reached, "{kind}: {:?}", game.moves());
        }
    }

    #[test]
    fn a_plan_puts_off_a_forced_win_to_build_but_never_a_win_at_once() {
        let [slow, quick] =
            &["a6a/8/7G/8/8/8/8/DD6 w", "7a/8/7B/7D/8/8/8/DD6 w"].map(|fen| Game::new(samples::position(fen)));
        let [_, plain] = think(Personality::default(), slow, &Limits::nodes(8_000));
        assert!(plain.lines[0].score.is_win());
        assert_eq!(styled(PlanKind::Centre, slow).pv[0].operation(), Operation::Birth);
        let ends = PlanKind::ALL.map(|kind| styled(kind, quick));
        assert!(ends.iter().all(|line| line.score == Score::Mate(1)));
        assert_eq!(
            ends.map(|line| line.pv[0].operation()),
            [Operation::Merge, Operation::Merge, Operation::Sow, Operation::Eat]
        );
    }

    #[test]
    fn every_level_plays_a_legal_move_in_about_its_nodes_and_repeats_itself() {
        for (position, level) in samples::scattered(13, 20).zip((1..=4).cycle()) {
            let (game, personality) = (Game::new(position), Personality { level, ..Personality::default() });
            let [reports, again] = [(); 2].map(|()| think(personality, &game, &Limits::default()));
            for (report, again) in reports.iter().zip(again) {
                assert!(position.is_legal(report.best_move().unwrap()));
                assert!(report.nodes < 2 * Handicap::at(level::elo(level)).nodes, "{report:?}");
                assert_eq!(again.lines, report.lines);
            }
        }
    }

    #[test]
    fn a_weak_level_misses_a_catapult_far_more_often_than_a_take_next_door() {
        let finds = |fen, victim| {
            let with_seed =
                |seed| choices(Personality { level: 1, seed, ..Personality::default() }, fen, Limits::default());
            (0..20).flat_map(with_seed).filter(|text| text.contains(victim)).count()
        };
        let (far, near) = (finds("2l4a/8/8/8/8/8/8/1BF5 w", "c8"), finds("7a/8/8/8/8/8/1g6/1B5A w", "b2"));
        assert!(2 * far < near, "{far} and {near} of 40");
    }

    #[test]
    fn behind_and_at_risk_it_scorns_a_repetition() {
        let text = "7h/8/8/8/8/8/8/A3A3 w moves Ra1b1 Rh8g8 Rb1a1 Rg8h8 Ra1b1 Rh8g8 Rb1a1 Rg8h8";
        let daring = preferring(Preferences { risk: 100, ..Preferences::default() });
        assert_eq!(choices(Personality::default(), text, Limits::depth(1)), ["Ra1-b1"; 2]);
        assert!(choices(daring, text, Limits::depth(1)).iter().all(|text| text != "Ra1-b1"));
    }

    #[test]
    fn the_planner_alone_keeps_to_the_moves_allowed() {
        let alone = preferring(Preferences { planner_only: true, ..Preferences::default() });
        let only = Position::start(Variant::default()).parse_move("Rg3-g4").unwrap();
        assert_eq!(
            choices(alone, "startpos", Limits { search_moves: Some(vec![only]), ..Limits::default() }),
            ["Rg3-g4"; 2]
        );
    }
}
