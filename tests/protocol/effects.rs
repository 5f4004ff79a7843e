//! Every coefficient changes something that a user can see.

use serde_json::Value;

use crate::client::{Client, program};
use crate::positions;

/// What to send, and the start of the last line of its answer.
#[derive(Clone)]
struct Probe {
    commands: String,
    last: &'static str,
}

impl Probe {
    /// The answer, less the figures that depend on time.
    fn answer(&self, client: &mut Client) -> Vec<String> {
        client.send(&self.commands);
        let timeless = |line: String| match (line.split_once(" nps "), line.split_once(" pv ")) {
            (Some((before, _)), Some((_, moves))) => format!("{before} {moves}"),
            _ => line,
        };
        client.until(self.last).into_iter().map(timeless).collect()
    }
}

fn middlegames() -> impl Iterator<Item = String> {
    positions(include_str!("../../positions/advice.txt")).map(String::from)
}

/// Each mass, few towers, a centre with its ring and a catapult.
fn rare_positions() -> impl Iterator<Item = String> {
    let masses = ('A'..='O').map(|letter| format!("8/8/8/8/8/8/8/{letter}6a w"));
    let others = [
        "7a/8/8/8/8/8/8/A7 w",
        "aa5a/8/3b4/8/3E4/8/8/AA5A w",
        "1b4aa/8/8/8/8/2C5/8/1DD1A3 w",
        "7a/8/8/8/2C5/8/1DDC4/B7 w",
        "8/2dd4/8/8/8/8/8/1BF5 w",
        "8/2dd4/8/8/8/8/8/1BF5 b",
        "7a/8/8/3b4/2d5/A1B5/8/8 w",
        "7e/8/1A6/8/2b2c2/2B5/8/8 w",
    ];
    masses.chain(others.map(String::from))
}

/// Two plans that promise about as much, a double hit, a centre under fire, a repetition and a plan that has lasted.
const PLANNERS_CHOICES: [&str; 5] = [
    "3d4/8/6a1/1a5b/8/B4F2/8/DD6 w",
    "7d/8/d7/4a2b/4B3/8/2F5/DD6 w",
    "5bfa/8/8/8/8/8/8/DD6 w moves Nc1=2 Rg8g5 Nb2=2 Rh8h7",
    "7a/8/8/8/8/8/8/A7 w moves Ra1b1 Rh8g8 Rb1a1 Rg8h8",
    "6dd/8/8/8/8/8/8/DD6 w moves Nb2=2 Ng7=2 Na2=2 Nh7=2",
];

fn probes(group: &str) -> Vec<Probe> {
    let at = |fen: &String, options: &str, command: &str, last| Probe {
        commands: format!("{options}ucinewgame\nposition fen {fen}\n{command}"),
        last,
    };
    let all = || rare_positions().chain(middlegames());
    let options = |evaluation, plan, alone, risk| {
        let pairs = [("Evaluation", evaluation), ("Plan", plan), ("PlannerOnly", alone), ("Risk", risk)];
        pairs.map(|(name, value)| format!("setoption name {name} value {value}\n")).concat()
    };
    let usual = &options("auto", "auto", "false", "0");
    let ask = |question| all().map(|fen| at(&fen, usual, question, question)).collect();
    let search = |fen: &String, options: String, limit| at(fen, &options, limit, "bestmove");
    match group {
        "evaluation" | "kernels" => ask("eval"),
        "threats" => ask("threats"),
        "ratings" => {
            let rate = |fen: String| at(&fen, usual, "ratings 1000", "ratings");
            rare_positions().skip(15).chain(middlegames()).map(rate).collect()
        }
        "ordering" | "search" => middlegames()
            .flat_map(|fen| {
                ["auto", "coefficients"].map(|by| search(&fen, options(by, "auto", "false", "0"), "go nodes 8000"))
            })
            .collect(),
        "planning" => {
            let hanging = String::from("aa5a/8/3b4/8/3E4/8/8/AA5A w");
            let choices = PLANNERS_CHOICES.map(String::from).into_iter().flat_map(|fen| {
                [("auto", "false"), ("auto", "true"), ("amoeba", "true")]
                    .map(|(plan, alone)| search(&fen, options("auto", plan, alone, "0"), "go depth 2"))
            });
            let styles = middlegames().flat_map(|fen| {
                [("auto", "100"), ("amoeba", "0")]
                    .map(|(plan, risk)| search(&fen, options("auto", plan, "false", risk), "go depth 2"))
            });
            let dangers = middlegames().take(4).chain([hanging]);
            let dangers = dangers.map(|fen| at(&fen, usual, "dangers", "dangers"));
            let draw = String::from("7h/8/8/8/8/8/8/A3A3 w moves Ra1b1 Rh8g8 Rb1a1 Rg8h8 Ra1b1 Rh8g8 Rb1a1 Rg8h8");
            let draw = search(&draw, options("auto", "auto", "false", "100"), "go depth 1");
            choices.chain([draw]).chain(styles.take(40)).chain(dangers).collect()
        }
        _ => panic!("nothing probes the group {group}"),
    }
}

#[test]
fn every_coefficient_has_an_effect() {
    let shown = program().args(["coefficients", "show", "--json"]).output().unwrap().stdout;
    let shown: Vec<Value> = String::from_utf8(shown).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    let (mut plain, mut changed, mut idle) = (Client::start(), Client::start(), Vec::new());
    for client in [&mut plain, &mut changed] {
        client.send("setoption name Hash value 1");
    }
    for group in shown.chunk_by(|one, other| one["group"] == other["group"]) {
        let probes = probes(group[0]["group"].as_str().unwrap());
        let mut usual: Vec<Option<Vec<String>>> = vec![None; probes.len()];
        changed.send("setoption name Set value <empty>");
        assert_eq!(probes[0].answer(&mut changed), probes[0].answer(&mut plain), "a probe must repeat itself");
        // A clock would make this test depend on time, so the time manager tests its own coefficients.
        for coefficient in group.iter().filter(|shown| !shown["name"].as_str().unwrap().starts_with("time_")) {
            let name = coefficient["name"].as_str().unwrap();
            let has_effect = probes.iter().zip(&mut usual).any(|(probe, usual)| {
                let usual = usual.get_or_insert_with(|| probe.answer(&mut plain));
                [&coefficient["max"], &coefficient["min"]].into_iter().any(|value| {
                    changed.send(&format!("setoption name Set value {name}={value}"));
                    probe.answer(&mut changed) != *usual
                })
            });
            idle.extend((!has_effect).then_some(name));
        }
    }
    assert_eq!(idle, [""; 0]);
}
