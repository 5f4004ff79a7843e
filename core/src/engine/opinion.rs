//! The one opinion of a position, and the memory in which a search leaves it for later questions.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::doubts::Doubts;
use super::{Personality, Setup};
use crate::plan::{Forecast, NullMoveThreat, Preferences, Prospect, Pursuit};
use crate::rules::{Game, Move};
use crate::search::{Limits, Line, Report, SharedTable};

/// Enough for both sides' last plans, and for a few steps back and forth on a board.
const REMEMBERED: usize = 8;

/// A move's line, and the depth to which it was searched.
#[derive(Clone, Debug)]
pub(super) struct Searched {
    pub line: Line,
    pub depth: u32,
}

/// What is known of one position, under one set of options. All advice is a view of it.
#[derive(Clone)]
pub(super) struct Opinion {
    game: Game,
    options: (u64, u64, Personality),
    /// The search that it began with.
    pub report: Option<Arc<Report>>,
    /// Whether that search's scores are the engine's own, and whether it also looked at all moves.
    pub is_sound: bool,
    pub is_whole: bool,
    /// Whether it was made only because a question needed one.
    pub is_own: bool,
    pub table: Option<SharedTable>,
    /// The moves that have been searched, the best first.
    moves: Vec<Searched>,
    /// Whether the first of them is the best of all.
    knows_best: bool,
    /// The move that a style plays, which need not be the best.
    pub choice: Option<Move>,
    pub pursuit: Option<Pursuit>,
    pub conclusions: Conclusions,
}

/// What has been searched for on the strength of the best line, and falls with it.
#[derive(Clone, Default)]
pub(super) struct Conclusions {
    pub threats: Option<Vec<NullMoveThreat>>,
    pub answers: Option<Vec<Line>>,
    /// What each move that was asked about threatens.
    pub threats_made: Vec<(Move, Vec<NullMoveThreat>)>,
    /// What the opponent threatens after a move and the reply to it.
    pub threats_allowed: Vec<([Move; 2], Vec<NullMoveThreat>)>,
    pub prospects: Option<[Prospect; 4]>,
    pub doubts: Doubts,
}

impl Opinion {
    /// One that knows nothing yet.
    pub fn new(setup: &Setup) -> Opinion {
        Opinion {
            game: setup.game().clone(),
            options: setup.options_key(),
            report: None,
            is_sound: false,
            is_whole: false,
            is_own: false,
            table: None,
            moves: Vec::new(),
            knows_best: false,
            choice: None,
            pursuit: None,
            conclusions: Conclusions::default(),
        }
    }

    /// What a search within `limits` has found. A weak level's scores and table are no part of it.
    pub fn of_search(setup: &Setup, report: &Report, limits: &Limits, table: SharedTable) -> Opinion {
        let personality = setup.options().personality;
        let is_sound = personality.is_full_strength() && !personality.preferences.planner_only && !limits.balance;
        let is_whole = is_sound && limits.search_moves.is_none() && limits.excluded_moves.is_empty();
        let mut opinion = Opinion {
            report: Some(report.clone().into()),
            is_sound,
            is_whole,
            table: is_sound.then_some(table),
            pursuit: setup.memory.pursuit(setup),
            ..Opinion::new(setup)
        };
        if is_sound {
            opinion.adopt(report, is_whole);
        }
        opinion
    }

    /// Takes over the lines of a search, which `is_whole` if it looked at all moves.
    pub fn adopt(&mut self, report: &Report, is_whole: bool) {
        let is_new = |line: &&Line| self.find(line.pv[0]).is_none();
        let searched = |line: &Line| Searched { line: line.clone(), depth: report.depth };
        let new: Vec<Searched> = report.lines.iter().filter(is_new).map(searched).collect();
        self.moves.extend(new);
        self.moves.sort_by_key(|searched| -searched.line.score.value());
        if is_whole {
            self.knows_best = true;
            self.choice = report.best_move().filter(|_| self.options.2.preferences != Preferences::default());
        }
    }

    /// Notes a move's line. If it is now the best, all that rested on the former best is dropped.
    pub fn record(&mut self, searched: Searched) {
        let before = self.best().map(|best| best.line.clone());
        match self.moves.iter_mut().find(|known| known.line.pv[0] == searched.line.pv[0]) {
            Some(known) => *known = searched,
            None => self.moves.push(searched),
        }
        self.moves.sort_by_key(|searched| -searched.line.score.value());
        if self.best().map(|best| &best.line) != before.as_ref() {
            self.conclusions = Conclusions::default();
        }
    }

    pub fn knows_best(&self) -> bool {
        self.knows_best
    }

    pub fn moves(&self) -> &[Searched] {
        &self.moves
    }

    pub fn best(&self) -> Option<&Searched> {
        self.moves.first()
    }

    pub fn find(&self, mv: Move) -> Option<&Searched> {
        self.moves.iter().find(|searched| searched.line.pv[0] == mv)
    }

    pub fn threats_made(&self, mv: Move) -> Option<&[NullMoveThreat]> {
        self.conclusions.threats_made.iter().find(|(known, _)| *known == mv).map(|(_, threats)| &threats[..])
    }

    fn is_about(&self, other: &Opinion) -> bool {
        self.options == other.options && self.game == other.game
    }
}

/// The latest opinions, oldest first. Its clones share them, and none is locked while anybody searches.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Vec<Opinion>>>);

impl Memory {
    fn opinions(&self) -> MutexGuard<'_, Vec<Opinion>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The opinion of a setup's position, which may know nothing yet.
    pub(super) fn recall(&self, setup: &Setup) -> Opinion {
        let blank = Opinion::new(setup);
        self.opinions().iter().find(|known| known.is_about(&blank)).cloned().unwrap_or(blank)
    }

    /// Keeps a new search's opinion in place of any other of its position.
    pub(super) fn keep(&self, opinion: Opinion) {
        put(&mut self.opinions(), opinion);
    }

    /// Keeps an opinion that questions have deepened, unless a search has reported since it was recalled.
    pub(super) fn deepen(&self, opinion: Opinion) {
        let mut opinions = self.opinions();
        let began_with = |opinion: &Opinion| opinion.report.as_ref().map(Arc::as_ptr);
        let is_newer = |known: &Opinion| known.report.is_some() && began_with(known) != began_with(&opinion);
        if !opinions.iter().any(|known| known.is_about(&opinion) && is_newer(known)) {
            put(&mut opinions, opinion);
        }
    }

    /// Drops the opinions that rest on a table which is about to be cleared.
    pub(super) fn release(&self, table: SharedTable) {
        self.opinions().retain(|known| known.table.as_ref() != Some(&table));
    }

    /// What is left of the plan of the side's last search, one move ago, unless the move that it made achieved the goal.
    pub(super) fn pursuit(&self, setup: &Setup) -> Option<Pursuit> {
        let (game, opinions) = (setup.game(), self.opinions());
        let [moves @ .., own, reply] = game.moves() else { return None };
        let is_before = |known: &&Opinion| known.game.moves() == moves && known.game.start() == game.start();
        let known =
            opinions.iter().filter(|known| !known.is_own && known.options == setup.options_key()).find(is_before)?;
        let (position, best) = (known.game.position(), known.report.as_ref()?.lines.first()?);
        let Forecast { goal, line, .. } = Forecast::of_best_line(position, best, known.pursuit.as_ref())?;
        let step = line.get(2).copied().filter(|&step| line[0] == *own && game.position().is_legal(step));
        let rest = line.strip_prefix(&[*own, *reply]).unwrap_or_default().to_vec();
        goal.site(position, *own).is_empty().then_some(Pursuit { goal, step, rest, score: best.score })
    }
}

fn put(opinions: &mut Vec<Opinion>, opinion: Opinion) {
    opinions.retain(|known| !known.is_about(&opinion));
    if opinions.len() == REMEMBERED {
        opinions.remove(0);
    }
    opinions.push(opinion);
}
