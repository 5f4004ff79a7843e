//! Sparse gradients, and the batches of training examples made of them.

use std::ops::AddAssign;

use dualchess_core::coefficients::Id;
use ndarray::Array2;

/// A loss, summed over some positions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Totals {
    pub count: usize,
    pub loss: f64,
    /// In how many of them the chosen move was rated best; a tie among n moves counts 1/n.
    pub hits: f64,
}

impl Totals {
    pub fn mean_loss(&self) -> f64 {
        self.loss / self.count.max(1) as f64
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Totals) {
        *self = Totals { count: self.count + other.count, loss: self.loss + other.loss, hits: self.hits + other.hits };
    }
}

/// Some positions, with what is predicted for them taken to be linear in the coefficients.
pub(super) trait Batch: Send + Sync {
    fn positions(&self) -> usize;

    /// The loss after a change of the coefficients. Adds its gradient there to `gradient`.
    fn descend(&self, change: &[f32], gradient: &mut [f32]) -> Totals;

    /// Adds the upper triangle of the loss's second derivatives, before any change.
    fn add_hessian(&self, upper: &mut Array2<f32>);
}

/// The column of each coefficient that is being fitted.
pub(super) struct Columns(Vec<Option<u16>>);

impl Columns {
    pub fn new(free: &[Id]) -> Columns {
        let mut columns = vec![None; free.iter().map(|id| id.index() + 1).max().unwrap_or(0)];
        for (column, id) in (0..).zip(free) {
            columns[id.index()] = Some(column);
        }
        Columns(columns)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, id: Id) -> Option<u16> {
        *self.0.get(id.index())?
    }
}

/// The rows of a sparse matrix.
#[derive(Default)]
pub(super) struct Rows {
    ends: Vec<u32>,
    columns: Vec<u16>,
    values: Vec<f32>,
}

/// A row's entries, in the order of their columns.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    columns: &'a [u16],
    values: &'a [f32],
}

impl Rows {
    /// Adds a row and empties `entries`, in which a column may occur more than once.
    pub fn push(&mut self, entries: &mut Vec<(u16, f32)>) {
        entries.sort_by_key(|&(column, _)| column);
        for same in entries.chunk_by(|a, b| a.0 == b.0) {
            let value: f32 = same.iter().map(|&(_, value)| value).sum();
            if value != 0.0 {
                self.columns.push(same[0].0);
                self.values.push(value);
            }
        }
        self.ends.push(self.values.len() as u32);
        entries.clear();
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let range = index.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[index] as usize;
        Row { columns: &self.columns[range.clone()], values: &self.values[range] }
    }

    pub fn shrink_to_fit(&mut self) {
        self.columns.shrink_to_fit();
        self.values.shrink_to_fit();
    }
}

impl Row<'_> {
    pub fn entries(self) -> impl Iterator<Item = (usize, f32)> {
        self.columns.iter().map(|&column| usize::from(column)).zip(self.values.iter().copied())
    }

    pub fn dot(self, dense: &[f32]) -> f32 {
        self.entries().map(|(column, value)| value * dense[column]).sum()
    }

    pub fn add_to(self, dense: &mut [f32], factor: f32) {
        self.entries().for_each(|(column, value)| dense[column] += factor * value);
    }

    /// Adds the upper triangle of the row's outer product with itself.
    pub fn add_square_to(self, upper: &mut Array2<f32>, factor: f32) {
        for (at, (column, value)) in self.entries().enumerate() {
            if let Some(line) = upper.row_mut(column).into_slice() {
                Row { columns: &self.columns[at..], values: &self.values[at..] }.add_to(line, factor * value);
            }
        }
    }
}
