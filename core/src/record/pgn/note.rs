//! What an engine said of its move, as a comment: `+0.35/12 0.250s`.

use std::fmt;
use std::time::Duration;

use crate::score::Score;

/// What an engine said of its move. It displays as the text of its comment, such as `+0.35/12 0.250s`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The score for the side that made the move.
    pub score: Option<Score>,
    /// The depth of the search, in plies.
    pub depth: Option<u32>,
    /// The time that the move took.
    pub time: Option<Duration>,
}

impl Note {
    /// A note of whichever parts are known.
    pub fn new(score: Option<Score>, depth: Option<u32>, time: Option<Duration>) -> Note {
        Note { score, depth, time }
    }

    /// `None` unless the whole text is a note. People also write a lone number or time, so one of those
    /// counts only if it is spelled as we would.
    pub(super) fn parse(text: &str) -> Option<Note> {
        let mut words: Vec<&str> = text.split_whitespace().take(3).collect();
        let mut note = Note::default();
        if let Some(seconds) = words.last()?.strip_suffix('s') {
            note.time = Some(Duration::from_millis((decimal(seconds)? * 1000.0).round() as u64));
            words.pop();
        }
        match words[..] {
            [] => {}
            [word] => match word.split_once('/') {
                Some(("?", depth)) => note.depth = Some(depth.parse().ok()?),
                Some((score, depth)) => {
                    (note.score, note.depth) = (Some(read_score(score)?), Some(depth.parse().ok()?))
                }
                None => note.score = Some(read_score(word)?),
            },
            _ => return None,
        }
        (text.contains([' ', '/']) || note.to_string() == text).then_some(note)
    }
}

fn read_score(text: &str) -> Option<Score> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let sign = if text.starts_with('-') { -1 } else { 1 };
    if let Some(moves) = unsigned.strip_prefix('M') {
        return Some(Score::Mate(sign * i32::from(moves.parse::<u16>().ok()?)));
    }
    let units = decimal(unsigned).filter(|_| unsigned.contains('.'))?;
    Some(Score::Cp((f64::from(sign) * units * 100.0).round() as i32))
}

fn decimal(text: &str) -> Option<f64> {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then(|| text.parse().ok())?
}

fn score_text(score: Score) -> String {
    let (Score::Cp(value) | Score::Mate(value)) = score;
    let (sign, size) = (["-", "", "+"][(value.signum() + 1) as usize], value.unsigned_abs());
    match score {
        Score::Cp(_) => format!("{sign}{}.{:02}", size / 100, size % 100),
        Score::Mate(_) => format!("{sign}M{size}"),
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.score.map(score_text), self.depth) {
            (Some(score), Some(depth)) => write!(f, "{score}/{depth}")?,
            (Some(score), None) => write!(f, "{score}")?,
            (None, Some(depth)) => write!(f, "?/{depth}")?,
            (None, None) => {}
        }
        let gap = if self.score.is_some() || self.depth.is_some() { " " } else { "" };
        self.time.map_or(Ok(()), |time| write!(f, "{gap}{}.{:03}s", time.as_secs(), time.subsec_millis()))
    }
}
