//! A finished game with what the search thought along the way.

use std::hash::{DefaultHasher, Hash, Hasher};

use dualchess_core::record::pgn::{GameResult, Note, Record};
use dualchess_core::rules::{Game, Move, Position, Side, Spelling};
use dualchess_core::search::Score;

use crate::arena::openings::rng_for;
use crate::arena::played::{END_OF_BOOK, book_plies};

/// How the comment on a random move begins.
const RANDOM: &str = "random";

/// A finished game. All its moves are legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedGame {
    /// The seed of its run.
    pub seed: u64,
    /// Its number in the run, from 0.
    pub number: u64,
    pub start: Position,
    pub plies: Vec<Ply>,
    /// `None` for a draw.
    pub winner: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ply {
    pub played: Move,
    /// `None` where there was no search, as in a random opening.
    pub best: Option<Move>,
    /// The search's score, for the side that moved.
    pub score: Option<Score>,
    pub depth: u32,
}

/// One position to learn from. Score and result are the side to move's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub position: Position,
    /// Missing only in games read from PGN.
    pub score: Option<Score>,
    pub best: Move,
    /// 1 for a win, 0.5 for a draw and 0 for a loss.
    pub result: f32,
}

impl PlayedGame {
    /// Each ply with the position in which it was played.
    pub fn replay(&self) -> impl Iterator<Item = (Position, &Ply)> {
        let step = |position: &mut Position, ply: &Ply| std::mem::replace(position, position.after(ply.played));
        self.plies.iter().scan(self.start, move |position, ply| Some((step(position, ply), ply)))
    }

    /// The positions that were searched.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.replay().filter_map(|(position, ply)| {
            let result = self.winner.map_or(0.5, |winner| f32::from(winner == position.side_to_move()));
            Some(Sample { position, score: ply.score, best: ply.best?, result })
        })
    }

    /// The expected result of each of [`PlayedGame::samples`], by TD(λ): a position's own score, blended with
    /// a `lookahead` of what the next position is expected to give. A random move cuts that chain.
    pub fn targets(&self, result_weight: f32, lookahead: f32, scale: f32) -> Vec<f32> {
        let (mut samples, mut targets, mut next) = (self.samples().collect::<Vec<_>>(), Vec::new(), None);
        for ply in self.plies.iter().rev() {
            next = ply.best.and_then(|best| {
                let own = samples.pop()?.target(result_weight, scale);
                let later = next.filter(|_| best == ply.played).map_or(own, |next: f32| 1.0 - next);
                Some(own + lookahead * (later - own))
            });
            targets.extend(next);
        }
        targets.reverse();
        targets
    }

    /// A hash of its rules, its start, its moves and its result: the same for every copy, as data or as PGN.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.start.variant(), self.start.hash(), self.winner.map(Side::index)).hash(&mut hasher);
        self.plies.iter().for_each(|ply| hasher.write_u64(ply.played.bits()));
        hasher.finish()
    }

    pub fn sample_count(&self) -> usize {
        self.plies.iter().filter(|ply| ply.best.is_some()).count()
    }

    /// Whether it is among the `share` of games that are kept out of training. The positions of a
    /// game share its result, so data is split by game.
    pub fn is_held_out(&self, share: f64) -> bool {
        // Inverted, so that this draw is independent of the game's first random move.
        rng_for(!self.seed, self.number).f64() < share
    }

    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        self.plies.iter().for_each(|ply| game.push(ply.played));
        game
    }

    /// The `Event` tag of a run's games.
    pub(super) fn event(seed: u64) -> String {
        format!("Self-play, seed {seed}")
    }

    pub fn to_record(&self) -> Record {
        let game = self.game();
        let mut record = Record::from_game(&game);
        record.result = Some(self.winner.map_or(GameResult::Draw, GameResult::Win));
        record.tags.set("Event", PlayedGame::event(self.seed));
        record.tags.set("Round", self.number.saturating_add(1));
        record.tags.set("White", "dualchess");
        record.tags.set("Black", "dualchess");
        record.tags.set("Termination", if game.outcome().is_some() { "normal" } else { "adjudication" });
        let opening = self.plies.iter().take_while(|ply| ply.best.is_none()).count();
        for (count, (node, (position, ply))) in (1..).zip(record.line.nodes.iter_mut().zip(self.replay())) {
            node.note = ply.score.map(|_| ply.note());
            node.comments.extend((count == opening).then(|| END_OF_BOOK.into()));
            if let Some(best) = ply.best.filter(|&best| best != ply.played) {
                node.comments.push(format!("{RANDOM} instead of {}", position.spell(best, Spelling::Marked)));
            }
        }
        record
    }

    /// A game from PGN, whose moves stand for the best ones; `None` if it has no result.
    pub fn from_record(record: &Record, number: u64) -> Option<PlayedGame> {
        let winner = record.result?.winner();
        let (nodes, opening) = (&record.line.nodes, book_plies(record));
        let plies = nodes.iter().enumerate().map(|(index, node)| {
            let score = node.note.as_ref().and_then(|note| note.score);
            let was_chosen = index >= opening && !node.comments.iter().any(|comment| comment.starts_with(RANDOM));
            let depth = node.note.as_ref().and_then(|note| note.depth).unwrap_or(0);
            Ply { played: node.mv, best: was_chosen.then_some(node.mv), score, depth }
        });
        Some(PlayedGame { seed: 0, number, start: record.start, plies: plies.collect(), winner })
    }
}

impl Ply {
    pub(super) fn note(&self) -> Note {
        Note::new(self.score, Some(self.depth), None)
    }
}

impl Sample {
    /// Whether a static score can be expected to hold: the best move takes nothing, and no end is in sight.
    pub fn is_quiet(&self) -> bool {
        self.position.taken_by(self.best).is_empty() && !matches!(self.score, Some(Score::Mate(_)))
    }

    /// The expected result to learn: the game's own, with weight `result_weight`, and the logistic
    /// function of the search's score over `scale`.
    pub fn target(&self, result_weight: f32, scale: f32) -> f32 {
        let expected = match self.score {
            None => self.result,
            Some(Score::Cp(value)) => 1.0 / (1.0 + (-(value as f32) / scale).exp()),
            Some(Score::Mate(moves)) => f32::from(moves > 0),
        };
        result_weight * self.result + (1.0 - result_weight) * expected
    }
}
