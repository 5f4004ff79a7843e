//! What a better move achieves that a worse one does not. Every reason here is against the worse.

use super::{Kind, Reason};
use crate::eval::{Evaluator, Snapshot, UNIT};
use crate::explain::danger::effect;
use crate::explain::score_text;
use crate::explain::words::{Names, counted, listed, numbered};
use crate::plan::moves_to_centre;
use crate::rules::Spelling::Marked;
use crate::rules::movegen::birth::centres;
use crate::rules::{Bitboard, Game, Move, Operation, Position, Side};
use crate::search::{Line, Score};

/// How many plies of two lines are compared.
const HORIZON: usize = 12;

struct Pair<'a> {
    position: &'a Position,
    worse: &'a Line,
    better: &'a Line,
    /// The better move, as it is written.
    rival: String,
}

/// Never empty: where no fact tells the lines apart, it gives the scores and the opponent's answer.
pub fn contrast(game: &Game, worse: &Line, better: &Line, evaluator: &Evaluator) -> Vec<Reason> {
    let position = game.position();
    let pair = Pair { position, worse, better, rival: position.spell(better.pv[0], Marked) };
    let race = pair.enemy_centre().or_else(|| pair.own_centre()).or_else(|| pair.distance());
    let mut found: Vec<Reason> = [pair.missed_win(), pair.mass(), race].into_iter().flatten().collect();
    if found.is_empty() {
        found.extend(pair.worth(evaluator));
        found.push(pair.answer());
    }
    found
}

impl Pair<'_> {
    fn mover(&self) -> Side {
        self.position.side_to_move()
    }

    fn missed_win(&self) -> Option<Reason> {
        (self.better.score.is_win() && self.better.score != self.worse.score).then(|| {
            let sentence =
                format!("Misses {}, which {}.", self.rival, effect(self.position, self.better, self.mover()));
            // A slower win is a small matter.
            Reason::new(Kind::Ignores, self.better.pv[0].touched(), sentence).at_stake(if self.worse.score.is_win() {
                0
            } else {
                100
            })
        })
    }

    /// The mover's gain in mass after each ply that is not answered by a take.
    fn settled_gains(&self, line: &[Move]) -> Vec<Option<i32>> {
        let plies: Vec<_> = self.position.along(line).take(HORIZON + 1).collect();
        let gain = |(index, (before, mv)): (usize, &(Position, Move))| {
            let after = before.after(*mv);
            let is_settled =
                plies.get(index + 1).map_or(before.taken_by(*mv).is_empty() || !after.has_legal_move(), |(_, next)| {
                    after.taken_by(*next).is_empty()
                });
            is_settled.then(|| after.with_turn(self.mover()).lead() - self.position.lead())
        };
        plies.iter().enumerate().take(HORIZON).map(gain).collect()
    }

    /// Where the lines part in mass for good.
    fn mass(&self) -> Option<Reason> {
        let [worse, better] = [self.worse, self.better].map(|line| self.settled_gains(&line.pv));
        let both =
            worse.into_iter().zip(better).enumerate().filter_map(|(ply, (worse, better))| Some((ply, worse?, better?)));
        let both: Vec<_> = both.collect();
        let lasting = both.iter().rev().take_while(|(_, worse, better)| better - worse >= 2);
        let &(ply, worse, better) = lasting.last()?;
        let outcome = |gain: i32| match gain {
            0 => "wins nothing".to_owned(),
            1.. => format!("wins {gain} mass"),
            _ => format!("loses {} mass", -gain),
        };
        let [this, that] = [self.worse, self.better].map(|line| numbered(self.position, &line.pv[..=ply]));
        let sentence = format!("The line {this} {}, while {that} {}.", outcome(worse), outcome(better));
        Some(
            Reason::new(Kind::LosesMass, self.better.pv[0].touched(), sentence)
                .at_stake(2 + (better - worse) / (1 + ply as i32 / 2)),
        )
    }

    /// After how many of its moves a side that has no centre builds one in a line, and where.
    fn centre_in(&self, line: &Line, side: Side) -> Option<(u64, Bitboard)> {
        let built = |(ply, (before, mv)): (usize, (Position, Move))| {
            Some(centres(before.after(mv).board(), side))
                .filter(|cells| cells.any())
                .map(|cells| (ply as u64 / 2 + 1, cells))
        };
        let has_none = centres(self.position.board(), side).is_empty();
        self.position.along(&line.pv).take(HORIZON).enumerate().find_map(built).filter(|_| has_none)
    }

    /// A side's centre in one line, if the other is long enough to show that it comes later there.
    fn sooner_centre(&self, line: &Line, other: &Line, side: Side) -> Option<(u64, Bitboard)> {
        let later = self.centre_in(other, side).map_or(other.pv.len().min(HORIZON) as u64 / 2 + 1, |(moves, _)| moves);
        self.centre_in(line, side).filter(|&(moves, _)| moves < later)
    }

    fn enemy_centre(&self) -> Option<Reason> {
        let (moves, cells) = self.sooner_centre(self.worse, self.better, !self.mover())?;
        let sentence = format!(
            "Lets the opponent build a centre on {} in {}, which {} holds off.",
            listed(cells),
            counted(moves, "move"),
            self.rival
        );
        Some(Reason::new(Kind::AllowsCentre, cells, sentence).at_stake(1))
    }

    fn own_centre(&self) -> Option<Reason> {
        let (moves, cells) = self.sooner_centre(self.better, self.worse, self.mover())?;
        let when = if moves == 1 { "at once".into() } else { format!("in {}", counted(moves, "move")) };
        let sentence =
            format!("Falls behind in the race for a centre: {} builds one on {} {when}.", self.rival, listed(cells));
        Some(Reason::new(Kind::CedesSpace, cells, sentence).at_stake(4))
    }

    fn distance(&self) -> Option<Reason> {
        let [worse, better] =
            [self.worse, self.better].map(|line| moves_to_centre(&self.position.after(line.pv[0]), self.mover()));
        let (worse, better) = worse.zip(better).filter(|&(worse, better)| worse > better && better > 0)?;
        let sentence = format!(
            "Loses time in the race for a centre: yours is then {} away, and {better} after {}.",
            counted(worse as u64, "move"),
            self.rival
        );
        Some(Reason::new(Kind::CedesSpace, self.worse.pv[0].touched(), sentence).at_stake(3))
    }

    /// A tower that the evaluation values less where it has gone.
    fn worth(&self, evaluator: &Evaluator) -> Option<Reason> {
        let (mv, after) = (self.worse.pv[0], self.position.after(self.worse.pv[0]).with_turn(self.mover()));
        let worth = |position: &Position, cell| {
            let snapshot = Snapshot::new(position, evaluator);
            snapshot.score - snapshot.score_of(&position.with_tower(cell, None))
        };
        let (was, is) = (worth(self.position, mv.origin()), worth(&after, mv.target()));
        (mv.operation() == Operation::Move && is <= was - UNIT / 2).then(|| {
            let (tower, [was, is]) = (
                Names { position: self.position, you: self.mover() }.tower(mv.origin()),
                [was, is].map(|worth| score_text(Score::Cp(worth))),
            );
            let sentence = format!("Misplaces {tower}: it is worth {was} there, and {is} on {}.", mv.target());
            Reason::new(Kind::CedesSpace, [mv.origin(), mv.target()], sentence).at_stake(2)
        })
    }

    fn answer(&self) -> Reason {
        let scores =
            format!("{} against {} for {}", score_text(self.worse.score), score_text(self.better.score), self.rival);
        let after = self.position.after(self.worse.pv[0]);
        let sentence = match &self.worse.pv[1..] {
            [] => format!("Gets less out of the position: {scores}."),
            rest @ [reply, ..] => {
                let effect = effect(&after, &Line::new(Score::Cp(0), rest.to_vec()), self.mover());
                format!("Leaves the opponent time for {}, which {effect}: {scores}.", after.spell(*reply, Marked))
            }
        };
        Reason::new(Kind::CedesSpace, self.worse.pv[0].touched(), sentence).at_stake(2)
    }
}
