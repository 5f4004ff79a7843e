//! What it takes to read the coefficients that earlier releases wrote.

use std::sync::LazyLock;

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
