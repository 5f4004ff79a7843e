//! What the engine makes of the position, in terms that a person can follow.

use super::{Answer, json};
use crate::engine::Engine;
use crate::eval::ratings::Rater;
use crate::explain::Explanation;
use crate::plan::Plan;
use crate::rules::excerpt;

pub(super) fn ratings(engine: &Engine, count: &str) -> Answer {
    let count = match count {
        "" => usize::MAX,
        _ => count.parse().map_err(|_| format!("'{}' is not a number of moves", excerpt(count)))?,
    };
    json(Rater::new(engine.game().position(), engine.options().evaluator()).best(count))
}

pub(super) fn threats(engine: &Engine, _: &str) -> Answer {
    json(crate::eval::threats::threats(engine.game().position(), engine.options().evaluator().coefficients()))
}

pub(super) fn dangers(engine: &Engine, _: &str) -> Answer {
    json(crate::plan::dangers(engine.game().position(), engine.options().evaluator()))
}

pub(super) fn plan(engine: &Engine, _: &str) -> Answer {
    json(Plan::new(engine.game(), engine.options().evaluator(), engine.options().preferences()))
}

pub(super) fn explain(engine: &Engine, text: &str) -> Answer {
    let mv = engine.game().position().parse_move(text).map_err(|error| error.to_string())?;
    json(Explanation::of(engine.game(), mv, engine.options().evaluator()))
}
