//! How the engine sees the position before it searches.

use serde_json::{Map, json};

use super::{Answer, json};
use crate::engine::Adviser;

use crate::field::hits::Hits;
use crate::rules::Side;

pub(super) fn field(adviser: &mut Adviser, _: &str) -> Answer {
    Ok(joined(adviser.field()))
}

pub(super) fn balance(adviser: &mut Adviser, _: &str) -> Answer {
    let (hits, cells) = (Hits::new(adviser.setup.position()), adviser.setup.position().variant().cells);
    Ok(joined(cells.into_iter().map(|cell| hits.balance(cell, Side::White))))
}

pub(super) fn extrema(adviser: &mut Adviser, _: &str) -> Answer {
    json(adviser.extrema())
}

pub(super) fn eval(adviser: &mut Adviser, _: &str) -> Answer {
    let (evaluator, position) = (adviser.setup.options().evaluator(), adviser.setup.position());
    let terms = evaluator.terms(position);
    json(json!({
        "evaluation": if evaluator.network_for(position.variant()).is_some() { "network" } else { "coefficients" },
        "score": evaluator.score(position),
        "coefficient_score": terms.iter().map(|term| term.score).sum::<i32>(),
        "terms": terms.iter().map(|term| (term.name.to_owned(), term.score.into())).collect::<Map<_, _>>(),
    }))
}

fn joined(values: impl IntoIterator<Item = i32>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
}
