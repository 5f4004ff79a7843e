//! How the engine sees the position before it searches.

use serde_json::{Map, json};

use super::{Answer, json};
use crate::engine::Setup;
use crate::field::Field;
use crate::field::hits::Hits;
use crate::rules::{Cell, Side};

pub(super) fn field(setup: &Setup, _: &str) -> Answer {
    let field = field_of(setup);
    by_cell(setup, |cell| field.at(cell))
}

pub(super) fn balance(setup: &Setup, _: &str) -> Answer {
    let hits = Hits::new(setup.position());
    by_cell(setup, |cell| hits.balance(cell, Side::White))
}

pub(super) fn extrema(setup: &Setup, _: &str) -> Answer {
    let (field, variant) = (field_of(setup), setup.position().variant());
    json(json!({ "peaks": field.extrema(variant, Side::White), "troughs": field.extrema(variant, Side::Black) }))
}

pub(super) fn eval(setup: &Setup, _: &str) -> Answer {
    let (evaluator, position) = (setup.options().evaluator(), setup.position());
    let terms = evaluator.terms(position);
    json(json!({
        "evaluation": if evaluator.network_for(position.variant()).is_some() { "network" } else { "coefficients" },
        "score": evaluator.score(position),
        "coefficient_score": terms.iter().map(|term| term.score).sum::<i32>(),
        "terms": terms.iter().map(|term| (term.name.to_owned(), term.score.into())).collect::<Map<_, _>>(),
    }))
}

fn field_of(setup: &Setup) -> Field {
    Field::new(setup.position(), setup.options().evaluator().kernels())
}

fn by_cell(setup: &Setup, value: impl Fn(Cell) -> i32) -> Answer {
    let cells = setup.position().variant().cells.into_iter();
    Ok(cells.map(|cell| value(cell).to_string()).collect::<Vec<_>>().join(" "))
}
