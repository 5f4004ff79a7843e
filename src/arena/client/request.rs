//! The commands that are sent to an engine.

use std::fmt::Write;

use anyhow::{Result, bail};
use dualchess_core::rules::{Game, Position, Side, Spelling, Variant, excerpt};

use super::Spec;
use crate::arena::clock::Clock;

const ANY_VARIANT: &str = "Rules";
const NAMED_VARIANT: &str = "UCI_Variant";

/// The names of the options that an engine has declared.
#[derive(Default)]
pub(crate) struct Options(Vec<String>);

/// In a shell, `MoveOverhead` is easier to type than `Move Overhead`.
fn plain(name: &str) -> String {
    name.replace([' ', '_'], "").to_lowercase()
}

impl Options {
    pub(crate) fn declare(&mut self, name: String) {
        self.0.push(name);
    }

    fn find(&self, name: &str) -> Option<&str> {
        let name = plain(name);
        self.0.iter().map(String::as_str).find(|declared| plain(declared) == name)
    }

    /// A match with a misspelt option would measure nothing, so an undeclared one is an error.
    pub(crate) fn command(&self, name: &str, value: &str) -> Result<String> {
        if [ANY_VARIANT, NAMED_VARIANT].map(plain).contains(&plain(name)) {
            bail!("the referee must know the rules too: give --variant instead of the option {name}");
        }
        if value.contains(['\n', '\r']) {
            bail!("the value of the option {} has a line break", excerpt(name));
        }
        let Some(declared) = self.find(name) else {
            let nearest = self.0.iter().min_by_key(|known| strsim::levenshtein(&plain(known), &plain(&excerpt(name))));
            let hint = nearest.map(|nearest| format!(" (did you mean {}?)", excerpt(nearest)));
            bail!("it has no option '{}'{}", excerpt(name), hint.unwrap_or_default());
        };
        Ok(set_option(declared, value))
    }

    pub(crate) fn variant_command(&self, variant: Variant) -> Result<String> {
        let text = variant.to_string();
        let is_named = Variant::built_in(&text).is_some();
        match self.find(ANY_VARIANT).or(self.find(NAMED_VARIANT).filter(|_| is_named)) {
            Some(option) => Ok(set_option(option, &text)),
            None if is_named => bail!("it has neither the option {ANY_VARIANT} nor {NAMED_VARIANT}"),
            None => bail!("it has no option {ANY_VARIANT}"),
        }
    }
}

fn set_option(name: &str, value: &str) -> String {
    if value.is_empty() { format!("setoption name {name}\n") } else { format!("setoption name {name} value {value}\n") }
}

/// The `position` command of a game, kept so that each move is spelt only once.
pub(crate) struct PositionCommand {
    text: String,
    position: Position,
    plies: usize,
}

impl Default for PositionCommand {
    fn default() -> PositionCommand {
        PositionCommand::new(&Position::start(Variant::default()))
    }
}

impl PositionCommand {
    pub(crate) fn new(start: &Position) -> PositionCommand {
        let is_usual = *start == Position::start(*start.variant());
        let text = if is_usual { "position startpos".into() } else { format!("position fen {start}") };
        PositionCommand { text, position: *start, plies: 0 }
    }

    pub(crate) fn update(&mut self, game: &Game) -> &str {
        for &mv in &game.moves()[self.plies..] {
            self.text += if self.plies == 0 { " moves " } else { " " };
            self.text += &self.position.spell(mv, Spelling::Wire);
            self.position.apply(mv);
            self.plies += 1;
        }
        &self.text
    }
}

pub(super) fn go(spec: &Spec, side: Side, clocks: &[Option<Clock>; 2]) -> String {
    let mut text = String::from("go");
    if let Some(own) = clocks[side.index()] {
        // Engines expect two clocks, so an opponent without one is shown with the engine's own.
        let sides = || spec.protocol.sides().into_iter().zip(clocks.map(|clock| clock.unwrap_or(own)));
        let times = sides().map(|(side, clock)| (side, "time", clock.remaining().as_millis().max(1)));
        let increments = sides().map(|(side, clock)| (side, "inc", clock.increment().as_millis()));
        let period = own.moves_to_go().map(|moves| ("", "movestogo", moves.into()));
        for (side, keyword, value) in times.chain(increments).chain(period) {
            let _ = write!(text, " {side}{keyword} {value}");
        }
    }
    spec.budget.fixed_limits().fold(text, |text, limit| text + " " + &limit)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::arena::client::{Budget, Protocol};

    #[test]
    fn go_speaks_both_protocols() {
        let clock = |text: &str| Some(Clock::new(text.parse().unwrap(), Duration::ZERO));
        let mut spec = Spec { budget: Budget { nodes: Some(9), ..Budget::default() }, ..Spec::default() };
        let clocks = [clock("1+0.1"), clock("40/2")];
        assert_eq!(go(&spec, Side::Black, &clocks), "go wtime 1000 btime 2000 winc 100 binc 0 movestogo 40 nodes 9");
        spec.protocol = Protocol::Ugi;
        assert_eq!(go(&spec, Side::White, &clocks), "go p1time 1000 p2time 2000 p1inc 100 p2inc 0 nodes 9");
        assert_eq!(go(&spec, Side::White, &[None, clocks[1]]), "go nodes 9");
    }
}
