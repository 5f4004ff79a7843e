//! A finished game, and why it ended.

use std::fmt;

use dualchess_core::record::pgn::{GameResult, Note, Record};
use dualchess_core::rules::{Game, Outcome, Side};

/// The comment on the last move of the opening.
pub(crate) const END_OF_BOOK: &str = "book";
/// The tag that says more than `Termination` may.
const DETAILS: &str = "TerminationDetails";

/// How many of a recorded game's plies are its opening's. Some programs mark each of them, and some write `(Book)`.
pub(crate) fn book_plies(record: &Record) -> usize {
    let is_mark = |comment: &String| comment.trim_matches(['(', ')']).eq_ignore_ascii_case(END_OF_BOOK);
    record.line.nodes.iter().rposition(|node| node.comments.iter().any(is_mark)).map_or(0, |last| last + 1)
}

/// Whether a game's result came from the clock, a fault or some other mishap, and so says nothing of
/// its positions. Programs and sites word this in many ways, in the tag or in the last comment.
pub(crate) fn was_decided_off_the_board(record: &Record) -> bool {
    const IN_THE_TAG: [&str; 6] = ["abandon", "disconnect", "forfeit", "death", "emergency", "unterminated"];
    const ANYWHERE: [&str; 8] = [
        "loses on time",
        "lost on time",
        "wins on time",
        "won on time",
        "out of time",
        "forfeits on time",
        "disconnects",
        "an illegal move",
    ];
    let tag = record.tags.get("Termination").unwrap_or_default().to_lowercase();
    let comment = last_comment(record).to_lowercase();
    let says_so = FaultKind::of(record).is_some()
        || IN_THE_TAG.iter().any(|word| tag.contains(word))
        || ANYWHERE.iter().any(|words| tag.contains(words) || comment.contains(words));
    says_so && record.game().outcome().is_none()
}

/// In a match's game, this says why it ended.
pub(crate) fn last_comment(record: &Record) -> &str {
    let line = &record.line;
    line.nodes.last().map_or(&line.comments, |node| &node.comments).last().map_or("", String::as_str)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    Time,
    IllegalMove,
    Crash,
    Hang,
    Flood,
}

impl FaultKind {
    pub(crate) const ALL: [FaultKind; 5] =
        [FaultKind::Time, FaultKind::IllegalMove, FaultKind::Crash, FaultKind::Hang, FaultKind::Flood];

    /// The value of the `Termination` tag, one of those that the PGN standard has.
    fn termination(self) -> &'static str {
        ["time forfeit", "rules infraction", "abandoned", "abandoned", "rules infraction"][self as usize]
    }

    /// Our own name for it, which JSON gives, and `TerminationDetails` where it says more than the standard's.
    pub(crate) fn name(self) -> &'static str {
        ["time forfeit", "illegal move", "abandoned", "stalled connection", "rules infraction"][self as usize]
    }

    /// The fault by which a recorded game was lost. Older files, and fastchess's, name it in `Termination`.
    pub(crate) fn of(record: &Record) -> Option<FaultKind> {
        let mut values = [DETAILS, "Termination"].into_iter().filter_map(|tag| record.tags.get(tag));
        values.find_map(|value| FaultKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(value.trim())))
    }

    pub(crate) fn because(self, detail: impl fmt::Display) -> Fault {
        Fault { kind: self, detail: detail.to_string() }
    }
}

/// What a player did that loses it the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    pub(crate) detail: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let deeds = ["loses on time", "plays an illegal move", "crashes", "hangs", "floods its output"];
        write!(f, "{}: {}", deeds[self.kind as usize], self.detail)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Rules(Outcome),
    Tablebase(GameResult),
    Resigned(Side),
    LevelScores,
    MoveLimit,
    Forfeit(Side, Fault),
}

impl Ending {
    pub(crate) fn result(&self) -> GameResult {
        match *self {
            Ending::Rules(outcome) => outcome.into(),
            Ending::Tablebase(result) => result,
            Ending::Resigned(loser) | Ending::Forfeit(loser, _) => GameResult::Win(!loser),
            Ending::LevelScores | Ending::MoveLimit => GameResult::Draw,
        }
    }

    fn termination(&self) -> &'static str {
        match self {
            Ending::Rules(_) => "normal",
            Ending::Tablebase(_) | Ending::Resigned(_) | Ending::LevelScores | Ending::MoveLimit => "adjudication",
            Ending::Forfeit(_, fault) => fault.kind.termination(),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Rules(outcome) => outcome.fmt(f),
            Ending::Tablebase(result) => match result.winner() {
                Some(winner) => write!(f, "{winner} wins by adjudication: the tablebase"),
                None => f.write_str("Draw by adjudication: the tablebase"),
            },
            Ending::Resigned(loser) => write!(f, "{} wins by adjudication: {loser} resigns", !*loser),
            Ending::LevelScores => f.write_str("Draw by adjudication: the scores are level"),
            Ending::MoveLimit => f.write_str("Draw by adjudication: the move limit"),
            Ending::Forfeit(loser, fault) => write!(f, "{loser} {fault}"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Played {
    /// The opening's moves, then the players'.
    pub(crate) game: Game,
    /// One for each move after the opening; `None` for a move made at random.
    pub(crate) notes: Vec<Option<Note>>,
    pub(crate) ending: Ending,
}

impl Played {
    pub(crate) fn result(&self) -> GameResult {
        self.ending.result()
    }

    /// How many of the game's moves are the opening's.
    pub(crate) fn opening_plies(&self) -> usize {
        self.game.moves().len() - self.notes.len()
    }

    /// The game with its notes and its ending; the caller adds the players' names.
    pub(crate) fn record(&self) -> Record {
        let mut record = Record::from_game(&self.game);
        record.result = Some(self.result());
        let (opening, played) = record.line.nodes.split_at_mut(self.opening_plies());
        if let Some(last) = opening.last_mut() {
            last.comments.push(END_OF_BOOK.into());
        }
        for (node, note) in played.iter_mut().zip(&self.notes) {
            node.note = *note;
            node.comments.extend(note.is_none().then(|| "random".into()));
        }
        record.line.comment(self.ending.to_string());
        record.tags.set("PlyCount", self.game.moves().len());
        record.tags.set("Termination", self.ending.termination());
        if let Ending::Forfeit(_, Fault { kind, .. }) = self.ending
            && kind.name() != kind.termination()
        {
            record.tags.set(DETAILS, kind.name());
        }
        record
    }
}
