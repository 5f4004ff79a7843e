//! What it takes to read the coefficients that earlier releases wrote.

use std::sync::LazyLock;

use super::ordering::{ORDER_POLICY, ORDER_POLICY_BEST};
use super::search::*;
use super::{Coefficients, CoefficientsFile, Id};

/// Each earlier name, and today's.
const RENAMED: &[(&str, &str)] = &[
    ("static_cut_depth", "reverse_futility_depth"),
    ("static_cut_margin", "reverse_futility_margin"),
    ("static_cut_improving", "reverse_futility_improving"),
    ("null_reduction", "null_move_reduction"),
    ("null_depth_divisor", "null_move_divisor"),
    ("null_towers", "null_move_towers"),
    ("no_hint_depth", "iir_depth"),
    ("late_move_base", "lmp_base"),
    ("late_move_growth", "lmp_growth"),
    ("late_move_worsening", "lmp_not_improving"),
    ("losing_move_margin", "see_margin"),
    ("gain_limit", "history_gain_limit"),
    ("gain_credit", "history_gain_credit"),
    ("lazy_margin", "lazy_eval_margin"),
];

/// The search's values that were built in for files of versions 1 and 2, where they are others today.
const SEARCH_BEFORE_THIRD: &[(Id, i32)] = &[
    (ORDER_POLICY, 34),
    (ORDER_POLICY_BEST, 6000),
    (ASPIRATION_WINDOW, 55),
    (RAZOR_MARGIN, 110),
    (REVERSE_FUTILITY_MARGIN, 85),
    (NULL_MOVE_TOWERS, 4),
    (FUTILITY_BASE, 90),
    (REDUCTION_BASE, 80),
    (REDUCTION_GROWTH, 60),
    (REDUCTION_SHORTFALL, 30),
    (REDUCTION_RATING, 10588),
    (HISTORY_BONUS, 145),
    (POLICY_PRUNE_BASE, 320),
    (POLICY_PRUNE_MARGIN, 45),
    (POLICY_WIDE_DEPTH, 2),
    (POLICY_WIDE_MOVES, 6),
    (POLICY_WIDE_MARGIN, 500),
    (LAZY_EVAL_MARGIN, 200),
    (QUIESCENCE_MARGIN, 149),
    (TIME_MOVES_LEFT, 18),
    (TIME_INCREMENT_SHARE, 60),
    (TIME_FALL, 120),
];

/// The built-in coefficients, with the evaluation's weights and kernels as they were for files of version 1.
pub(super) static FIRST: LazyLock<Coefficients> = LazyLock::new(|| {
    let file = CoefficientsFile::parse(include_str!("../../data/coefficients-1.toml"));
    let mut coefficients = Coefficients::default();
    coefficients.extend(file.expect("a test reads the embedded coefficients").values());
    coefficients
});

pub(super) fn renamed(name: &str) -> Option<Id> {
    Id::named(RENAMED.iter().find(|(earlier, _)| earlier.eq_ignore_ascii_case(name))?.1)
}

/// Whether a value of the search is one that an earlier release had built in.
pub fn is_earlier_search_value(id: Id, value: i32) -> bool {
    SEARCH_BEFORE_THIRD.contains(&(id, value))
}
