//! Advice as the engine ships it, against longer searches of the same engine.

use super::*;
use crate::explain::{Danger, LocalKind, ReasonKind};
use crate::host::mock::Mock;
use crate::plan::PlanKind;
use crate::rules::{Game, Move, samples};
use crate::search::{Line, Score};

const SOWINGS_LOSE: &str = "7a/e7/3a4/e7/8/A1F5/1C3A2/A7 w 26 14";

fn setup(text: &str) -> Setup {
    let mut setup = Setup::new(Options::new(&Mock));
    setup.set_option("Hash", "2").unwrap();
    setup.set_game(Game::parse(text, Variant::default()).unwrap());
    setup
}

fn adviser(setup: &Setup) -> Adviser<'_> {
    Adviser::new(setup, &StopHandle::default())
}

fn search(setup: &Setup, limits: &Limits) -> Report {
    let mut engine = Engine::new(setup.options().clone());
    engine.setup = setup.clone();
    engine.search(limits, &StopHandle::default()).unwrap()
}

fn score_of(setup: &Setup, mv: Move) -> Score {
    search(setup, &Limits::nodes(60_000).among(vec![mv])).lines[0].score
}

fn read(setup: &Setup, text: &str) -> Move {
    setup.position().parse_move(text).unwrap()
}

fn middlegames() -> impl Iterator<Item = &'static str> {
    include_str!("../../../positions/advice.txt").lines().filter(|line| !line.starts_with('#'))
}

#[test]
fn neither_the_plan_nor_an_answer_is_a_move_that_the_search_refutes() {
    for (fen, least) in [(SOWINGS_LOSE, 100), ("8/8/1d6/8/8/4D3/8/8 w 5 26", -150)] {
        let setup = setup(fen);
        let (plan, dangers) = (adviser(&setup).plan().unwrap(), adviser(&setup).dangers());
        let answers = dangers.iter().flat_map(|danger| &danger.answers).map(|answer| answer.mv);
        for mv in answers.chain(plan.next_move()) {
            assert!(score_of(&setup, mv).value() > least, "{mv:?} in {fen}");
        }
    }
}

#[test]
fn all_four_plans_are_shown_and_none_scores_above_the_move_advised() {
    for setup in middlegames().take(6).map(setup) {
        let mut adviser = adviser(&setup);
        adviser.limit(5000);
        let (plan, best) = (adviser.plan().unwrap(), adviser.report().lines.remove(0));
        assert_eq!(plan.next_move(), Some(best.pv[0]));
        assert_eq!(plan.local.as_ref().map(|local| local.score).or(plan.global.score), Some(best.score));
        assert!(plan.plans.iter().map(|plan| plan.kind).eq(PlanKind::ALL) && plan.plans.contains(&plan.global));
        for global in &plan.plans {
            assert_eq!(global.score.is_some(), !global.steps.is_empty());
            assert!(global.score.is_none_or(|score| score.value() <= best.score.value()));
        }
    }
}

#[test]
fn the_plan_announced_at_any_level_is_that_of_the_move_played_and_its_steps_are_legal() {
    let games = middlegames().take(40).map(|fen| setup(fen).game().clone()).chain(samples::games(41, 40));
    let options = [("Level", "1"), ("Level", "5"), ("Level", "10"), ("PlannerOnly", "true"), ("Plan", "catapult")];
    for (game, (name, value)) in games.zip(options.into_iter().cycle()) {
        let mut engine = Engine::new(setup("startpos").options().clone());
        engine.setup.set_option(name, value).unwrap();
        engine.setup.set_game(game.clone());
        let mut plans = Vec::new();
        let report = engine.think(&Limits::nodes(1000), &Signals::default(), &mut |event| {
            if let Event::Planned(Intention(plan)) = event {
                plans.push(plan);
            }
        });
        let played = Vec::from_iter(report.best_move().filter(|_| game.outcome().is_none()));
        assert_eq!(plans.iter().filter_map(|plan| plan.next_move()).collect::<Vec<_>>(), played);
        let side = game.position().side_to_move();
        for global in plans.iter().flat_map(|plan| &plan.plans) {
            assert!(
                global
                    .steps
                    .iter()
                    .try_fold(*game.position(), |now, step| Some(now.play(step.mv)?.with_turn(side)))
                    .is_some()
            );
        }
    }
}

#[test]
fn a_finished_game_has_no_plan_and_no_danger() {
    for text in ["8/2dd4/8/8/8/8/8/8 w", "7a/8/3b4/8/3E4/8/8/A7 w 100"] {
        assert_eq!((adviser(&setup(text)).plan(), adviser(&setup(text)).dangers()), (None, Vec::new()));
    }
}

#[test]
fn every_kind_of_local_step_is_told_apart() {
    for (fen, moves, kind) in [
        ("7a/8/8/8/8/8/8/A7 w", "Ra1-a2", LocalKind::Move),
        ("8/8/3b4/8/3A4/8/8/8 w", "Rd4-d3", LocalKind::Escape),
        ("7a/8/8/8/8/8/8/b1A1A3 w", "Re1-d1", LocalKind::Guard),
        ("7a/8/8/8/8/8/2A5/1b1NN3 w", "Rc2-c1", LocalKind::Block),
        ("8/8/1a3a2/8/3B4/8/8/8 w", "Rd4-d6", LocalKind::Attack),
        ("8/8/8/3a4/3A4/8/8/8 w", "Bd4+d5", LocalKind::Strike),
        ("7a/8/8/8/8/8/8/DD6 w", "Na2=2", LocalKind::Birth),
        ("7a/8/8/8/8/8/8/AA6 w", "Ba1+b1", LocalKind::Change),
        ("8/8/3b4/8/2A5/3A4/8/8 w", "Rd3-d4 Bd6+d4", LocalKind::Sacrifice),
    ] {
        let game = setup(fen).game().clone();
        let line = Line::new(Score::Cp(0), setup(&format!("{fen} moves {moves}")).game().moves().to_vec());
        let local = crate::explain::Local::new(&game, &line, &crate::explain::reasons(&game, &line));
        assert_eq!(local.kind, kind, "{local}");
    }
}

#[test]
fn merely_having_the_move_is_no_danger() {
    for text in ["startpos", "startpos moves Rf2-e2", "7a/8/8/8/8/8/8/A7 w"] {
        assert_eq!(adviser(&setup(text)).dangers(), [], "{text}");
    }
}

#[test]
fn a_tower_that_hangs_is_a_danger_which_every_answer_meets() {
    let setup = setup("aa5a/8/3b4/8/3E4/8/8/AA5A w");
    let dangers = adviser(&setup).dangers();
    let Danger { mv, drop, answers, line, sentence } = &dangers[0];
    assert!(mv.marked == "Bd6+d4" && line[0] == *mv && *drop > 500, "{dangers:?}");
    assert!(sentence.starts_with("Black threatens Bd6+d4, which "), "{sentence}");
    assert!(!answers.is_empty() && answers.iter().all(|answer| score_of(&setup, answer.mv).value() > 0));
    assert!(dangers.is_sorted_by_key(|danger| -danger.drop));
}

#[test]
fn no_danger_loses_for_the_side_that_makes_it() {
    let passed = setup("5a2/4aaf1/5c2/8/5A2/3BHA2/8/8 b 38 20");
    let best = search(&passed, &Limits::nodes(60_000)).lines[0].score.value();
    for danger in adviser(&setup("5a2/4aaf1/5c2/8/5A2/3BHA2/8/8 w 38 20")).dangers() {
        assert!(danger.mv.marked != "Bf6+e7" && score_of(&passed, danger.mv.mv).value() > best - danger.drop);
    }
}

#[test]
fn a_clearly_worse_move_has_a_reason_against_it_first() {
    let start = setup("startpos");
    let explanation = adviser(&start).explain(read(&start, "Re3e4"));
    assert!(!explanation.reasons[0].favours && explanation.best.is_some(), "{explanation:?}");

    let mut worse = 0;
    for setup in middlegames().take(4).map(setup) {
        let mut adviser = adviser(&setup);
        adviser.limit(2000);
        for mv in setup.position().legal_moves().into_iter().step_by(7) {
            let explanation = adviser.explain(mv);
            if explanation.best.is_some_and(|best| best.score.value() >= explanation.searched.score.value() + 50) {
                assert!(!explanation.reasons[0].favours, "{mv:?} in {}", setup.position());
                worse += 1;
            }
        }
    }
    assert!(worse > 10);
}

#[test]
fn a_comparison_names_the_better_move_and_what_the_other_misses() {
    let setup = setup("aa5a/8/3b4/8/3E4/8/8/AA5A w");
    let [idle, take] = ["Ra1-a2", "Bd4+d6"].map(|text| read(&setup, text));
    let comparison = adviser(&setup).compare([idle, take]);
    assert_eq!(
        (comparison.moves.each_ref().map(|searched| searched.mv.mv), comparison.better.map(|better| better.mv)),
        ([idle, take], Some(take))
    );
    let says = |mv, kind| comparison.reasons.iter().any(|said| said.mv.mv == mv && said.reason.kind == kind);
    assert!(says(take, ReasonKind::Takes) && says(idle, ReasonKind::AllowsTake), "{:?}", comparison.reasons);
    assert_eq!(adviser(&setup).compare([take, take]).better, None);
}

#[test]
fn several_lines_are_in_order_and_of_the_depth_reported() {
    let mut setup = setup("startpos");
    setup.set_option("MultiPV", "3").unwrap();
    for nodes in [3000, 7000, 12_000, 20_000] {
        let report = search(&setup, &Limits::nodes(nodes));
        assert!(report.lines.len() == 3 && report.lines.is_sorted_by_key(|line| -line.score.value()));
        let scores = |report: &Report| report.lines.iter().map(|line| (line.pv[0], line.score)).collect::<Vec<_>>();
        assert_eq!(scores(&report), scores(&search(&setup, &Limits::depth(report.depth))));
    }
}

#[test]
fn a_search_that_is_cut_short_still_has_a_line() {
    for (setup, nodes) in middlegames().take(30).map(setup).zip((3000..).step_by(271)) {
        let report = search(&setup, &Limits::nodes(nodes));
        assert!(report.lines[0].pv.len() > 1, "{report:?} in {}", setup.position());
    }
}

#[test]
fn a_winning_line_runs_to_the_win() {
    let wins = include_str!("../../../positions/wins.txt").lines().filter(|line| !line.starts_with('#'));
    let mut found = 0;
    let fens = wins.filter_map(|line| line.split(';').next()).chain(["2b3b1/8/3D4/8/8/8/8/8 w"]);
    for (fen, depth) in fens.flat_map(|fen| [(fen, 5), (fen, 8)]) {
        let (mut game, best) = (setup(fen).game().clone(), search(&setup(fen), &Limits::depth(depth)).lines.remove(0));
        if best.score.is_win() {
            best.pv.iter().for_each(|&mv| game.play(mv).unwrap());
            assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(game.start().side_to_move()), "{fen}");
            found += 1;
        }
    }
    assert!(found > 10);
}

#[test]
fn the_widest_positions_get_a_whole_analysis() {
    let full = "OOOOOOOO/OOOOOOOO/OOOOOOOO/OOOOOOOO/oooooooo/oooooooo/oooooooo/oooooooo w";
    let wide = include_str!("../../../positions/wide.txt").lines().filter(|line| !line.starts_with('#'));
    for setup in wide.filter_map(|line| line.split(';').next()).chain([full]).map(setup) {
        let analysis = Analysis::after_search(
            &setup,
            search(&setup, &Limits::nodes(500)),
            &Limits::nodes(500),
            &StopHandle::default(),
        );
        assert!(!analysis.ratings.is_empty() && !analysis.reasons.is_empty() && !analysis.threats.is_empty());
        assert_eq!(analysis.plan.and_then(|plan| plan.next_move()), analysis.report.best_move());
    }
}

#[test]
fn silent_thinking_finds_the_same_lines_and_tells_no_plan() {
    for (fen, margin) in middlegames().take(8).zip([8, 0].into_iter().cycle()) {
        let [(told, events), (silent, no_events)] = [Engine::think, Engine::think_silently].map(|think| {
            let (mut engine, mut events) = (Engine::new(Options::new(&Mock)), 0);
            engine.setup = setup(fen);
            engine.setup.set_option("Evaluation", "network").unwrap();
            engine.setup.set_option("Set", &format!("planner_margin={margin}")).unwrap();
            let signals = Signals::new(&Mock, StopHandle::default());
            (think(&mut engine, &Limits::nodes(500), &signals, &mut |_| events += 1).lines, events)
        });
        assert_eq!((told, no_events), (silent, 0));
        assert!(events > 0);
    }
}
