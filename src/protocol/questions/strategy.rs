//! What the engine makes of the position, in terms that a person can follow.

use super::{Answer, json};
use crate::engine::Engine;
use crate::explain::Explanation;

pub(super) fn explain(engine: &Engine, text: &str) -> Answer {
    let mv = engine.game().position().parse_move(text).map_err(|error| error.to_string())?;
    json(Explanation::of(engine.game(), mv, engine.options().evaluator()))
}
