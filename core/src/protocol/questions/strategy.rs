//! What the engine makes of the position, in terms that a person can follow.

use super::{Answer, json};
use crate::engine::Setup;
use crate::explain::Explanation;
use crate::plan::Plan;
use crate::ratings::Rater;
use crate::rules::excerpt;
use crate::search::{Signals, StopHandle};

pub(super) fn ratings(setup: &Setup, count: &str) -> Answer {
    let count = match count {
        "" => usize::MAX,
        _ => count.parse().map_err(|_| format!("'{}' is not a number of moves", excerpt(count)))?,
    };
    json(Rater::new(setup.position(), setup.options().evaluator()).best(count))
}

pub(super) fn threats(setup: &Setup, _: &str) -> Answer {
    json(crate::eval::threats::threats(setup.position(), setup.options().evaluator().coefficients()))
}

pub(super) fn dangers(setup: &Setup, _: &str) -> Answer {
    json(crate::plan::dangers(setup.position(), setup.options().evaluator()))
}

pub(super) fn plan(setup: &Setup, _: &str) -> Answer {
    json(Plan::new(setup.game(), setup.options().evaluator(), setup.options().preferences()))
}

pub(super) fn explain(setup: &Setup, text: &str) -> Answer {
    let mv = setup.position().parse_move(text).map_err(|error| error.to_string())?;
    let signals = Signals::new(setup.options().host(), StopHandle::default());
    json(Explanation::of(setup.game(), mv, setup.options().evaluator(), &signals))
}
