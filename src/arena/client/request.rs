//! The `position` and `go` commands.

use std::fmt::Write;

use dualchess_core::rules::{Game, Move, Position, Side, Spelling};

use super::{Budget, Protocol};
use dualchess_core::clock::Clocks;

/// The last `position` command, kept so that each move of a game is spelt only once.
pub(super) struct PositionCommand {
    text: String,
    start: Position,
    moves: Vec<Move>,
    position: Position,
}

impl PositionCommand {
    pub(super) fn new(start: &Position) -> PositionCommand {
        let is_usual = *start == Position::start(*start.variant());
        let text = if is_usual { "position startpos".into() } else { format!("position fen {start}") };
        PositionCommand { text, start: *start, moves: Vec::new(), position: *start }
    }

    pub(super) fn update(&mut self, game: &Game) -> &str {
        if *game.start() != self.start || !game.moves().starts_with(&self.moves) {
            *self = PositionCommand::new(game.start());
        }
        for &mv in &game.moves()[self.moves.len()..] {
            self.text += if self.moves.is_empty() { " moves " } else { " " };
            self.text += &self.position.spell(mv, Spelling::Wire);
            self.position.apply(mv);
            self.moves.push(mv);
        }
        &self.text
    }
}

/// With no clock and no other limit, the search is infinite.
pub(super) fn go(protocol: Protocol, budget: &Budget, side: Side, clocks: &Clocks) -> String {
    let mut text = String::new();
    if let Some(own) = clocks.of(side) {
        // Engines expect two clocks, so an opponent without one is shown with the engine's own.
        let sides = || protocol.sides().into_iter().zip(Side::BOTH.map(|side| clocks.of(side).unwrap_or(own)));
        let times = sides().map(|(side, clock)| (side, "time", clock.remaining().as_millis().max(1)));
        let increments = sides().map(|(side, clock)| (side, "inc", clock.increment().as_millis()));
        let period = own.moves_to_go().map(|moves| ("", "movestogo", moves.into()));
        for (side, keyword, value) in times.chain(increments).chain(period) {
            let _ = write!(text, " {side}{keyword} {value}");
        }
    }
    let limits = budget.fixed_limits().fold(text, |text, limit| text + " " + &limit);
    if limits.is_empty() { "go infinite".into() } else { format!("go{limits}") }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use dualchess_core::rules::Variant;

    use super::*;
    use dualchess_core::clock::Clock;

    #[test]
    fn go_speaks_both_protocols() {
        let clock = |text: &str| Some(Clock::new(text.parse().unwrap(), Duration::ZERO));
        let nodes = Budget { nodes: Some(9), ..Budget::default() };
        let (both, one) = (Clocks::new([clock("1+0.1"), clock("40/2")]), Clocks::new([None, clock("40/2")]));
        assert_eq!(
            go(Protocol::Uci, &nodes, Side::Black, &both),
            "go wtime 1000 btime 2000 winc 100 binc 0 movestogo 40 nodes 9"
        );
        assert_eq!(
            go(Protocol::Ugi, &nodes, Side::White, &both),
            "go p1time 1000 p2time 2000 p1inc 100 p2inc 0 nodes 9"
        );
        assert_eq!(go(Protocol::Ugi, &nodes, Side::White, &one), "go nodes 9");
        assert_eq!(go(Protocol::Uci, &Budget::default(), Side::White, &one), "go infinite");
    }

    #[test]
    fn the_position_follows_a_game_forwards_backwards_and_into_another() {
        let mut command = PositionCommand::new(&Position::start(Variant::default()));
        for text in [
            "startpos moves Ra3a4",
            "startpos moves Ra3a4 Rb6b5",
            "startpos moves Rc3c4",
            "fen a7/8/8/8/8/8/8/7A w 0 1",
        ] {
            let game = Game::parse(text, Variant::default()).unwrap();
            assert_eq!(command.update(&game), format!("position {text}"));
        }
    }
}
