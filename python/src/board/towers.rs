//! A board's towers: by cell, as arrays, and what they attack.

use std::collections::BTreeMap;

use dualchess_core::field::hits::{Hits, hit_by};
use dualchess_core::rules::{Bitboard, Game, PositionBuilder, Side};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::Board;
use crate::convert::{self, Plane};
use crate::errors::{FenError, raise};
use crate::values::Tower;
use crate::variant::Variant;

#[pymethods]
impl Board {
    /// The position with this signed mass on each cell, as `mass()` gives it.
    #[staticmethod]
    #[pyo3(signature = (mass, turn = true, variant = Variant::default(), *, halfmove_clock = 0, fullmove_number = 1))]
    fn from_mass(
        mass: Vec<Vec<i8>>,
        turn: bool,
        variant: Variant,
        halfmove_clock: u32,
        fullmove_number: u32,
    ) -> PyResult<Board> {
        let (Variant(variant), (files, ranks)) = (variant, variant.0.size());
        if mass.len() != usize::from(ranks) || mass.iter().any(|rank| rank.len() != usize::from(files)) {
            return Err(raise::<FenError>(format!("variant {variant} needs {ranks} ranks of {files} masses")));
        }
        let mut builder = PositionBuilder::new(variant);
        for (cell, mass) in convert::cells(&variant).zip(mass.concat()).filter(|&(_, mass)| mass != 0) {
            builder.put(cell, convert::side(mass > 0), mass.unsigned_abs());
        }
        builder.side_to_move(convert::side(turn)).quiet_plies(halfmove_clock).move_number(fullmove_number);
        Ok(Board(Game::new(builder.build().map_err(raise::<FenError>)?)))
    }

    fn tower_at(&self, cell: &str) -> PyResult<Option<Tower>> {
        Ok(self.position().tower(self.cell(cell)?).map(Tower::from))
    }

    fn color_at(&self, cell: &str) -> PyResult<Option<bool>> {
        Ok(self.tower_at(cell)?.map(|tower| tower.color))
    }

    fn tower_count(&self) -> usize {
        self.position().towers().count()
    }

    /// Every tower by its cell, from a1.
    fn tower_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.position().towers().map(|(cell, tower)| (cell.to_string(), Tower::from(tower))).into_py_dict(py)
    }

    /// Puts a tower on a cell, or with `None` empties it.
    fn set_tower_at(&mut self, cell: &str, tower: Option<Tower>) -> PyResult<()> {
        let cell = self.cell(cell)?;
        self.edit(|builder| match tower {
            Some(Tower { mass, color }) => builder.put(cell, convert::side(color), mass),
            None => builder.remove(cell),
        })
    }

    /// Empties a cell, and returns what stood there.
    fn remove_tower_at(&mut self, cell: &str) -> PyResult<Option<Tower>> {
        let tower = self.tower_at(cell)?;
        self.set_tower_at(cell, None).map(|()| tower)
    }

    /// Replaces all the towers with these, by cell.
    fn set_tower_map(&mut self, towers: BTreeMap<String, Tower>) -> PyResult<()> {
        let mut builder = PositionBuilder::from(*self.position());
        for (cell, _) in self.position().towers() {
            builder.remove(cell);
        }
        for (name, Tower { mass, color }) in towers {
            builder.put(self.cell(&name)?, convert::side(color), mass);
        }
        self.0 = Game::new(builder.build().map_err(raise::<FenError>)?);
        Ok(())
    }

    /// The cells on which the tower on this one could take: a tower of the mass that stands there, or else a unit.
    fn attacks(&self, cell: &str) -> PyResult<Vec<String>> {
        Ok(names(hit_by(self.position(), self.cell(cell)?)))
    }

    /// The cells of a side's towers that attack a cell.
    fn attackers(&self, color: bool, cell: &str) -> PyResult<Vec<String>> {
        Ok(names(Hits::new(self.position()).on(self.cell(cell)?, convert::side(color))))
    }

    fn is_attacked_by(&self, color: bool, cell: &str) -> PyResult<bool> {
        Ok(!self.attackers(color, cell)?.is_empty())
    }

    /// The mass on each cell, by rank and file. White's is positive.
    fn mass<'py>(&self, py: Python<'py>) -> Plane<'py, i8> {
        convert::plane(py, self.position().variant(), convert::masses(self.position()).collect())
    }

    /// White's hits on each cell less Black's, by rank and file.
    fn balance<'py>(&self, py: Python<'py>) -> Plane<'py, i32> {
        let (hits, variant) = (Hits::new(self.position()), self.position().variant());
        convert::plane(py, variant, convert::cells(variant).map(|cell| hits.balance(cell, Side::White)).collect())
    }
}

fn names(cells: Bitboard) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}
