//! A variant's rules in words.

use dualchess_core::rules::{Position, Variant};

/// Each rule's heading and text, with the variant's own numbers.
pub(crate) fn rules_in_words(variant: &Variant) -> Vec<(&'static str, String)> {
    let [files, ranks, home_ranks, max_mass, max_range, max_eats, max_child, quiet_limit] =
        ["files", "ranks", "home_ranks", "max_mass", "max_range", "max_eats", "max_child", "quiet_limit"]
            .map(|name| variant.parameter(name));
    let units = Position::start(*variant).ours().len();
    let home = if home_ranks == 1 { "first rank".into() } else { format!("first {home_ranks} ranks") };
    let eaten = if max_eats == 1 { "one tower".into() } else { format!("up to {max_eats} towers") };
    let board = format!(
        "{files} files by {ranks} ranks. A tower has a mass from 1 to {max_mass}. White starts with {units} units, on \
         the dark cells of its {home}; Black's set-up is White's, turned half round. White moves first."
    );
    let travel = format!(
        "A tower lifts off with a reserve of its mass, at most {max_range}. A step across an edge costs 1, a step \
         across a corner 2, and climbing over a tower its mass as well."
    );
    let merge = format!("It ends on a tower of either colour and joins it, if together they weigh at most {max_mass}.");
    let eat = format!(
        "It eats {eaten} of either colour whose mass is a multiple of its own, and gains that mass as reserve. It \
         stops on the last one or goes on to merge. A unit that eats always stops."
    );
    let parts = "A part stands on an empty cell, merges with a tower, or destroys an enemy tower whose mass is a \
                 multiple of its own.";
    let birth = format!(
        "Two towers of one colour beside each other, both even and at least 4, are a centre. It puts a child on an \
         empty cell beside either: half the heavier parent, at most {max_child}."
    );
    let end = format!(
        "A side with no tower, or no move on its turn, loses. The game is drawn when a position stands for the third \
         time, or after {quiet_limit} plies in which no enemy tower was taken."
    );
    vec![
        ("Board", board),
        ("Travel", travel),
        ("R, move", "It ends on an empty cell.".into()),
        ("B, merge", merge),
        ("G, eat", eat),
        ("T, sow", sowing(variant)),
        ("S, burst", bursting(variant)),
        ("Parts", parts.into()),
        ("N, birth", if 2 * units > 8 { birth } else { format!("{birth} The start has too little mass for one.") }),
        ("The end", end),
    ]
}

fn sowing(variant: &Variant) -> String {
    let [sow_min, sow_max, max_mass] = ["sow_min", "sow_max", "max_mass"].map(|name| variant.parameter(name));
    if sow_min > max_mass {
        return format!("Never: it needs a mass of {sow_min}.");
    }
    format!(
        "A tower of {sow_min} or more drops all its units but one, at most {sow_max}, along a path that begins beside it."
    )
}

fn bursting(variant: &Variant) -> String {
    let [burst_min, max_mass] = ["burst_min", "max_mass"].map(|name| variant.parameter(name));
    if burst_min > max_mass {
        return format!("Never: it needs a mass of {burst_min}.");
    }
    format!("A tower of {burst_min} or more falls into 2, 3 or 4 equal parts, on cells beside it.")
}
