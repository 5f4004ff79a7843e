//! Replays the transcripts in `protocol/`, and the examples in its pages, each in a fresh process.

use std::path::Path;

use serde_json::Value;

use crate::client::Client;

#[test]
fn the_engine_says_what_the_reference_shows() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("protocol");
    let mut replayed = 0;
    for entry in folder.read_dir().unwrap().chain(folder.join("transcripts").read_dir().unwrap()) {
        let path = entry.unwrap().path();
        let text = || std::fs::read_to_string(&path).unwrap();
        let transcripts = match path.extension().and_then(|extension| extension.to_str()) {
            Some("txt") => vec![text()],
            Some("md") => {
                text().split("```transcript").skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
            }
            _ => Vec::new(),
        };
        for transcript in transcripts {
            replay(&transcript, &path);
            replayed += 1;
        }
    }
    assert!(replayed > 10);
}

fn replay(transcript: &str, path: &Path) {
    let mut client = Client::start();
    let mut lines = transcript.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
    while let Some(line) = lines.next() {
        let (sign, shown) = line.split_at(2);
        if sign == "> " {
            client.send(shown);
            continue;
        }
        // How many reports a search makes is no part of the protocol.
        let is_report = |line: &str| line.starts_with("info depth") && line.contains(" pv ");
        if is_report(shown) && lines.peek().is_some_and(|next| is_report(&next[2..])) {
            continue;
        }
        let mut said = client.line().unwrap();
        while is_report(&said) && !is_report(shown) {
            said = client.line().unwrap();
        }
        match sign {
            "< " => assert_eq!(said, shown, "{path:?}"),
            "~ " => assert!(has_the_form_of(&said, shown), "{path:?}:\n{said}\nis not like\n{shown}"),
            _ => panic!("{path:?}: {line}"),
        }
    }
    assert_eq!(client.finish(), [""; 0], "{path:?}");
}

fn has_the_form_of(said: &str, shown: &str) -> bool {
    let json =
        |line: &str| line.split_once(' ').and_then(|(word, rest)| Some((word.to_owned(), rest.parse::<Value>().ok()?)));
    match (json(said), json(shown)) {
        (Some(said), Some(shown)) => said.0 == shown.0 && has_the_type_of(&said.1, &shown.1),
        _ if shown.starts_with("info string ") => said.split(' ').take(3).eq(shown.split(' ').take(3)),
        _ => keywords(said) == keywords(shown),
    }
}

/// A line without its numbers and moves. A search that is cut short has no move to ponder on.
fn keywords(line: &str) -> Vec<&str> {
    let is_optional = |word: &str| word == "ponder" || word.contains(|c: char| c.is_ascii_digit());
    line.split(' ').filter(|word| !is_optional(word)).collect()
}

fn has_the_type_of(said: &Value, shown: &Value) -> bool {
    match (said, shown) {
        (Value::Object(said), Value::Object(shown)) => {
            // Which terms there are depends on the evaluation.
            let agrees = |(key, value): (&String, _)| key == "terms" || has_the_type_of(value, &shown[key]);
            said.keys().eq(shown.keys()) && said.iter().all(agrees)
        }
        (Value::Array(said), Value::Array(shown)) => {
            shown.is_empty() || said.iter().all(|item| shown.iter().any(|example| has_the_type_of(item, example)))
        }
        (Value::Null, _) | (_, Value::Null) => true,
        _ => std::mem::discriminant(said) == std::mem::discriminant(shown),
    }
}
