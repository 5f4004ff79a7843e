//! What an engine said of its move, as a comment: `+0.35/12 0.250s`.

use std::fmt;
use std::time::Duration;

/// A score from the point of view of the side that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    /// In hundredths of a unit of mass.
    Cp(i32),
    /// A win in this many moves; negative for a loss.
    Mate(i32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Note {
    pub score: Option<Eval>,
    pub depth: Option<u32>,
    pub time: Option<Duration>,
}

impl Eval {
    fn parse(text: &str) -> Option<Eval> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let sign = if text.starts_with('-') { -1 } else { 1 };
        if let Some(moves) = unsigned.strip_prefix('M') {
            return Some(Eval::Mate(sign * i32::from(moves.parse::<u16>().ok()?)));
        }
        let units = decimal(unsigned).filter(|_| unsigned.contains('.'))?;
        Some(Eval::Cp((f64::from(sign) * units * 100.0).round() as i32))
    }
}

impl Note {
    /// `None` unless the whole text is a note.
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
                    (note.score, note.depth) = (Some(Eval::parse(score)?), Some(depth.parse().ok()?))
                }
                None => note.score = Some(Eval::parse(word)?),
            },
            _ => return None,
        }
        Some(note)
    }
}

fn decimal(text: &str) -> Option<f64> {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then(|| text.parse().ok())?
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Eval::Cp(value) | Eval::Mate(value)) = *self;
        let (sign, size) = (["-", "", "+"][(value.signum() + 1) as usize], value.unsigned_abs());
        match self {
            Eval::Cp(_) => write!(f, "{sign}{}.{:02}", size / 100, size % 100),
            Eval::Mate(_) => write!(f, "{sign}M{size}"),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.score, self.depth) {
            (Some(score), Some(depth)) => write!(f, "{score}/{depth}")?,
            (Some(score), None) => write!(f, "{score}")?,
            (None, Some(depth)) => write!(f, "?/{depth}")?,
            (None, None) => {}
        }
        let gap = if self.score.is_some() || self.depth.is_some() { " " } else { "" };
        self.time.map_or(Ok(()), |time| write!(f, "{gap}{}.{:03}s", time.as_secs(), time.subsec_millis()))
    }
}
