//! A file that is not UTF-8, shown in the usual encodings so that a person can choose one.

use std::io::Cursor;

use dualchess_core::record::text::{Encoding, Line, Lines};
use serde_json::{Value, json};

/// Each label, and what it is used for.
const OFFERED: [(&str, &str); 20] = [
    ("utf-8", "without what does not fit"),
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("iso-8859-2", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("koi8-r", "Cyrillic"),
    ("ibm866", "Cyrillic, from DOS"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("windows-1257", "Baltic"),
    ("windows-1258", "Vietnamese"),
    ("windows-874", "Thai"),
    ("macintosh", "Western European, from a Mac"),
    ("gb18030", "Simplified Chinese"),
    ("big5", "Traditional Chinese"),
    ("shift_jis", "Japanese"),
    ("euc-jp", "Japanese"),
    ("euc-kr", "Korean"),
];

/// How many lines are shown of those that are not UTF-8, and of those that are but are not ASCII.
const LINES_OF_EACH_KIND: usize = 3;
const SHOWN_CHARACTERS: usize = 70;
/// How many of them may come before the first that is not ASCII.
const LEAD_IN: usize = 25;

/// The question to ask about a file; `None` if it is all UTF-8, or if its byte order mark leaves no choice.
pub(super) fn question(bytes: &[u8]) -> Option<Value> {
    if Encoding::of_mark(bytes).is_some() || str::from_utf8(bytes).is_ok() {
        return None;
    }
    let telling = lines(bytes, Encoding::default()).filter(|line| !line.text.is_ascii());
    let (misfits, sound): (Vec<Line>, Vec<Line>) = telling.partition(|line| line.misfit.is_some());
    let first = misfits.first()?.number;
    // The sound lines show what another encoding would do to a file that has only a stray byte.
    let numbers = [misfits, sound].into_iter().flat_map(|kind| kind.into_iter().take(LINES_OF_EACH_KIND));
    let numbers: Vec<usize> = numbers.map(|line| line.number).collect();
    let offer = |(label, usage): (&str, &str)| {
        let encoding: Encoding = label.parse().expect("the labels are known");
        let shown = lines(bytes, encoding).filter(|line| numbers.contains(&line.number)).take(numbers.len());
        let preview: Vec<String> = shown.map(|line| telling_part(&line.text)).collect();
        json!({ "label": label, "name": format!("{encoding}, {usage}"), "preview": preview })
    };
    Some(json!({ "line": first, "encodings": OFFERED.map(offer) }))
}

fn lines(bytes: &[u8], encoding: Encoding) -> impl Iterator<Item = Line> {
    let mut lines = Lines::decoding("", Cursor::new(bytes.to_vec()), encoding);
    std::iter::from_fn(move || lines.next_lossy()?.ok())
}

fn telling_part(text: &str) -> String {
    let start = text.chars().position(|c| !c.is_ascii()).unwrap_or(0).saturating_sub(LEAD_IN);
    text.chars().skip(start).take(SHOWN_CHARACTERS).collect()
}
