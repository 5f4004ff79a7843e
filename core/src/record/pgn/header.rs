//! Finds where the tags of a game with no moves end, and those of the next game begin.

use super::tags::ROSTER;
use super::token::{Gap, Kind, Token};

struct Tag<'a> {
    /// Its place among the tokens.
    index: usize,
    name: &'a str,
    after_blank: bool,
}

/// The place in a run of tags and comments at which a second game begins, if one does.
pub(super) fn second_game(tokens: &[Token]) -> Option<usize> {
    let tags = tokens.iter().enumerate().filter_map(|(index, token)| match &token.kind {
        Kind::Tag { name, .. } => Some(Tag { index, name, after_blank: token.gap == Gap::BlankLine }),
        _ => None,
    });
    let tags: Vec<Tag> = tags.collect();
    (1..tags.len()).find(|&at| begins_a_game(&tags[..at], &tags[at..])).map(|at| tags[at].index)
}

fn begins_a_game(earlier: &[Tag], later: &[Tag]) -> bool {
    let is = |tag: &Tag, name: &str| tag.name.eq_ignore_ascii_case(name);
    let first = &later[0];
    if !first.after_blank && !is(first, "Event") && !is(first, earlier[0].name) {
        return false;
    }
    // In a file with double spacing, a blank line says nothing.
    let is_double_spaced = earlier[1..].iter().chain(later.iter().take(2)).all(|tag| tag.after_blank);
    let rest = later[1..].iter().take_while(|tag| !tag.after_blank);
    let mut block = std::iter::once(first).chain(rest);
    let repeats = |tag: &Tag| earlier.iter().any(|known| is(known, tag.name));
    if !first.after_blank {
        // Some programs write one tag twice in a row.
        return earlier.len() > 1 && block.any(|tag| repeats(tag) && rank(tag) <= ROSTER.len());
    }
    let latest = earlier.iter().map(rank).max().unwrap_or(0);
    block.any(|tag| repeats(tag) || (!is_double_spaced && rank(tag) < latest.min(ROSTER.len())))
}

/// A tag's place in the standard order: the roster, `Result`, and then all others.
fn rank(tag: &Tag) -> usize {
    let mut names = ROSTER.iter().map(|(name, _)| *name).chain(["Result"]);
    names.position(|name| name.eq_ignore_ascii_case(tag.name)).unwrap_or(ROSTER.len() + 1)
}
