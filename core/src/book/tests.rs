use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::*;
use crate::engine::{Engine, Options};
use crate::host::mock::Mock;
use crate::record::text::Lines;
use crate::rules::Game;
use crate::search::Limits;

fn grown(variant: &str, searches: usize) -> Book {
    let (mut book, mut engine) = (Book::new(variant.parse().unwrap()), Engine::new(Options::new(&Mock)));
    engine.setup.set_option("Hash", "1").unwrap();
    while let tasks @ [_, ..] = &book.tasks(4.min(searches - book.search_count()))[..] {
        let before = book.search_count();
        let mut search = |task| engine.search_for_book(task, &Limits::nodes(300)).unwrap();
        book.extend(tasks.iter().map(|task| (task.position(), search(task))));
        assert_eq!(book.search_count(), before + tasks.len());
    }
    book
}

static SMALL: LazyLock<Book> = LazyLock::new(|| grown("small", 300));

fn read(text: &str) -> Result<Book, String> {
    Book::read(Lines::from_text("book", text)).map_err(|error| error.to_string())
}

fn after(moves: &str) -> Position {
    *Game::parse(&format!("startpos moves {moves}"), Variant::default()).unwrap().position()
}

/// A book of one search after each of these lines.
fn written(searches: &[(&str, &str, i32)]) -> Book {
    let mut book = Book::new(Variant::default());
    book.extend(searches.iter().map(|&(moves, mv, score)| {
        let line = vec![after(moves).parse_move(mv).unwrap()];
        (after(moves), Searched { score: Score::Cp(score), depth: 5, line })
    }));
    book
}

/// Negamax by plain recursion, comparing whole positions.
fn slow_value(book: &Book, position: &Position) -> Option<Score> {
    let is_it =
        |node: &&Node| node.position.towers().eq(position.towers()) && ply_of(&node.position) == ply_of(position);
    let node = book.nodes.iter().find(is_it)?;
    let score = |mv: Move| {
        let searched = node.searches.iter().find(|searched| searched.line[0] == mv).map(|searched| searched.score);
        slow_value(book, &position.after(mv)).map(Score::before_move).or(searched)
    };
    position.legal_moves().into_iter().filter_map(score).max_by_key(|score| score.value())
}

#[test]
fn scores_are_the_minimax_of_the_searches_and_lines_are_legal() {
    for node in &SMALL.nodes {
        let moves = SMALL.moves(&node.position);
        assert_eq!(Some(moves[0].score), slow_value(&SMALL, &node.position));
        assert!(moves.is_sorted_by_key(|entry| -entry.score.value()));
        for BookMove { mv, line, .. } in moves {
            assert!(line[0] == mv && line.iter().try_fold(node.position, |now, step| now.play(step.mv)).is_some());
        }
    }
}

#[test]
fn a_score_is_backed_up_along_every_order_of_moves() {
    let book =
        written(&[("Ra1b1 Rh8g8", "Rg1h1", 10), ("Rg1h1 Rh8g8", "Rc1d1", 20), ("Ra1b1 Rh8g8 Rg1h1", "Rb8a8", -77)]);
    for (moves, transposing) in [("Ra1b1 Rh8g8", "Rg1h1"), ("Rg1h1 Rh8g8", "Ra1b1")] {
        let best = &book.moves(&after(moves))[0];
        assert_eq!((&best.mv.wire[..], best.score, best.depth, best.line.len()), (transposing, Score::Cp(77), 6, 2));
    }
}

#[test]
fn a_book_covers_every_first_move_and_goes_deepest_on_the_best_and_the_most_level() {
    let start = Position::start(SMALL.variant);
    assert_eq!(SMALL.moves(&start).len(), start.legal_moves().len());
    let (best, level) = (SMALL.play(&start, 0, |_| true), SMALL.by_balance(&start, None, |_| true).remove(0));
    for mv in [best.unwrap().line[0], level.line[0]] {
        assert!(SMALL.moves(&start.after(mv)).len() > 1);
    }
    assert!(SMALL.longest_line() >= 4);
}

#[test]
fn a_book_of_a_trivial_game_comes_to_an_end() {
    assert!(grown("files=3,ranks=3,home_ranks=1", 5000).tasks(1).is_empty());
}

#[test]
fn the_seed_varies_among_the_good_moves_only() {
    let book = written(&[("", "Ra1b1", 100), ("", "Rc1b1", 95), ("", "Rc3c4", 0)]);
    let play = |seed| book.play(&after(""), seed, |_| true).unwrap().score.value();
    assert_eq!((0..40).map(play).collect::<FxHashSet<_>>(), FxHashSet::from_iter([100, 95]));
    let poor = after("").parse_move("Rc3c4").unwrap();
    assert_eq!(book.play(&after(""), 0, |mv| mv == poor), None);
}

#[test]
fn a_refuted_move_is_not_played_and_its_position_is_searched_next() {
    let mut book = SMALL.clone();
    let is_lone = |node: &&Node| node.edges.len() == 1 && matches!(node.edges[0].score, Score::Cp(-99..=99));
    let node =
        SMALL.nodes.iter().filter(is_lone).find(|node| matches!(node.edges[0].source, Source::Search(_))).unwrap();
    assert!(book.play(&node.position, 0, |_| true).is_some());
    let next = node.position.after(node.edges[0].mv);
    book.extend([(next, Searched { score: Score::Cp(900), depth: 9, line: vec![next.legal_moves()[0]] })]);
    assert_eq!(book.play(&node.position, 0, |_| true), None);
    assert!(book.tasks(usize::MAX).contains(&Task::BestBut(node.position, vec![node.edges[0].mv])));
}

#[test]
fn an_offer_comes_from_a_few_moves_only_if_no_other_can_be_more_level() {
    let offer = |scores: [i32; 2]| {
        let book = written(&[("", "Ra1b1", scores[0]), ("", "Rc1b1", scores[1])]);
        book.by_balance(&after(""), None, |_| true).first().map(|offer| offer.score.value())
    };
    assert_eq!([[90, 60], [90, 10], [-50, -80]].map(offer), [None, Some(10), Some(-50)]);
}

#[test]
fn level_openings_are_legal_different_and_level() {
    let book = written(&[("", "Ra1b1", 9), ("", "Rc3c4", -300), ("Ra1b1", "Rh8g8", 5), ("Rc3c4", "Rh8g8", 300)]);
    assert_eq!(book.level_openings(1), [[after("").parse_move("Ra1b1").unwrap()]]);
    assert!(book.level_openings(2).is_empty());
}

#[test]
fn a_file_reads_back_the_same_whatever_its_line_ends() {
    let text = SMALL.to_string();
    for saved in [text.clone(), text.replace('\n', " \r\n\r\n")] {
        let again = read(&saved).unwrap();
        assert_eq!((again.to_string(), again.tasks(50)), (text.clone(), SMALL.tasks(50)));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let text = SMALL.to_string();
    let sealed = |body: &str| {
        let text = format!("dualchess book 1\nvariant tiny\nnodes 1\n{body}\n");
        format!("{text}checksum {:08x}", crc32fast::hash(text.as_bytes()))
    };
    let start = format!("position {}", Position::start("tiny".parse().unwrap()));
    for (text, cause) in [
        (String::new(), "not an opening book"),
        (text.replacen("book 1", "book 2", 1), "version 2"),
        (text.replacen("depth", "depth 1", 1), "fails its checksum"),
        (text[..text.len() / 2].into(), "cut short"),
        (sealed("cp 0 depth 1 line Ra1b1"), "4: expected a position"),
        (sealed(&format!("{start}\ncp 0 depth 1 line")), "5: expected a search"),
        (sealed(&format!("{start}\nmate 0 depth 1 line Ra1b1")), "5: expected a search"),
        (sealed(&format!("{start}\ncp 0 depth 1 line Ra1a4")), "5: illegal move"),
    ] {
        let refusal = read(&text).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_book_is_silent_on_other_rules_and_finds_a_position_under_any_move_number() {
    let book = written(&[("", "Ra1b1", 1)]);
    assert_eq!(book.moves(&Position::start("max_eats=2".parse().unwrap())), []);
    assert_eq!(book.moves(&after("Ra1b1 Rh8g8 Rb1a1 Rg8h8")).len(), 1);
}

#[test]
fn the_shipped_book_opens() {
    assert_eq!(Book::shipped().variant(), Variant::default());
}
