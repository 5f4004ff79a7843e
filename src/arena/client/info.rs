//! An engine's `info` line.

use dualchess_core::rules::{Move, Position};
use dualchess_core::search::Score;

/// The words that begin a field. A `pv` runs up to the next of them.
const KEYWORDS: [&str; 18] = [
    "depth",
    "seldepth",
    "time",
    "nodes",
    "pv",
    "multipv",
    "score",
    "currmove",
    "currmovenumber",
    "hashfull",
    "nps",
    "tbhits",
    "sbhits",
    "cpuload",
    "refutation",
    "currline",
    "wdl",
    "string",
];

/// The fields that we use. One that is missing or unreadable is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Info {
    /// The line's place among the best, from 1.
    pub(crate) multipv: usize,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) nps: Option<u64>,
    score: Option<Score>,
    /// Whether the score is a `lowerbound` or an `upperbound`.
    is_bound: bool,
    pv: Vec<String>,
}

impl Info {
    /// Reads the words after `info`.
    pub(super) fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Info {
        let mut info =
            Info { multipv: 1, depth: None, nodes: None, nps: None, score: None, is_bound: false, pv: Vec::new() };
        let mut words = words.take_while(|&word| word != "string").peekable();
        while let Some(word) = words.next() {
            let value = words.peek().copied().unwrap_or_default();
            match word {
                "multipv" => info.multipv = value.parse().unwrap_or(0),
                "depth" => info.depth = value.parse().ok(),
                "nodes" => info.nodes = value.parse().ok(),
                "nps" => info.nps = value.parse().ok(),
                // Every score can be negated.
                "cp" => info.score = value.parse().ok().map(|value: i32| Score::Cp(value.max(-i32::MAX))),
                "mate" => info.score = value.parse().ok().map(|moves: i16| Score::Mate(moves.into())),
                "lowerbound" | "upperbound" => info.is_bound = true,
                "pv" => {
                    info.pv = std::iter::from_fn(|| words.next_if(|word| !KEYWORDS.contains(word)))
                        .map(str::to_owned)
                        .collect();
                }
                _ => {}
            }
        }
        info
    }

    /// The score, unless it is only a bound.
    pub(crate) fn exact_score(&self) -> Option<Score> {
        self.score.filter(|_| !self.is_bound)
    }

    pub(super) fn is_bound(&self) -> bool {
        self.is_bound
    }

    /// The principal variation, as far as it is legal.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the board shows lines"))]
    pub(crate) fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        self.pv
            .iter()
            .scan(*position, |position, word| position.parse_move(word).ok().inspect(|&mv| position.apply(mv)))
    }
}

#[cfg(test)]
mod tests {
    use dualchess_core::rules::Variant;

    use super::*;

    fn parse(text: &str) -> Info {
        Info::parse(text.split_whitespace())
    }

    #[test]
    fn fields_come_in_any_order_and_a_line_counts_as_far_as_it_is_legal() {
        let info = parse("multipv 2 pv Rc3c4 Rb6b5 Ra1h8 Rc4c5 score mate -3 wdl 0 0 1000 depth 7\r\n");
        assert_eq!((info.multipv, info.depth, info.exact_score()), (2, Some(7), Some(Score::Mate(-3))));
        assert_eq!(info.moves(&Position::start(Variant::default())).count(), 2);
    }

    #[test]
    fn a_bound_or_a_remark_gives_no_exact_score() {
        for text in ["score cp 5 lowerbound", "score upperbound cp 5", "depth 3 string score cp 1", "score cp", ""] {
            assert_eq!(parse(text).exact_score(), None, "{text}");
        }
        assert_eq!(parse("score cp 40000").exact_score(), Some(Score::Cp(40_000)));
    }
}
