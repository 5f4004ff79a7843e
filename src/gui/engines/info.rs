//! An `info` line that carries a scored line of play.

use dualchess_core::rules::{Move, Position};
use dualchess_core::search::Score;

/// No screen shows more of a line.
const LONGEST_LINE: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::gui) struct Info {
    /// From 1.
    pub rank: usize,
    pub depth: u64,
    pub nodes: u64,
    pub nps: u64,
    pub score: Score,
    /// Legal, and never empty.
    pub moves: Vec<Move>,
}

impl Info {
    pub(super) fn parse(line: &str, position: &Position) -> Option<Info> {
        let words: Vec<_> = line.split_whitespace().take_while(|&word| word != "string").collect();
        let after = |keyword| words.iter().skip_while(move |&&word| word != keyword).skip(1);
        let count = |keyword| after(keyword).next()?.parse::<u64>().ok();
        let signed = |keyword| after(keyword).next()?.parse::<i16>().ok().map(i32::from);
        let score = signed("cp").map(Score::Cp).or(signed("mate").map(Score::Mate))?;
        let legal =
            |position: &mut Position, word: &&str| position.parse_move(word).ok().inspect(|&mv| position.apply(mv));
        let moves: Vec<_> = after("pv").take(LONGEST_LINE).scan(*position, legal).collect();
        let [depth, nodes, nps] = ["depth", "nodes", "nps"].map(|keyword| count(keyword).unwrap_or_default());
        let rank = count("multipv").unwrap_or(1).try_into().ok()?;
        (words[0] == "info" && !moves.is_empty()).then_some(Info { rank, depth, nodes, nps, score, moves })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use dualchess_core::rules::Variant;

    #[test]
    fn a_line_is_read_as_far_as_it_is_legal() {
        let start = Position::start(Variant::default());
        let info = Info::parse("info multipv 2 score mate -3 depth 7 pv Rc3c4 Rb6b5 Ra1h8 Rc4c5\r\n", &start).unwrap();
        assert_eq!((info.rank, info.depth, info.score, info.moves.len()), (2, 7, Score::Mate(-3), 2));
        for line in ["", "info depth 3 pv Rc3c4", "info score cp 1 pv Ra1h8", "info string score cp 1 pv Rc3c4"] {
            assert_eq!(Info::parse(line, &start), None);
        }
    }
}
