//! The parts of an analysis that are put in terms a person can follow.

use super::{Answer, json};
use crate::engine::Adviser;
use crate::rules::{Move, excerpt};

pub(super) fn ratings(adviser: &mut Adviser, count: &str) -> Answer {
    let count = match count {
        "" => usize::MAX,
        _ => count.parse().map_err(|_| format!("'{}' is not a number of moves", excerpt(count)))?,
    };
    json(adviser.ratings(count))
}

pub(super) fn threats(adviser: &mut Adviser, _: &str) -> Answer {
    json(adviser.threats())
}

pub(super) fn dangers(adviser: &mut Adviser, _: &str) -> Answer {
    json(adviser.dangers())
}

pub(super) fn plan(adviser: &mut Adviser, _: &str) -> Answer {
    json(adviser.plan())
}

pub(super) fn worth(adviser: &mut Adviser, _: &str) -> Answer {
    json(adviser.worth())
}

pub(super) fn book(adviser: &mut Adviser, _: &str) -> Answer {
    json(adviser.book())
}

pub(super) fn analysis(adviser: &mut Adviser, _: &str) -> Answer {
    json(adviser.analysis())
}

pub(super) fn explain(adviser: &mut Adviser, text: &str) -> Answer {
    let mv = read_move(adviser, text)?;
    json(adviser.explain(mv))
}

pub(super) fn compare(adviser: &mut Adviser, text: &str) -> Answer {
    let [one, other] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err("expected 'compare MOVE MOVE'".into());
    };
    let moves = [read_move(adviser, one)?, read_move(adviser, other)?];
    json(adviser.compare(moves))
}

fn read_move(adviser: &Adviser, text: &str) -> Result<Move, String> {
    adviser.setup.position().parse_move(text).map_err(|error| error.to_string())
}
