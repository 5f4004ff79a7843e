//! Random sequences of commands, with random pauses.

use std::time::Duration;

use dualchess::{Game, Position, Spelling, Variant};
use fastrand::Rng;

use crate::client::{Client, starting_with, value};

const SEARCHES: [&str; 9] = [
    "depth 2",
    "nodes 2000",
    "movetime 3",
    "wtime 40 btime 40 winc 1 binc 1",
    "mate 1",
    "infinite",
    "",
    "ponder wtime 40 btime 40",
    "ponder depth 1",
];

const OTHERS: [&str; 21] = [
    "stop",
    "stop",
    "ponderhit",
    "isready",
    "uci",
    "ugi",
    "status",
    "eval",
    "next G",
    "nonsense",
    "plan",
    "setoption name Level value 2",
    "setoption name Level value 10",
    "setoption name PlannerOnly value true",
    "setoption name PlannerOnly value false",
    "setoption name Hash value 1",
    "setoption name Hash value 3",
    "setoption name Threads value 2",
    "setoption name Threads value 1",
    "setoption name MultiPV value 3",
    "setoption name Clear Hash",
];

/// What the engine should make of the commands so far.
struct Model {
    variant: Variant,
    position: Position,
    refused: bool,
    /// For each `go`, its position unless that was refused.
    searched: Vec<Option<Position>>,
}

impl Model {
    fn next_command(&mut self, rng: &mut Rng) -> String {
        match rng.u8(..20) {
            0..6 => {
                self.searched.push((!self.refused).then_some(self.position));
                format!("go {}", rng.choice(SEARCHES).unwrap())
            }
            6..9 => self.random_game(rng),
            9 if rng.bool() => {
                self.refused = true;
                "position startpos moves Ra1a1".into()
            }
            9 => {
                self.position = Position::start(self.variant);
                "ucinewgame".into()
            }
            10 => {
                let variant = rng.choice(["standard", "small", "tiny"]).unwrap().parse().unwrap();
                if variant != self.variant {
                    (self.variant, self.position, self.refused) = (variant, Position::start(variant), false);
                }
                format!("setoption name UCI_Variant value {variant}")
            }
            _ => rng.choice(OTHERS).unwrap().into(),
        }
    }

    fn random_game(&mut self, rng: &mut Rng) -> String {
        let mut game = Game::new(Position::start(self.variant));
        for _ in 0..rng.u8(..50) {
            let Some(mv) = rng.choice(game.position().legal_moves()) else { break };
            game.play(mv).unwrap();
        }
        (self.position, self.refused) = (*game.position(), false);
        format!("position startpos moves {}", game.start().spell_line(game.moves(), Spelling::Wire).join(" "))
    }
}

#[test]
fn each_go_gets_exactly_one_legal_move() {
    for seed in 0..12 {
        let (mut rng, mut client, variant) = (Rng::with_seed(seed), Client::start(), Variant::default());
        let mut model = Model { variant, position: Position::start(variant), refused: false, searched: Vec::new() };
        let mut asked_if_ready = 0;
        for _ in 0..120 {
            let command = model.next_command(&mut rng);
            asked_if_ready += usize::from(command == "isready");
            client.send(&command);
            if rng.u8(..3) == 0 {
                std::thread::sleep(Duration::from_micros(rng.u64(..4000)));
            }
        }
        let lines = client.finish();
        assert_eq!(starting_with(&lines, "readyok").len(), asked_if_ready, "seed {seed}");
        let answers = starting_with(&lines, "bestmove");
        assert_eq!(answers.len(), model.searched.len(), "seed {seed}");
        for (answer, position) in answers.into_iter().zip(model.searched) {
            let best = value(answer, "bestmove");
            match position.filter(|position| !position.legal_moves().is_empty()) {
                None => assert_eq!(best, "(none)", "seed {seed}"),
                Some(position) => assert!(position.parse_move(best).is_ok(), "seed {seed}: {best} in {position:?}"),
            }
        }
    }
}
