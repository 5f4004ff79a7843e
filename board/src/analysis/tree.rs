//! An analysis as it is stored and sent: a flat list of moves, each naming the one before it. No input or output.

use anyhow::{Result, ensure};
use dualchess_core::rules::{Game, Move, Position, Variant};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::judged::Judged;
use crate::moves::{MOST_PLIES, Ply, Voice};

pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct GameTree {
    pub variant: Variant,
    pub fen: String,
    pub tags: Vec<(String, String)>,
    pub comment: String,
    pub nodes: Vec<TreeNode>,
}

#[derive(Serialize, Deserialize)]
pub struct TreeNode {
    /// The place in the list of the move before. Of those with the same parent, the first carries the line on.
    pub parent: Option<usize>,
    pub r#move: String,
    /// What people have written after the move.
    pub comment: String,
    /// What they have written before it, where it begins a variation.
    #[serde(default)]
    pub preface: String,
    /// What programs have written: a score, a clock, the arrows and circles on the board. Each line is one note.
    #[serde(default)]
    pub notes: String,
    pub glyphs: Vec<u8>,
    pub review: Option<Judged>,
}

impl GameTree {
    pub fn start(&self) -> Result<Position> {
        Ok(*Game::parse(&self.fen, self.variant)?.position())
    }

    /// Each node's move, and the position before it.
    pub fn moves(&self) -> Result<Vec<(Position, Move)>> {
        ensure!(
            self.nodes.len() <= MOST_PLIES,
            "The board takes games of at most {MOST_PLIES} plies, variations included."
        );
        let (start, mut moves) = (self.start()?, Vec::<(Position, Move)>::new());
        for node in &self.nodes {
            ensure!(
                node.parent.is_none_or(|parent| parent < moves.len()),
                "A move comes before the one that it follows."
            );
            let position = node.parent.map_or(start, |parent| moves[parent].0.after(moves[parent].1));
            let mv = position.parse_move(&node.r#move)?;
            if let Some(review) = &node.review {
                review.lines(&position, mv)?;
            }
            moves.push((position, mv));
        }
        Ok(moves)
    }

    /// The last position of the main line.
    pub fn end(&self) -> Result<Position> {
        let (mut position, mut last) = (self.start()?, None);
        for (place, node) in self.nodes.iter().enumerate() {
            if node.parent == last {
                (position, last) = (position.after(position.parse_move(&node.r#move)?), Some(place));
            }
        }
        Ok(position)
    }

    /// For the page, with all that it needs to show each move.
    pub fn view(&self) -> Result<Value> {
        let node_view = |(node, (position, mv)): (&TreeNode, (Position, Move))| {
            let TreeNode { parent, comment, preface, notes, glyphs, review, .. } = node;
            let texts: Vec<&str> =
                [notes, preface, comment].into_iter().map(String::as_str).filter(|text| !text.is_empty()).collect();
            let mut view = json!(Ply::new(&position, mv, Voice::Report(None)));
            // `comment` is all the text at once, and `remark` a person's words after the move.
            for (name, value) in [
                ("parent", json!(parent)),
                ("comment", json!(texts.join(" ").replace('\n', " "))),
                ("remark", json!(comment)),
                ("preface", json!(preface)),
                ("notes", json!(notes)),
                ("glyphs", json!(glyphs)),
                ("review", json!(review.as_ref().map(|review| review.view(&position, mv)).transpose()?)),
            ] {
                view[name] = value;
            }
            Ok(view)
        };
        let nodes = self.nodes.iter().zip(self.moves()?).map(node_view).collect::<Result<Vec<_>>>()?;
        let GameTree { variant, tags, comment, .. } = self;
        Ok(
            json!({ "variant": variant, "fen": self.start()?.to_string(), "tags": tags, "comment": comment, "nodes": nodes }),
        )
    }
}

/// A version of an analysis: who saved it, and which of their edits it is.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    writer: String,
    edit: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Content {
    pub name: String,
    /// Whether Black is at the bottom.
    pub flipped: bool,
    pub record: GameTree,
}

#[derive(Serialize, Deserialize)]
pub struct SavedAnalysis {
    pub version: u32,
    pub stamp: Stamp,
    #[serde(flatten)]
    pub content: Content,
}

/// A page's request to save.
#[derive(Deserialize)]
pub struct Edit {
    /// The version that the page had loaded, or last saved.
    base: Option<Stamp>,
    pub stamp: Stamp,
    pub content: Content,
}

pub enum Precedence {
    Newer,
    /// It has been saved already, or a later edit of the same writer has.
    Repeated,
    /// Saving it would erase another writer's work.
    Conflict,
}

impl Edit {
    pub fn is_of_a_stored_analysis(&self) -> bool {
        self.base.is_some()
    }

    pub fn against(&self, stored: &Stamp) -> Precedence {
        match stored.writer == self.stamp.writer {
            true if self.stamp.edit > stored.edit => Precedence::Newer,
            true => Precedence::Repeated,
            false if self.base.as_ref() == Some(stored) => Precedence::Newer,
            false => Precedence::Conflict,
        }
    }
}
