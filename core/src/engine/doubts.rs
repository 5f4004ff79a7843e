//! Checks the lines that sentences rest on. The further down a line a move is, the less it has been searched.

use crate::eval::UNIT;
use crate::explain::{Chances, Findings, HOPELESS, Reason, judged_reasons};
use crate::plan::Prober;
use crate::rules::{Game, Move};
use crate::search::{Limits, Line};

/// A line's first moves have had most of its search, and a check could add nothing.
const FIRM_PLIES: usize = 2;
/// A move is doubted if another scores this much more.
const DOUBTFUL: i32 = UNIT;
/// Where best play scores beyond this, a longer search finds much better moves all along the lines. None is relied on.
const DECIDED: i32 = 4 * UNIT;
/// So many moves are checked for one question. Any further ones are doubted unseen.
const MOST_CHECKS: usize = 8;

/// The shares of a probe's nodes, in percent: for the best move in a position of the line, and for the line's own.
const BEST: u64 = 10;
const OWN: u64 = 4;

/// Beginnings of lines, by whether their last move has stood a search of its own.
#[derive(Clone, Default)]
pub(super) struct Doubts {
    firm: Vec<Vec<Move>>,
    pub doubted: Vec<Vec<Move>>,
}

impl Doubts {
    /// Asks `say` again and again, with the lines that are doubted, until its reasons rest on firm moves alone.
    /// They are read from `lines`.
    pub fn settle<T>(
        &mut self,
        game: &Game,
        lines: [&Line; 2],
        prober: &mut Prober,
        say: impl Fn(&[Vec<Move>]) -> T,
        reasons: impl Fn(&T) -> Vec<&Reason>,
    ) -> T {
        let mut checks = 0..MOST_CHECKS;
        let is_open = lines[0].score.value().max(lines[1].score.value()).abs() < DECIDED;
        loop {
            let said = say(&self.doubted);
            let grounds = reasons(&said).into_iter().flat_map(Reason::grounds);
            let mut beginnings = grounds.flat_map(|line| (FIRM_PLIES..line.len()).map(move |ply| &line[..=ply]));
            let is_new = |line: &&[Move]| self.firm.iter().chain(&self.doubted).all(|known| known != line);
            let Some(line) = beginnings.find(is_new).map(<[Move]>::to_vec) else {
                drop(beginnings);
                return said;
            };
            let score = lines[usize::from(!lines[0].pv.starts_with(&line))].score;
            let is_firm =
                is_open && score.value() >= HOPELESS && checks.next().is_some() && ends_firmly(game, &line, prober);
            if is_firm { &mut self.firm } else { &mut self.doubted }.push(line);
        }
    }
}

/// The reasons for and against the first move of a line, where no further search is made: none rests on a later move.
pub fn unsearched_reasons(game: &Game, [line, best]: [&Line; 2], chances: &dyn Fn(&Line) -> Chances) -> Vec<Reason> {
    let doubted = Vec::from_iter([line, best].iter().filter_map(|line| Some(line.pv.get(..=FIRM_PLIES)?.to_vec())));
    judged_reasons(game, line, best, Findings { doubted: &doubted, ..Findings::default() }, chances)
}

fn ends_firmly(game: &Game, line: &[Move], prober: &mut Prober) -> bool {
    let (&last, before) = line.split_last().expect("a beginning has a move");
    let mut game = game.clone();
    before.iter().for_each(|&mv| game.push(mv));
    let report = prober.search(&game, BEST, Limits::default());
    report.lines.first().filter(|best| best.pv[0] != last).is_none_or(|best| {
        best.score.value() - prober.line_of(&game, last, report.depth, OWN).0.score.value() < DOUBTFUL
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Evaluator;
    use crate::explain::{ReasonKind, reasons};
    use crate::plan::PROBE_NODES;
    use crate::rules::Variant;
    use crate::search::{Score, Settings, Signals};

    #[test]
    fn a_reason_that_rests_on_a_later_blunder_is_not_given() {
        // Black's 2 comes into reach of White's 3. In the first line White overlooks that, and loses a tower.
        let (start, mut kinds) = ("1aaaaaaa/8/8/8/8/2C5/7A/b5AA w", Vec::new());
        for moves in ["Rh2-h3 Ra1-b2 Rh3-h4 Bb2+c3", "Rh2-h3 Ra1-b2 Bc3+b2 Rh8-h7"] {
            let game = Game::parse(start, Variant::default()).unwrap();
            let played = Game::parse(&format!("{start} moves {moves}"), Variant::default()).unwrap();
            let mut prober = Prober::new(Settings::new(Evaluator::shipped()), Signals::default(), None, PROBE_NODES);
            let line = Line::new(Score::Cp(0), played.moves().to_vec());
            let say = |doubted: &[Vec<Move>]| reasons(&game, &line, Findings { doubted, ..Findings::default() });
            let checked = Doubts::default().settle(&game, [&line; 2], &mut prober, say, |said| said.iter().collect());
            kinds.push([say(&[]), checked].map(|said| Vec::from_iter(said.iter().map(|reason| reason.kind))));
        }
        let allows = |kinds: &[ReasonKind]| kinds.contains(&ReasonKind::AllowsTake);
        assert!(allows(&kinds[0][0]) && !allows(&kinds[0][1]), "{kinds:?}");
        assert!(kinds[1].iter().all(|kinds| kinds.contains(&ReasonKind::WinsMass)), "{kinds:?}");
    }

    #[test]
    fn in_a_decided_position_or_without_searches_a_reason_rests_on_the_board_alone() {
        let text = "6aa/8/8/8/8/8/AA6/BB6 w moves Ba2+a1 Rh8-h7 Ba1+b1";
        let played = Game::parse(text, Variant::default()).unwrap();
        let (game, line) = (Game::new(*played.start()), Line::new(Score::Cp(DECIDED), played.moves().to_vec()));
        let mut prober = Prober::new(Settings::new(Evaluator::shipped()), Signals::default(), None, PROBE_NODES);
        let say = |doubted: &[Vec<Move>]| reasons(&game, &line, Findings { doubted, ..Findings::default() });
        let said = Doubts::default().settle(&game, [&line; 2], &mut prober, say, |said| said.iter().collect());
        assert_eq!(say(&[])[0].line.len(), 3);
        assert_eq!((&*said[0].sentence, said[0].line.len()), ("Prepares Ba1+b1, which would make a 5 on b1.", 0));
        assert_eq!(unsearched_reasons(&game, [&line; 2], &|_| Chances::DRAWN)[0].sentence, said[0].sentence);
    }
}
