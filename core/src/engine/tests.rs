//! Advice as the engine ships it, against longer searches of the same engine.

use super::*;
use crate::eval::Spelled;
use crate::explain::{Chances, Danger, ReasonKind};
use crate::host::mock::Mock;
use crate::plan::{Forecast, Goal, PlanKind, Pursuit};
use crate::rules::movegen::birth::centres;
use crate::rules::{Cell, Game, Move, Position, Tower, samples};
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

/// An engine that has searched a position.
fn after_search(text: &str, nodes: u64) -> (Engine, Report) {
    let mut engine = Engine::new(Options::new(&Mock));
    engine.setup = setup(text);
    let report = engine.search(&Limits::nodes(nodes), &StopHandle::default()).unwrap();
    (engine, report)
}

/// Whether the last move of a line achieves a goal, by the goal's definition in the protocol.
fn achieves(goal: Goal, start: &Position, line: &[Spelled]) -> bool {
    let (last, earlier) = line.split_last().unwrap();
    let before = earlier.iter().fold(*start, |position, step| position.play(step.mv).unwrap());
    let (side, after) = (start.side_to_move(), before.play(last.mv).unwrap());
    let own = |position: &Position| Vec::from_iter(position.towers().filter(|(_, tower)| tower.side() == side));
    let is_tall = |position: &Position| own(position).iter().any(|(_, it)| it.mass() >= start.variant().max_range);
    let centre = |position: &Position| centres(position.board(), side);
    let is_wall = |(cell, tower): &(Cell, Tower)| tower.mass() == 3 && centre(&after).beside().has(*cell);
    before.side_to_move() == side
        && match goal {
            Goal::Tower => is_tall(&after) && !is_tall(&before),
            Goal::Centre => centre(&after).any() && centre(&before).is_empty(),
            Goal::Birth => last.marked.starts_with('N'),
            Goal::Ring => own(&after).iter().any(|wall| is_wall(wall) && last.mv.touched().has(wall.0)),
            Goal::Sowing => last.marked.starts_with('T'),
            Goal::Shot => (last.mv.eaten() & before.ours()).any() && !before.victims(last.mv).is_empty(),
        }
}

/// Every question is asked of a new adviser, as the protocol does.
fn assert_all_views_agree(setup: &Setup) -> Line {
    let (analysis, position) = (adviser(setup).analysis(), setup.position());
    let (best, plan) = (analysis.report.lines[0].clone(), adviser(setup).plan().unwrap());
    assert_eq!((analysis.plan.as_ref(), &analysis.dangers), (Some(&plan), &adviser(setup).dangers()), "{position}");
    assert_eq!(plan.next_move(), Some(best.pv[0]), "{position}");
    assert_eq!(plan.global.score.or(plan.local.as_ref().map(|local| local.score)), Some(best.score));
    assert!(plan.global.line.iter().zip(&best.pv).all(|(step, &mv)| step.mv == mv), "{position}");
    assert_eq!(plan.theme.is_some(), plan.global.goal.is_none());
    assert!(plan.plans.iter().map(|plan| plan.kind).eq(PlanKind::ALL));
    for global in plan.plans.iter().chain([&plan.global]) {
        assert!(global.line.iter().step_by(2).eq(&global.steps) && global.steps.len() == global.moves_left);
        assert_eq!([global.score.is_some(), !global.line.is_empty()], [global.goal.is_some(); 2]);
        assert!(global.goal.is_none_or(|goal| achieves(goal, position, &global.line)), "{global:?} in {position}");
        assert!(global.towers.iter().all(|&cell| position.ours().has(cell)));
    }
    assert!(analysis.dangers.iter().all(|danger| danger.answers.first().is_none_or(|first| first.mv == best.pv[0])));
    let explanation = adviser(setup).explain(best.pv[0]);
    assert_eq!(
        (explanation.searched.score, explanation.best, explanation.reasons),
        (best.score, None, analysis.reasons)
    );
    best
}

#[test]
fn all_views_agree_with_the_search_and_change_together() {
    let (mut random, mut changes) = (fastrand::Rng::with_seed(27), 0);
    for fen in middlegames().take(30) {
        let (Engine { setup, .. }, report) = after_search(fen, 3000);
        let mut best = assert_all_views_agree(&setup);
        assert_eq!(best, report.lines[0], "{fen}");
        let mut moves = Vec::from_iter(adviser(&setup).ratings(3).iter().map(|rating| rating.mv.mv));
        moves.extend(random.choice(setup.position().legal_moves()));
        for mv in moves {
            let (explanation, former) = (adviser(&setup).explain(mv), best.pv[0]);
            best = assert_all_views_agree(&setup);
            changes += usize::from(best.pv[0] != former);
            let named = explanation.best.as_ref().unwrap_or(&explanation.searched);
            assert_eq!((named.mv.mv, named.score), (best.pv[0], best.score), "{fen}");
            let comparison = adviser(&setup).compare([mv, best.pv[0]]);
            assert_eq!(comparison.moves, [explanation.searched.clone(), named.clone()], "{fen}");
            assert!(comparison.better.is_none_or(|better| better.mv == best.pv[0]), "{fen}");
        }
    }
    assert!(changes > 0, "so short a search should overlook some better move");
}

#[test]
fn a_question_that_is_stopped_leaves_no_trace() {
    let (stopped, [one, other]) = (StopHandle::default(), [(); 2].map(|()| setup(SOWINGS_LOSE)));
    stopped.stop();
    Adviser::new(&one, &stopped).analysis();
    assert_eq!(adviser(&one).plan(), adviser(&other).plan());
}

#[test]
fn a_draw_that_the_best_move_makes_is_certain() {
    let text = "6hh/8/8/8/8/8/8/A3A3 w moves Ra1b1 Rh8h7 Rb1a1 Rh7h8 Ra1b1 Rh8h7 Rb1a1 Rh7h8";
    let analysis = adviser(&after_search(text, 2000).0.setup).analysis();
    let (line, drawn) = (&analysis.report.lines[0], Chances::DRAWN);
    assert_eq!((analysis.chances, analysis.chances_of_line(line)), (drawn, drawn));
    assert_ne!(analysis.chances_of(line.score), drawn);
}

#[test]
fn a_plan_is_read_off_a_line_with_its_towers_and_any_interruption() {
    let game = setup("7a/8/8/8/8/8/a7/A2DB1B1 w moves Ba1+a2 Rh8-h7 Bg1+e1 Rh7-h8").game().clone();
    let line = Line::new(Score::Cp(900), game.moves().to_vec());
    let Intention(plan) = intention(&setup("7a/8/8/8/8/8/a7/A2DB1B1 w"), &line);
    assert_eq!(
        plan.to_string(),
        "centre: White's goal is a centre on d1 and e1, in 2 moves. It uses the towers on d1, e1 and g1. \
         Ba1+a2 comes first, and the plan goes on with Bg1+e1. Meanwhile Black answers Rh8-h7, and takes nothing. \
         Now Ba1+a2: Captures the unit on a2. Mode normal."
    );
}

#[test]
fn a_goal_stands_while_the_best_line_still_reaches_it() {
    let game = setup("7a/8/8/8/8/8/C7/3DB1B1 w moves Ta2-a3-a4 Rh8-h7 Bg1+e1").game().clone();
    let best = Line::new(Score::Cp(0), game.moves().to_vec());
    let pursuit = |goal| Pursuit { goal, step: None, rest: Vec::new(), score: Score::Cp(0) };
    let goal =
        |goal: Option<Goal>| Forecast::of_best_line(game.start(), &best, goal.map(pursuit).as_ref()).unwrap().goal;
    assert_eq!([None, Some(Goal::Centre), Some(Goal::Shot)].map(goal), [Goal::Sowing, Goal::Centre, Goal::Sowing]);
}

#[test]
fn a_plan_outlasts_a_change_in_the_end_of_the_line_but_not_in_its_move_or_its_score() {
    let line = |moves| setup(&format!("7a/8/8/8/8/8/8/CC5A w moves {moves}")).game().clone();
    let planned = line("Rh1g1 Rh8g8 Ba1+b1");
    let pursuit = Pursuit { goal: Goal::Tower, step: None, rest: planned.moves().to_vec(), score: Score::Cp(800) };
    let plan = |moves, score| {
        let best = Line::new(Score::Cp(score), line(moves).moves().to_vec());
        Forecast::of_best_line(planned.start(), &best, Some(&pursuit)).map(|forecast| forecast.line)
    };
    assert_eq!(plan("Rh1g1 Rh8h7 Rg1f1", 700), Some(pursuit.rest.clone()));
    assert_eq!([plan("Rh1g1 Rh8h7 Rg1f1", 500), plan("Rh1h2 Rh8g8 Rh2h3", 800)], [None, None]);
}

#[test]
fn the_step_that_was_announced_is_remembered_until_a_new_game() {
    let searched = middlegames().map(|fen| after_search(fen, 3000).0);
    let mut planned = searched.map(|engine| (adviser(&engine.setup).plan().unwrap().global.line, engine.setup.clone()));
    let (line, mut setup) = planned.find(|(line, _)| line.len() > 2).unwrap();
    let mut game = setup.game().clone();
    line[..2].iter().for_each(|step| game.push(step.mv));
    setup.set_game(game.clone());
    let Pursuit { step, rest, .. } = setup.memory.pursuit(&setup).unwrap();
    assert_eq!((step, rest), (Some(line[2].mv), Vec::from_iter(line[2..].iter().map(|step| step.mv))));
    setup.set_new_game(game);
    assert_eq!(setup.memory.pursuit(&setup), None);
}

#[test]
fn the_plan_announced_at_any_level_is_that_of_the_move_played() {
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
        for global in plans.iter().map(|plan| &plan.global) {
            assert!(global.goal.is_none_or(|goal| achieves(goal, game.position(), &global.line)));
        }
        if name == "Plan" {
            assert_eq!(Vec::from_iter(adviser(&engine.setup).plan().and_then(|plan| plan.next_move())), played);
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
fn merely_having_the_move_is_no_danger() {
    for text in ["startpos", "startpos moves Rf2-e2", "7a/8/8/8/8/8/8/A7 w", "8/2dd4/1c6/8/8/8/8/1BF4A w"] {
        assert_eq!(adviser(&setup(text)).dangers(), [], "{text}");
    }
}

#[test]
fn a_tower_that_hangs_is_a_danger_which_every_answer_meets() {
    let setup = setup("aa5a/8/3b4/8/3E4/8/8/AA5A w");
    let dangers = adviser(&setup).dangers();
    let Danger { mv, drop, answers, line, sentence, .. } = &dangers[0];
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
        search(&setup, &Limits::nodes(2000));
        let mut adviser = adviser(&setup);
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
        search(&setup, &Limits::nodes(500));
        let analysis = adviser(&setup).analysis();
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

#[test]
fn spare_cores_serve_only_the_searches_that_would_not_repeat_anyway() {
    let (options, second) = (Options::new(&Mock).with_cores(4), std::time::Duration::from_secs(1));
    let both = Limits::first_of(None, Some(9), Some(second));
    let limits = [Limits::default(), Limits::movetime(second), Limits::nodes(9), Limits::depth(9), both];
    assert_eq!(limits.map(|limits| options.settings(&limits).threads), [4, 4, 1, 1, 1]);
}
