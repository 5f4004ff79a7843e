//! PGN in and out.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use dualchess_core::record::list;
use dualchess_core::record::pgn::{GameResult, Line, NESTING_LIMIT, Node, Reader, Record};
use dualchess_core::record::text::{Encoding, Lines};
use dualchess_core::rules::{Move, Position, Side, Spelling, Variant};
use serde_json::{Value, json};

use super::encodings;
use super::judged::Judged;
use super::tree::{GameTree, TreeNode};
use crate::moves::MOST_PLIES;
use crate::review::{Annotation, EVAL, split_review};

const SOURCE: &str = "The text";

/// The game in a PGN or a position list. If there are several and none is chosen, a summary of each.
/// `variant` is for a text that names none. If the text is not UTF-8 and has no `label`, the encodings to choose from.
pub fn import(bytes: &[u8], label: Option<&str>, variant: Option<Variant>, chosen: Option<usize>) -> Result<Value> {
    if let Some(question) = label.is_none().then(|| encodings::question(bytes)).flatten() {
        return Ok(question);
    }
    let encoding = label.map(str::parse).transpose()?.unwrap_or_default();
    let mut records = match variant {
        Some(variant) => read(bytes, encoding, variant)?,
        None => read_by_size(bytes, encoding)?,
    };
    if records.len() > 1 && chosen.is_none() {
        let summary = |record: &Result<Record>| match record {
            Ok(record) => {
                let game = record.game();
                json!({ "tags": tags_of(record), "fen": game.position().to_string(), "moves": game.moves().len() })
            }
            Err(error) => json!({ "error": error.to_string() }),
        };
        return Ok(json!({ "games": records.iter().map(summary).collect::<Vec<_>>() }));
    }
    let index = Some(chosen.unwrap_or(0)).filter(|&index| index < records.len()).context("There is no game in it.")?;
    let (mut record, mut nodes) = (records.swap_remove(index)?, Vec::new());
    let review = Annotation::take_all(&mut record);
    flatten(record.start, &record.line, review, None, &mut nodes)?;
    let (start, tags, comment) = (record.start, tags_of(&record), record.line.comments.join("\n"));
    GameTree { variant: *start.variant(), fen: start.to_string(), tags, comment, nodes }.view()
}

/// Reads under the standard rules, unless the text sets out a board with the size of another built-in variant.
fn read_by_size(bytes: &[u8], encoding: Encoding) -> Result<Vec<Result<Record>>> {
    let standard = read(bytes, encoding, Variant::default())?;
    if standard.iter().any(Result::is_ok) || !bytes.contains(&b'/') {
        return Ok(standard);
    }
    let others = Variant::built_in_names().filter_map(Variant::built_in);
    for variant in others.filter(|variant| variant.size() != Variant::default().size()) {
        let records = read(bytes, encoding, variant)?;
        // Moves alone could be legal on a smaller board by chance.
        let sets_out = |record: &Record| record.start != Position::start(variant) || record.line.nodes.is_empty();
        if records.iter().flatten().any(sets_out) {
            return Ok(records);
        }
    }
    Ok(standard)
}

fn read(bytes: &[u8], encoding: Encoding, variant: Variant) -> Result<Vec<Result<Record>>> {
    let lines = || Lines::decoding(SOURCE, Cursor::new(bytes.to_vec()), encoding).with_cure("choose another encoding");
    // A board has two slashes in one word; a PGN's own `1/2-1/2` and its tags are told by their other marks.
    let is_board = |word: &str| word.matches('/').count() >= 2 && !word.contains(['-', ':', '.']);
    let is_position =
        |text: &str| !text.contains(['[', '{']) && (text.contains("startpos") || text.split(' ').any(is_board));
    let mut lossy = lines();
    let mut texts = std::iter::from_fn(|| Some(lossy.next_lossy()?.ok()?.text));
    if !texts.find(|text| is_position(text) || text.contains(['[', '{'])).is_some_and(|text| is_position(&text)) {
        return Ok(Reader::new(lines(), variant).map(|record| Ok(record?)).collect());
    }
    let record = |entry: list::Entry| {
        let mut record = Record::from_game(&entry.game);
        if let Some(id) = entry.field("id") {
            record.tags.set("Event", id);
        }
        record
    };
    Ok(list::Reader::new(lines(), variant).map(|entry| Ok(record(entry?))).collect())
}

fn tags_of(record: &Record) -> Vec<(String, String)> {
    let result = record.result.map(|result| ("Result".into(), result.to_string()));
    record.tags.iter().map(|(name, value)| (name.into(), value.into())).chain(result).collect()
}

/// The page has no null move, so a line from one on becomes a comment on the move beside it.
fn null_lines<'a>(line: &'a Line, node: &'a Node) -> impl Iterator<Item = &'a String> {
    let is_last = line.nodes.last().is_some_and(|last| std::ptr::eq(last, node));
    let instead = node.variations.iter().filter(|variation| variation.nodes.is_empty());
    let instead = instead.flat_map(|variation| variation.comments.iter().chain(&variation.null_line));
    instead.chain(line.null_line.iter().filter(move |_| is_last))
}

/// `review` has an entry for each move of a line that has been reviewed.
fn flatten(
    mut position: Position,
    line: &Line,
    review: Vec<Option<Annotation>>,
    mut parent: Option<usize>,
    nodes: &mut Vec<TreeNode>,
) -> Result<()> {
    let mut preface = if nodes.is_empty() { String::new() } else { line.comments.join(" ") };
    let mut review = review.into_iter();
    for node in &line.nodes {
        ensure!(nodes.len() < MOST_PLIES, "The board takes games of at most {MOST_PLIES} plies, variations included.");
        let mut notes = Vec::from_iter(node.note.map(|note| note.to_string()));
        let words = node.comments.iter().chain(null_lines(line, node)).map(|comment| sort_out(comment, &mut notes));
        let comment = words.filter(|words| !words.is_empty()).collect::<Vec<_>>().join("\n");
        let place = nodes.len();
        nodes.push(TreeNode {
            parent,
            r#move: position.spell(node.mv, Spelling::Marked),
            comment,
            preface: std::mem::take(&mut preface),
            notes: notes.join("\n"),
            glyphs: node.glyphs.clone(),
            review: review.next().flatten().map(|annotation| Judged::new(&position, node.mv, annotation)),
        });
        for variation in &node.variations {
            flatten(position, variation, Vec::new(), parent, nodes)?;
        }
        (position, parent) = (position.after(node.mv), Some(place));
    }
    Ok(())
}

/// Moves what programs have written in a comment, a review or a command such as `[%clk 0:10:00]`, to `notes`.
/// Returns the rest.
fn sort_out(mut comment: &str, notes: &mut Vec<String>) -> String {
    let mut words = Vec::new();
    while let Some(start) = comment.find("[%")
        && let Some(length) = comment[start..].find(']')
    {
        let (command, after) = comment[start..].split_at(length + 1);
        let (review, after) = if command.starts_with(EVAL) { split_review(after) } else { ("", after) };
        words.extend(comments([&comment[..start]]));
        notes.push(format!("{command}{}", review.trim_end()));
        comment = after;
    }
    words.extend(comments([comment]));
    words.join(" ")
}

pub fn export(tree: &GameTree) -> Result<String> {
    let mut writer = Writer { nodes: &tree.nodes, moves: tree.moves()?, children: vec![Vec::new(); tree.nodes.len()] };
    let mut first_moves = Vec::new();
    for (place, node) in tree.nodes.iter().enumerate() {
        node.parent.map_or(&mut first_moves, |parent| &mut writer.children[parent]).push(place);
    }
    let mut record = Record::new(tree.start()?);
    record.line = writer.line(&first_moves, 0)?;
    record.line.comments.splice(..0, comments(tree.comment.lines()));
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    tree.tags.iter().filter(|(name, _)| is_name(name)).for_each(|(name, value)| record.tags.set(name, value));
    let results = [GameResult::Win(Side::White), GameResult::Win(Side::Black), GameResult::Draw];
    let stated = results.into_iter().find(|result| record.tags.get("Result") == Some(&result.to_string()));
    record.result = record.game().outcome().map(GameResult::from).or(stated);
    Ok(record.to_string())
}

struct Writer<'a> {
    nodes: &'a [TreeNode],
    moves: Vec<(Position, Move)>,
    children: Vec<Vec<usize>>,
}

impl<'a> Writer<'a> {
    /// The line that begins with the first of `choices`; the others are its variations.
    fn line(&'a self, mut choices: &'a [usize], depth: usize) -> Result<Line> {
        ensure!(depth <= NESTING_LIMIT, "Variations may lie at most {NESTING_LIMIT} deep.");
        let mut line = Line::default();
        while let [place, others @ ..] = choices {
            let (TreeNode { comment, preface, notes, glyphs, review, .. }, (position, mv)) =
                (&self.nodes[*place], self.moves[*place]);
            comments([&**preface]).into_iter().for_each(|text| line.comment(text));
            let mut node = Node::new(mv);
            // The board's own review replaces an imported one.
            let notes = notes.lines().filter(|note| review.is_none() || !note.starts_with(EVAL));
            // A line break within a PGN comment is only layout, so each line is a comment of its own.
            (node.glyphs, node.comments) = (glyphs.clone(), comments(notes.chain(comment.lines())));
            node.variations = others.chunks(1).map(|other| self.line(other, depth + 1)).collect::<Result<_>>()?;
            if let Some(review) = review {
                review.write(&mut node, &position)?;
            }
            line.nodes.push(node);
            choices = &self.children[*place];
        }
        Ok(line)
    }
}

fn comments<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    texts.into_iter().map(str::trim).filter(|text| !text.is_empty()).map(String::from).collect()
}
