//! PGN in and out. The page holds a game as a flat list of moves, each naming the one before it.

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use dualchess_core::record::list;
use dualchess_core::record::pgn::{GameResult, Line, NESTING_LIMIT, Node, Reader, Record, Tags};
use dualchess_core::record::text::Lines;
use dualchess_core::rules::{Game, Position, Side, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::gui::moves::{MOST_PLIES, Ply};

const SOURCE: &str = "The text";

#[derive(Deserialize)]
pub(in crate::gui) struct GameTree {
    variant: Variant,
    fen: String,
    tags: Vec<(String, String)>,
    comment: String,
    nodes: Vec<TreeNode>,
}

#[derive(Deserialize)]
struct TreeNode {
    /// The place in the list of the move before; of those with the same parent, the first carries the line on.
    parent: Option<usize>,
    r#move: String,
    comment: String,
    glyphs: Vec<u8>,
}

/// The game in a PGN or a position list. If there are several and none is chosen, their tags.
pub(in crate::gui) fn import(bytes: Vec<u8>, variant: Variant, chosen: Option<usize>) -> Result<Value> {
    let mut records = read(&bytes, variant)?;
    if records.len() > 1 && chosen.is_none() {
        let tags = |record: &Result<Record>| match record {
            Ok(record) => tags_of(record),
            Err(error) => vec![("Event".into(), error.to_string())],
        };
        return Ok(json!({ "games": records.iter().map(tags).collect::<Vec<_>>() }));
    }
    let index = Some(chosen.unwrap_or(0)).filter(|&index| index < records.len()).context("There is no game in it.")?;
    let (record, mut nodes) = (records.swap_remove(index)?, Vec::new());
    flatten(record.start, &record.line, None, &mut nodes)?;
    let (start, tags, comment) = (record.start, tags_of(&record), record.line.comments.join(" "));
    Ok(
        json!({ "variant": start.variant(), "fen": start.to_string(), "tags": tags, "comment": comment, "nodes": nodes }),
    )
}

fn read(bytes: &[u8], variant: Variant) -> Result<Vec<Result<Record>>> {
    let lines = || Lines::from_reader(SOURCE, Cursor::new(bytes.to_vec()));
    // A board has two slashes in one word; a PGN's own `1/2-1/2` and its tags are told by their other marks.
    let is_board = |word: &str| word.matches('/').count() >= 2 && !word.contains(['-', ':', '.']);
    let is_position =
        |text: &str| !text.contains(['[', '{']) && (text.contains("startpos") || text.split(' ').any(is_board));
    let mut texts = lines().map_while(Result::ok).map(|line| line.text);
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

fn flatten(mut position: Position, line: &Line, mut parent: Option<usize>, nodes: &mut Vec<Value>) -> Result<()> {
    // The page has no place for a comment before a variation's first move, so it follows that move.
    let mut preface = if parent.is_none() && nodes.is_empty() { &[] } else { &line.comments[..] };
    for node in &line.nodes {
        ensure!(nodes.len() < MOST_PLIES, "The board takes games of at most {MOST_PLIES} plies, variations included.");
        let note = node.note.map(|note| note.to_string());
        let comments: Vec<_> = note
            .iter()
            .chain(std::mem::take(&mut preface))
            .chain(&node.comments)
            .chain(null_lines(line, node))
            .cloned()
            .collect();
        let mut flat = json!(Ply::new(&position, node.mv));
        (flat["parent"], flat["comment"], flat["glyphs"]) =
            (json!(parent), json!(comments.join(" ")), json!(node.glyphs));
        let place = nodes.len();
        nodes.push(flat);
        for variation in &node.variations {
            flatten(position, variation, parent, nodes)?;
        }
        (position, parent) = (position.after(node.mv), Some(place));
    }
    Ok(())
}

pub(in crate::gui) fn export(tree: &GameTree) -> Result<String> {
    ensure!(tree.nodes.len() <= MOST_PLIES, "The board takes games of at most {MOST_PLIES} plies.");
    let (mut first_moves, mut children) = (Vec::new(), vec![Vec::new(); tree.nodes.len()]);
    for (place, node) in tree.nodes.iter().enumerate() {
        match node.parent {
            None => first_moves.push(place),
            Some(parent) if parent < place => children[parent].push(place),
            Some(_) => bail!("A move comes before the one that it follows."),
        }
    }
    let start = *Game::parse(&tree.fen, tree.variant)?.position();
    let mut line = tree.line(start, &first_moves, &children, 0)?;
    line.comments = comments(&tree.comment);
    let mut tags = Tags::default();
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    tree.tags.iter().filter(|(name, _)| is_name(name)).for_each(|(name, value)| tags.set(name, value));
    let results = [GameResult::Win(Side::White), GameResult::Win(Side::Black), GameResult::Draw];
    let stated = results.into_iter().find(|result| tags.get("Result") == Some(&result.to_string()));
    let mut record = Record::new(start);
    (record.tags, record.line) = (tags, line);
    record.result = record.game().outcome().map(GameResult::from).or(stated);
    Ok(record.to_string())
}

impl GameTree {
    /// The line that begins with the first of `choices`; the others are its variations.
    fn line<'a>(
        &self,
        mut position: Position,
        mut choices: &'a [usize],
        children: &'a [Vec<usize>],
        depth: usize,
    ) -> Result<Line> {
        ensure!(depth <= NESTING_LIMIT, "Variations may lie at most {NESTING_LIMIT} deep.");
        let mut line = Line::default();
        while let [place, others @ ..] = choices {
            let TreeNode { r#move, comment, glyphs, .. } = &self.nodes[*place];
            let mv = position.parse_move(r#move)?;
            let variations = others.chunks(1).map(|other| self.line(position, other, children, depth + 1));
            let variations = variations.collect::<Result<_>>()?;
            let mut node = Node::new(mv);
            (node.glyphs, node.comments, node.variations) = (glyphs.clone(), comments(comment), variations);
            line.nodes.push(node);
            (position, choices) = (position.after(mv), &children[*place]);
        }
        Ok(line)
    }
}

fn comments(text: &str) -> Vec<String> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(String::from).into_iter().collect()
}
