//! Winning strategies, replayed by the slow move generator.

use std::collections::BTreeSet;

use dualchess::Variant;

use crate::slow::{Board, Rules, SlowMove};
use crate::{Case, output, refusal};

#[derive(Default)]
struct Tree {
    moves: Vec<(String, Tree)>,
}

/// Reads a line up to its end or its closing bracket, as the moves that can come first.
fn read_line<'a>(words: &mut std::iter::Peekable<impl Iterator<Item = &'a str>>) -> Tree {
    let Some(first) = words.next_if(|&word| word != ")") else { return Tree::default() };
    let mut others = Vec::new();
    while words.next_if_eq(&"(").is_some() {
        others.extend(read_line(words).moves);
        assert_eq!(words.next(), Some(")"));
    }
    others.insert(0, (first.to_owned(), read_line(words)));
    Tree { moves: others }
}

/// Returns the plies of the longest line.
fn check(tree: &Tree, board: &Board, winner_moves: bool) -> usize {
    let legal = board.moves();
    let given: BTreeSet<_> = tree.moves.iter().map(|(text, _)| text).collect();
    assert!(legal.is_empty() || board.quiet_plies < board.rule("quiet_limit"));
    if winner_moves {
        assert_eq!(given.len(), 1, "{}", board.fen());
    } else {
        assert_eq!(given, legal.keys().collect(), "{}", board.fen());
    }
    let follow = |(text, next): &(String, Tree)| {
        let mv: &SlowMove = legal.values().find(|mv| mv.spellings.contains(text)).expect("a legal move");
        check(next, &Board::new(&mv.after, board.rules), !winner_moves)
    };
    tree.moves.iter().map(|branch| 1 + follow(branch)).max().unwrap_or(0)
}

/// Checks each game of the trees of `positions`, and returns their lengths in plies.
fn checked_lengths(positions: &str, variant: &str) -> Vec<usize> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.pgn");
    output("solve --moves 6 --variant", &[variant, "--tree", path.to_str().unwrap(), positions]);
    let rules: Rules = variant.parse::<Variant>().unwrap().parameters().collect();
    let pgn = std::fs::read_to_string(path).unwrap().replace('(', " ( ").replace(')', " ) ");
    let check_game = |game: &str| {
        let (tags, moves) = game.split_once("\n\n").unwrap();
        let board = Board::new(tags.split_once("[FEN \"").unwrap().1.split_once('"').unwrap().0, &rules);
        let mut words =
            moves.split_whitespace().filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())).peekable();
        check(&read_line(&mut words), &board, tags.contains("\"1-0\"") == board.white_to_move)
    };
    pgn.split("[Event ").skip(1).map(check_game).collect()
}

#[test]
fn the_trees_of_the_reference_wins_answer_every_defence() {
    let cases = Case::all(include_str!("../../positions/wins.txt"));
    let plies = cases.iter().map(|case| 2 * case.field("win").unwrap().parse::<usize>().unwrap() - 1);
    assert_eq!(checked_lengths("positions/wins.txt", "standard"), Vec::from_iter(plies));
}

#[test]
fn the_tree_of_a_loss_begins_with_every_move() {
    assert_eq!(checked_lengths("2aa/4/4/1Aaa w", "tiny"), [8]);
}

#[test]
fn a_tree_that_is_too_large_is_refused_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.pgn");
    let message = refusal("solve --nodes 100000000 --tree", &[path.to_str().unwrap(), "8/8/8/8/8/8/8/A1a1A2a w"]);
    assert!(message.contains("is not written") && !path.exists(), "{message}");
}
