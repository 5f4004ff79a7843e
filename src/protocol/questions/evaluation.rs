//! How the engine sees the position before it searches.

use serde_json::{Map, json};

use super::{Answer, json};
use crate::engine::Engine;
use crate::field::Field;
use crate::field::hits::Hits;
use crate::rules::{Cell, Side};

pub(super) fn field(engine: &Engine, _: &str) -> Answer {
    let field = field_of(engine);
    by_cell(engine, |cell| field.at(cell))
}

pub(super) fn balance(engine: &Engine, _: &str) -> Answer {
    let hits = Hits::new(engine.game().position());
    by_cell(engine, |cell| hits.balance(cell, Side::White))
}

pub(super) fn extrema(engine: &Engine, _: &str) -> Answer {
    let (field, variant) = (field_of(engine), engine.game().position().variant());
    json(json!({ "peaks": field.extrema(variant, Side::White), "troughs": field.extrema(variant, Side::Black) }))
}

pub(super) fn eval(engine: &Engine, _: &str) -> Answer {
    let (evaluator, position) = (engine.options().evaluator(), engine.game().position());
    let terms = evaluator.terms(position);
    json(json!({
        "evaluation": if evaluator.network_for(position.variant()).is_some() { "network" } else { "coefficients" },
        "score": evaluator.score(position),
        "coefficient_score": terms.iter().map(|term| term.score).sum::<i32>(),
        "terms": terms.iter().map(|term| (term.name.to_owned(), term.score.into())).collect::<Map<_, _>>(),
    }))
}

fn field_of(engine: &Engine) -> Field {
    Field::new(engine.game().position(), engine.options().evaluator().kernels())
}

fn by_cell(engine: &Engine, value: impl Fn(Cell) -> i32) -> Answer {
    let cells = engine.game().position().variant().cells.into_iter();
    Ok(cells.map(|cell| value(cell).to_string()).collect::<Vec<_>>().join(" "))
}
