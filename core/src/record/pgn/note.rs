//! What an engine said of its move, as a comment: `+0.35/12 0.250s`.

use std::fmt;
use std::time::Duration;

use crate::rules::Side;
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

    /// The note in a comment, and the rest of the comment. Its words are parted by single spaces.
    pub(super) fn split(comment: &str, mover: Side) -> Option<(Note, String)> {
        if let Some(note) = Note::of_fields(comment, mover) {
            return Some((note, comment.into()));
        }
        let text = after_commands(comment);
        // Arena puts the expected line first, in round brackets.
        let text = text.strip_prefix('(').and_then(|line| line.split_once(") ")).map_or(text, |(_, after)| after);
        let (note, after) = Note::at_the_start_of(text)?;
        let before = &comment[..comment.len() - text.len()];
        Some((note, [before, after.trim_start_matches([',', ';', ' '])].concat().trim_end().into()))
    }

    /// Reads `SCORE/DEPTH TIME`, any part of which may be missing. People also write numbers and times, so
    /// the less there is of a note, the more closely it must be spelled as programs do.
    fn at_the_start_of(text: &str) -> Option<(Note, &str)> {
        let (first, after_first) = split_word(text);
        let (second, after_second) = split_word(after_first.trim_start_matches([',', ' ']));
        let is_the_end = |rest: &str| rest.is_empty() || rest.starts_with([',', ';']) || rest.starts_with(" [%");
        let stated_time = time_with_unit(second);
        let Some((score, depth)) = first.split_once('/') else {
            let score = read_score(first);
            let (note, rest) = match (score, stated_time) {
                (Some(_), Some(_)) => (Note::new(score, None, stated_time), after_second),
                (Some(_), None) => (Note::new(score, None, None), after_first),
                (None, _) => (Note::new(None, None, Some(time_with_unit(first)?)), after_first),
            };
            let is_sure = (note.score.is_some() && note.time.is_some()) || note.to_string() == first;
            return (is_sure && is_the_end(rest)).then_some((note, rest));
        };
        let is_signed = score.starts_with(['+', '-']);
        let score = match score {
            "?" => None,
            // c-chess-cli counts hundredths and milliseconds.
            _ if second.ends_with("ms") && score.parse::<i16>().is_ok() => Some(Score::Cp(score.parse().ok()?)),
            _ => Some(read_score(score)?),
        };
        // XBoard and Arena give seconds without a unit. A number with more after it may count anything.
        let time = stated_time.or_else(|| seconds(second).filter(|_| is_the_end(after_second)));
        let rest = if time.is_some() { after_second } else { after_first };
        let note = Note::new(score, Some(depth.parse().ok()?), time);
        (is_signed || time.is_some() || is_the_end(rest)).then_some((note, rest))
    }

    /// Reads TCEC's `d=12, mt=250, wv=0.35`, whose score is White's and whose time is in milliseconds.
    fn of_fields(comment: &str, mover: Side) -> Option<Note> {
        let field = |key: &str| comment.split([',', ' ']).find_map(|field| field.strip_prefix(key));
        let score = match read_score(field("wv=")?)? {
            Score::Cp(score) => Score::Cp(score * mover.sign()),
            Score::Mate(moves) => Score::Mate(moves * mover.sign()),
        };
        let time = field("mt=").and_then(|time| time.parse().map(Duration::from_millis).ok().or_else(|| seconds(time)));
        Some(Note::new(Some(score), Some(field("d=")?.parse().ok()?), time))
    }
}

/// A comment without the commands, such as `[%clk 0:10:00]`, that it begins with.
pub(super) fn after_commands(mut comment: &str) -> &str {
    while let Some((_, rest)) = comment.strip_prefix("[%").and_then(|command| command.split_once(']')) {
        comment = rest.trim_start();
    }
    comment
}

/// The first word without a comma or a semicolon at its end, and all that follows.
fn split_word(text: &str) -> (&str, &str) {
    let word = text.split(' ').next().unwrap_or_default().trim_end_matches([',', ';']);
    text.split_at(word.len())
}

/// Reads `+0.35`, `-0,35`, `+M3`, `-#3` or `#-3`.
fn read_score(text: &str) -> Option<Score> {
    const MOST_UNITS: f64 = 1e6;
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let sign = if text.starts_with('-') { -1 } else { 1 };
    if let Some(moves) = unsigned.strip_prefix(['M', '#']) {
        return Some(Score::Mate(sign * i32::from(moves.parse::<i16>().ok()?)));
    }
    let units = decimal(unsigned).filter(|&units| unsigned.contains(['.', ',']) && units <= MOST_UNITS)?;
    Some(Score::Cp((f64::from(sign) * units * 100.0).round() as i32))
}

/// Reads `0.250s` or `250ms`.
fn time_with_unit(text: &str) -> Option<Duration> {
    text.strip_suffix("ms").map_or_else(|| seconds(text.strip_suffix('s')?), |count| Some(seconds(count)? / 1000))
}

/// Reads `4`, `2.5`, `1:02` or `0:01:02`, to the millisecond.
fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.splitn(3, ':').try_fold(0.0, |larger, part| Some(larger * 60.0 + decimal(part)?))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

fn decimal(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'.' | b','));
    is_plain.then(|| text.replace(',', ".").parse().ok())?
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_are_read_as_each_program_writes_them() {
        for (comment, note, rest) in [
            ("+0.35/12 0.25s, White wins by adjudication", "+0.35/12 0.250s", "White wins by adjudication"),
            ("-M4/12 0.081s Book exit", "-M4/12 0.081s", "Book exit"),
            ("+0.35/12, 0.250s, n=5000, sd=14", "+0.35/12 0.250s", "n=5000, sd=14"),
            ("0.00/1 0s", "0.00/1 0.000s", ""),
            ("+0.35/12 4", "+0.35/12 4.000s", ""),
            ("-1.20/9 1:02", "-1.20/9 62.000s", ""),
            ("+0.18/18 2100 591321", "+0.18/18", "2100 591321"),
            ("(Rc3-c4 Rb6-b5) +0,35/12 0:00:03", "+0.35/12 3.000s", "(Rc3-c4 Rb6-b5)"),
            ("#-3/20 1", "-M3/20 1.000s", ""),
            ("-35/12 250ms", "-0.35/12 0.250s", ""),
            ("+0.35/12 0.250s [%clk 0:10:00] fine", "+0.35/12 0.250s", "[%clk 0:10:00] fine"),
            ("[%clk 0:10:00] +0.35/12", "+0.35/12", "[%clk 0:10:00]"),
            ("+0.35/12 3 moves later it was lost", "+0.35/12", "3 moves later it was lost"),
            ("d=12, sd=20, mt=250, wv=0.35,", "-0.35/12 0.250s", "d=12, sd=20, mt=250, wv=0.35,"),
            ("+0.35, quiet", "+0.35", "quiet"),
            ("?/7", "?/7", ""),
        ] {
            let read = Note::split(comment, Side::Black).map(|(note, rest)| (note.to_string(), rest));
            assert_eq!(read, Some((note.into(), rest.into())), "{comment}");
        }
    }

    #[test]
    fn what_people_write_is_no_note() {
        for comment in
            ["1.50", "30s", "1/2", "1.5/2 points so far", "+0.35 is too much", "#3", "3:00", "(see) 12/13", "s"]
        {
            assert_eq!(Note::split(comment, Side::White), None, "{comment}");
        }
    }
}
