//! How the engine sees the position before it searches.

use serde_json::{Map, json};

use super::{Answer, json};
use crate::engine::Adviser;
use crate::eval::Term;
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
    let (network, terms) = (evaluator.network_for(position.variant()), evaluator.terms(position));
    let object = |terms: &[Term]| Map::from_iter(terms.iter().map(|term| (term.name.to_owned(), term.score.into())));
    let mut parts = evaluator.parts(position);
    parts.retain(|part| part.score != 0 || part.name == "network");
    json(json!({
        "evaluation": if network.is_some() { "network" } else { "coefficients" },
        "network": network.map(|network| network.variant()),
        "score": evaluator.score(position),
        "parts": object(&parts),
        "coefficient_score": terms.iter().map(|term| term.score).sum::<i32>(),
        "terms": object(&terms),
    }))
}

fn joined(values: impl IntoIterator<Item = i32>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
}
