//! Comparing PGN that was laid out by different versions.

/// Each game's tags in order of name, then its words without Black's move numbers.
pub fn without_layout(text: &str) -> Vec<Vec<&str>> {
    let (mut games, mut lines) = (Vec::new(), text.lines().peekable());
    while lines.peek().is_some() {
        let mut game: Vec<_> = std::iter::from_fn(|| lines.next_if(|line| line.starts_with('['))).collect();
        game.sort_unstable();
        let words = std::iter::from_fn(|| lines.next_if(|line| !line.starts_with('['))).flat_map(str::split_whitespace);
        game.extend(words.filter(|word| !word.ends_with("...")));
        games.push(game);
    }
    games
}
