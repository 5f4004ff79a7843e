//! The planner on its own, in positions and games that show each of its habits.

mod global;
mod local;

use super::*;
use crate::eval::network::Network;
use crate::rules::movegen::birth::centres;
use crate::rules::{Position, Side, Spelling, Variant, samples};

/// The score by coefficients, and by the network.
fn evaluators() -> [Evaluator; 2] {
    [Evaluator::default(), Evaluator::default().with_network(Some(Network::shipped()))]
}

fn alone(kind: Option<PlanKind>) -> Preferences {
    Preferences { kind, planner_only: true, risk: 0 }
}

fn game(text: &str) -> Game {
    Game::parse(text, Variant::default()).unwrap()
}

fn has_centre(position: &Position, side: Side) -> bool {
    centres(position.board(), side).any()
}

/// The planner against an opponent who only shuffles the unit that is furthest from the middle.
struct Solo {
    game: Game,
    evaluator: Evaluator,
    preferences: Preferences,
}

impl Solo {
    fn new(text: &str, kind: Option<PlanKind>) -> Solo {
        Solo { game: game(text), evaluator: Evaluator::default(), preferences: alone(kind) }
    }

    fn position(&self) -> &Position {
        self.game.position()
    }

    fn plan(&self) -> Proposal {
        Proposal::new(&self.game, &self.evaluator, self.preferences)
    }

    fn steps(&self) -> Vec<Move> {
        self.plan().course.steps().to_vec()
    }

    /// Plays the planner's move, and returns it as text.
    fn play(&mut self) -> String {
        let mv = self.plan().next_move().unwrap();
        let text = self.position().spell(mv, Spelling::Marked);
        self.game.play(mv).unwrap();
        text
    }

    /// The same, followed by the opponent's shuffle.
    fn turn(&mut self) -> String {
        let text = self.play();
        let ways = ["Rh8g8", "Rg8h8", "Ra1b1", "Rb1a1"];
        assert!(ways.iter().any(|shuffle| self.game.play_text(shuffle).is_ok()), "{:?}", self.position());
        text
    }
}

#[test]
fn in_any_variant_the_steps_are_legal_and_the_planner_alone_has_a_move() {
    let evaluator = Evaluator::default();
    let kinds = PlanKind::ALL.map(Some).into_iter().chain([None]).cycle();
    let games = samples::games(14, 100).chain(samples::scattered(15, 300).map(Game::new));
    for (game, kind) in games.zip(kinds) {
        let (plan, side) = (Proposal::new(&game, &evaluator, alone(kind)), game.position().side_to_move());
        let end =
            plan.course.steps().iter().try_fold(*game.position(), |now, &step| Some(now.play(step)?.with_turn(side)));
        assert!(
            end.is_some() && plan.interruption.is_none_or(|mv| game.position().is_legal(mv)),
            "{:?}",
            game.position()
        );
        assert!((plan.course.assigned() & !game.position().ours()).is_empty());
        assert_eq!(plan.next_move().is_some(), game.position().has_legal_move(), "{:?}", game.position());
    }
}

#[test]
fn in_the_widest_positions_the_planner_alone_takes() {
    let evaluator = Evaluator::default();
    for line in include_str!("../../../../positions/wide.txt").lines().filter(|line| !line.starts_with('#')) {
        let game = game(line.split(';').next().unwrap());
        let choice = Proposal::new(&game, &evaluator, alone(None)).next_move().unwrap();
        assert!(game.position().is_legal(choice) && game.position().swing(choice) > 0);
    }
}

#[test]
fn the_planner_alone_beats_random_moves() {
    let mut random = fastrand::Rng::with_seed(16);
    for (side, evaluator) in Side::BOTH.into_iter().flat_map(|side| evaluators().map(|evaluator| (side, evaluator))) {
        let mut solo = Solo { evaluator, ..Solo::new("startpos", None) };
        while solo.game.outcome().is_none() {
            if solo.position().side_to_move() == side {
                solo.play();
            } else {
                solo.game.push(random.choice(solo.position().legal_moves()).unwrap());
            }
        }
        assert_eq!(solo.game.outcome().unwrap().winner(), Some(side));
    }
}

#[test]
fn risk_sets_traps_when_behind_and_exchanges_when_ahead() {
    for evaluator in evaluators() {
        let favourites = |fen, risk, mode| {
            let position = samples::position(fen);
            let stance = Stance::new(&position, &evaluator, risk);
            assert_eq!((stance.mode(), stance.contempt() > 0), (mode, mode == Mode::Risky), "{fen}");
            stance
                .favourites()
                .into_iter()
                .map(|(mv, margin)| (position.spell(mv, Spelling::Marked), margin))
                .collect::<Vec<_>>()
        };
        let behind = "aaa3aa/aaa3aa/8/8/3a4/8/8/3B3A w";
        assert!(favourites(behind, 0, Mode::Normal).is_empty());
        let (bold, mild) = (favourites(behind, 100, Mode::Risky), favourites(behind, 30, Mode::Risky));
        assert!(bold[0].1 > mild[0].1);
        let ahead = favourites("7a/8/3a4/3a4/3A4/8/AAA3AA/AAA3AA w", 100, Mode::Safe);
        assert!(!ahead.is_empty() && ahead.iter().all(|(text, _)| text.ends_with("d5")), "{ahead:?}");
    }
}
