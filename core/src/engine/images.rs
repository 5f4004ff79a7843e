//! What can be said of a position without a search.

use super::Adviser;
use crate::book::BookMove;
use crate::eval::threats::{Threat, threats};
use crate::eval::{Evaluator, Worth};
use crate::field::{Extrema, Field};
use crate::ratings::{Rater, Rating};

impl Adviser<'_> {
    fn evaluator(&self) -> &Evaluator {
        self.setup.options().evaluator()
    }

    /// The force on each cell of the variant's board.
    pub fn field(&self) -> Vec<i32> {
        let field = Field::new(self.setup.position(), self.evaluator().kernels());
        self.setup.position().variant().cells.into_iter().map(|cell| field.at(cell)).collect()
    }

    pub fn extrema(&self) -> Extrema {
        Field::new(self.setup.position(), self.evaluator().kernels()).all_extrema(self.setup.position().variant())
    }

    pub fn worth(&self) -> Worth {
        Worth::new(self.setup.position(), self.evaluator())
    }

    pub fn ratings(&self, count: usize) -> Vec<Rating> {
        Rater::new(self.setup.position(), self.evaluator()).best(count)
    }

    pub fn best_of_each_operation(&self) -> Vec<Rating> {
        Rater::new(self.setup.position(), self.evaluator()).best_of_each_operation()
    }

    pub fn book(&self) -> Vec<BookMove> {
        let position = self.setup.position();
        self.setup.options().book_in(self.setup.game()).map_or(Vec::new(), |book| book.moves(position))
    }

    pub fn threats(&self) -> Vec<Threat> {
        threats(self.setup.position(), self.evaluator().coefficients())
    }
}
