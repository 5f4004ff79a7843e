//! A move in a sentence.

use dualchess_core::explain::{a_tower, by_mass, capitalised, listed};
use dualchess_core::rules::notation::{Mark, Step};
use dualchess_core::rules::{Cell, Move, Operation, Position, Side};

/// Who is told of a move, and whether it has been made.
#[derive(Clone, Copy)]
pub enum Voice {
    /// "Black moved…", or "You moved…" to that side's player.
    Report(Option<Side>),
    /// "Move…", to the side that can make it.
    Advice,
    /// "Black can move…", to the other side.
    Warning,
}

pub fn sentence(position: &Position, mv: Move, voice: Voice) -> String {
    let mover = position.side_to_move();
    let (subject, you) = match voice {
        Voice::Report(you) if you == Some(mover) => ("you ".into(), you),
        Voice::Report(you) => (format!("{mover} "), you),
        Voice::Advice => (String::new(), Some(mover)),
        Voice::Warning => (format!("{mover} can "), Some(!mover)),
    };
    let narrator = Narrator { position, you, is_past: matches!(voice, Voice::Report(_)) };
    capitalised(&format!("{subject}{}.", narrator.predicate(mv)))
}

struct Narrator<'a> {
    position: &'a Position,
    you: Option<Side>,
    is_past: bool,
}

impl Narrator<'_> {
    fn predicate(&self, mv: Move) -> String {
        let (origin, steps) = (mv.origin(), self.position.draft(mv).steps);
        let mass = self.position.moving_mass(mv);
        let traveller = format!("the {} from {origin}", by_mass(mass));
        match mv.operation() {
            Operation::Move => format!("{} {traveller} to {}", self.verb("move", "moved"), mv.target()),
            Operation::Merge => self.landing(mv, &traveller),
            Operation::Eat => {
                let eaten = self.towers(&steps, |step| step.mark == Mark::Remove).unwrap_or_default();
                let meal = format!("{} {eaten} with {traveller}", self.verb("eat", "ate"));
                match steps.last().map(|step| step.mark) {
                    Some(Mark::Merge) => format!("{meal}, then {}", self.landing(mv, "it")),
                    _ => meal,
                }
            }
            Operation::Sow => self.split(self.verb("sow", "sowed"), origin, "", &steps),
            Operation::Burst => {
                let parts = format!(" into {} {}s", ["two", "three", "four"][steps.len() - 2], by_mass(mass));
                self.split("burst", origin, &parts, &steps)
            }
            Operation::Birth => format!("{} birth to {} on {origin}", self.verb("give", "gave"), a_tower(mass)),
        }
    }

    /// The merge with which a journey ends.
    fn landing(&self, mv: Move, traveller: &str) -> String {
        let (met, board) = (self.tower(mv.target()), self.position.board());
        let made = a_tower(board.mass(mv.origin()) + board.mass(mv.target()));
        match self.position.theirs().has(mv.target()) {
            true => format!("{} {met} with {traveller}, making {made}", self.verb("capture", "captured")),
            false => format!("{} {traveller} with {met}, making {made}", self.verb("merge", "merged")),
        }
    }

    /// Names what a split takes or, if it takes nothing, where its parts land.
    fn split(&self, verb: &str, origin: Cell, parts: &str, steps: &[Step]) -> String {
        let opening = format!("{verb} the {} on {origin}{parts}", self.position.board().mass(origin));
        let captured = self.towers(steps, |step| step.mark == Mark::Merge && self.position.theirs().has(step.cell));
        let destroyed = self.towers(steps, |step| step.mark == Mark::Remove);
        let captured = captured.map(|towers| format!("{} {towers}", self.verb("capture", "captured")));
        let destroyed = destroyed.map(|towers| format!("{} {towers}", self.verb("destroy", "destroyed")));
        match (&captured, &destroyed) {
            (None, None) => format!("{opening} onto {}", listed(steps.iter().map(|step| step.cell))),
            _ => listed([Some(opening), captured, destroyed].into_iter().flatten()),
        }
    }

    fn verb(&self, present: &'static str, past: &'static str) -> &'static str {
        if self.is_past { past } else { present }
    }

    fn tower(&self, cell: Cell) -> String {
        let mover = self.position.side_to_move();
        let owner = if self.position.ours().has(cell) { mover } else { !mover };
        let whose = match owner {
            _ if Some(owner) == self.you => "your".into(),
            _ if owner == mover => "its own".into(),
            _ => format!("{owner}’s"),
        };
        format!("{whose} {} on {cell}", by_mass(self.position.board().mass(cell)))
    }

    fn towers(&self, steps: &[Step], wanted: impl Fn(&Step) -> bool) -> Option<String> {
        let towers = listed(steps.iter().filter(|step| wanted(step)).map(|step| self.tower(step.cell)));
        (!towers.is_empty()).then_some(towers)
    }
}

#[cfg(test)]
mod tests {
    use dualchess_core::rules::Variant;

    use super::*;

    #[test]
    fn each_kind_of_move_is_told_to_each_listener() {
        let (told, white, black) =
            (Voice::Report(None), Voice::Report(Some(Side::White)), Voice::Report(Some(Side::Black)));
        let (catapult, split) = ("8/2dd4/8/8/8/8/8/1BF5 w", "7a/8/8/8/2bcb3/2DD4/8/8 w");
        for (fen, mv, voice, expected) in [
            (catapult, "Rb1-b3", white, "You moved the 2 from b1 to b3."),
            (catapult, "Bb1+c1", Voice::Advice, "Merge the 2 from b1 with your 6 on c1, making an 8."),
            (split, "Bc3+c4", told, "White captured Black’s 2 on c4 with the 4 from c3, making a 6."),
            (
                catapult,
                "Gb1xc1xc7+d7",
                black,
                "White ate its own 6 on c1 and your 4 on c7 with the 2 from b1, then captured your 4 on d7 with it, making a 6.",
            ),
            (split, "Tc3-b3-b2-b1", told, "White sowed the 4 on c3 onto b3, b2 and b1."),
            (
                split,
                "Td3-e3xe4+d4",
                Voice::Warning,
                "White can sow the 4 on d3, capture your 3 on d4 and destroy your 2 on e4.",
            ),
            (split, "Sc3+d3xc4", black, "White burst the 4 on c3 into two 2s and destroyed your 2 on c4."),
            (split, "Nc2=2", white, "You gave birth to a 2 on c2."),
        ] {
            let position = Position::from_fen(fen, Variant::default()).unwrap();
            assert_eq!(sentence(&position, position.parse_move(mv).unwrap(), voice), expected);
        }
    }
}
