//! Holds a written move to the rules, and says what is wrong with it.

use super::{Draft, Mark, Step};
use crate::rules::movegen::split::{self, Shapes};
use crate::rules::movegen::{birth, travel};
use crate::rules::{Bitboard, Move, Operation, Position};

/// Why a draft is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// More steps might make it one.
    Unfinished(String),
    /// No further step can.
    Illegal(String),
}

impl Fault {
    pub fn into_reason(self) -> String {
        let (Fault::Unfinished(reason) | Fault::Illegal(reason)) = self;
        reason
    }
}

macro_rules! require {
    ($holds:expr, $($reason:tt)+) => {
        if !$holds {
            return Err(Fault::Illegal(format!($($reason)+)));
        }
    };
}

impl Draft {
    /// The move that this is, if its steps can be made in the order written.
    pub fn judge(&self, position: &Position) -> Result<Move, Fault> {
        let (origin, side) = (self.origin, position.side_to_move());
        require!(!position.is_wiped_out(), "the game is over, since a side has no tower");
        for cell in std::iter::once(origin).chain(self.steps.iter().map(|step| step.cell)) {
            require!(position.variant().cells.has(cell), "{cell} is not on this board");
        }
        if self.operation == Operation::Birth {
            return self.judge_birth(position);
        }
        require!(position.tower(origin).is_some(), "there is no tower on {origin}");
        require!(position.ours().has(origin), "the tower on {origin} is {}'s, and {side} is to move", !side);
        let mut used = Bitboard::of(origin);
        for &Step { cell, .. } in &self.steps {
            require!(cell != origin, "{cell} is the tower's own cell");
            require!(!used.has(cell), "{cell} is used twice");
            used = used.with(cell);
        }
        match self.operation {
            Operation::Sow => self.judge_sowing(position),
            Operation::Burst => self.judge_burst(position),
            _ => self.judge_journey(position),
        }
    }

    fn judge_journey(&self, position: &Position) -> Result<Move, Fault> {
        let (board, variant) = (position.board(), position.variant());
        let mass = board.mass(self.origin);
        let (mut at, mut reserve, mut eaten) = (self.origin, variant.reserve(mass), Bitboard::EMPTY);
        for (index, &step) in self.steps.iter().enumerate() {
            let Step { mark, cell } = step;
            self.check_journey_mark(index, mark)?;
            require!(index == 0 || mass > 1, "a unit stops on the tower that it eats");
            check_meeting(position, step, mass)?;
            let open = position.empty().with(self.origin) | eaten;
            let cost = travel::cost(board, at, cell, open, u8::MAX).unwrap_or(u8::MAX);
            require!(cost <= reserve, "the way from {at} to {cell} needs reserve {cost}, has {reserve}");
            if mark == Mark::Remove {
                require!(
                    index < usize::from(variant.max_eats),
                    "a move may eat at most {} (max_eats)",
                    variant.max_eats
                );
                (reserve, eaten) = (reserve - cost + board.mass(cell), eaten.with(cell));
            }
            at = cell;
        }
        match self.operation {
            _ if self.steps.is_empty() => Err(Fault::Unfinished("it does not say where the tower goes".into())),
            Operation::Move => Ok(Move::travel(self.origin, at)),
            Operation::Merge => Ok(Move::merge(self.origin, at)),
            _ => Ok(Move::eat(self.origin, eaten, at)),
        }
    }

    fn check_journey_mark(&self, index: usize, mark: Mark) -> Result<(), Fault> {
        match self.operation {
            Operation::Move => {
                require!(index == 0 && mark == Mark::Stand, "an R names one empty end cell, as in Rc3-c4")
            }
            Operation::Merge => {
                require!(index == 0 && mark == Mark::Merge, "a B names one tower to merge with, as in Bc3+d4")
            }
            _ => {
                let merges_last = mark == Mark::Merge && index > 0 && index + 1 == self.steps.len();
                require!(
                    mark == Mark::Remove || merges_last,
                    "a G eats towers and may end by merging, as in Gb1xc1xc7+d7"
                );
            }
        }
        Ok(())
    }

    fn judge_sowing(&self, position: &Position) -> Result<Move, Fault> {
        let (mass, variant) = (position.board().mass(self.origin), position.variant());
        let units = variant.sown_units(mass);
        require!(units > 0, "a tower sows from mass {}, and the one on {} has {mass}", variant.sow_min, self.origin);
        let mut last = self.origin;
        for &step in &self.steps {
            require!(step.cell.distance(last) == 1, "{} is not beside {last}", step.cell);
            check_part(position, step, 1)?;
            last = step.cell;
        }
        let shapes = Shapes::of(self.origin, units);
        let Some(index) = shapes.cells.iter().position(|&cells| cells == self.cells(|_| true)) else {
            let reason = format!("a {mass} sows exactly {units}, not {}", self.steps.len());
            return Err(if self.steps.len() < usize::from(units) {
                Fault::Unfinished(reason)
            } else {
                Fault::Illegal(reason)
            });
        };
        Ok(shapes.moves[index].destroying(self.cells(|mark| mark == Mark::Remove)))
    }

    fn judge_burst(&self, position: &Position) -> Result<Move, Fault> {
        let (origin, least) = (self.origin, position.variant().burst_min);
        let mass = position.board().mass(origin);
        require!(mass >= least, "a tower bursts from mass {least}, and the one on {origin} has {mass}");
        for step in &self.steps {
            require!(step.cell.distance(origin) == 1, "{} is not beside {origin}", step.cell);
        }
        let parts = self.steps.len() as u8;
        let can_grow = split::burst_counts(position, mass).any(|count| count > parts);
        let refuse = |reason| if can_grow { Fault::Unfinished(reason) } else { Fault::Illegal(reason) };
        if !split::burst_counts(position, mass).any(|count| count == parts) {
            return Err(refuse(format!("a burst has 2, 3 or 4 equal parts, and a {mass} cannot fall into {parts}")));
        }
        for &step in &self.steps {
            // With more parts each would be lighter, and might then fit.
            check_part(position, step, mass / parts).map_err(|fault| refuse(fault.into_reason()))?;
        }
        Ok(Move::burst(origin, self.cells(|_| true)).destroying(self.cells(|mark| mark == Mark::Remove)))
    }

    fn judge_birth(&self, position: &Position) -> Result<Move, Fault> {
        let (cell, side) = (self.origin, position.side_to_move());
        require!(position.tower(cell).is_none(), "{cell} is not empty");
        let mut children = Vec::new();
        birth::for_each(position, side, |mass, cells| children.extend(cells.has(cell).then_some(mass)));
        require!(
            !children.is_empty(),
            "{cell} is not beside a centre of {side}'s: two even towers of 4 or more, side by side"
        );
        let Some(mass) = self.child else {
            return Err(Fault::Unfinished("the child's mass is missing, as in Nd2=2".into()));
        };
        let possible = || children.iter().map(u8::to_string).collect::<Vec<_>>().join(" or ");
        require!(children.contains(&mass), "a child on {cell} has mass {}, not {mass}", possible());
        Ok(Move::birth(cell, mass))
    }

    fn cells(&self, wanted: impl Fn(Mark) -> bool) -> Bitboard {
        self.steps.iter().filter(|step| wanted(step.mark)).map(|step| step.cell).collect()
    }
}

/// Whether a traveller or a part of this mass can do on a cell what its mark says.
fn check_meeting(position: &Position, Step { mark, cell }: Step, mass: u8) -> Result<(), Fault> {
    let (met, most) = (position.board().mass(cell), position.variant().max_mass);
    match mark {
        Mark::Stand => require!(met == 0, "{cell} is not empty"),
        _ if met == 0 => return Err(Fault::Illegal(format!("there is no tower on {cell}"))),
        Mark::Merge => {
            require!(mass + met <= most, "merging on {cell} would make {}, and max_mass is {most}", mass + met)
        }
        Mark::Remove => require!(met.is_multiple_of(mass), "the {met} on {cell} is not a multiple of {mass}"),
    }
    Ok(())
}

fn check_part(position: &Position, step: Step, part: u8) -> Result<(), Fault> {
    require!(
        step.mark != Mark::Remove || !position.ours().has(step.cell),
        "a part cannot destroy its own side's tower on {}",
        step.cell
    );
    check_meeting(position, step, part)
}
