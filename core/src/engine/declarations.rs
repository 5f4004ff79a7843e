//! Every option, declared once: its name, its values, and where a value goes.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::TOP_LEVEL;
use super::level::{DEFAULT_ELO, ELO_RANGE};
use super::options::{Applied, EVALUATIONS, Options};
use crate::plan::PlanKind;
use crate::rules::{Variant, excerpt};

/// In MiB.
pub(super) const DEFAULT_HASH: usize = 16;

pub struct Declaration {
    pub name: &'static str,
    pub kind: Kind,
}

/// The types of option that UCI has.
pub enum Kind {
    Spin {
        default: u64,
        range: RangeInclusive<u64>,
        set: fn(&mut Options, u64),
    },
    Check {
        default: bool,
        set: fn(&mut Options, bool),
    },
    /// The first choice is the default.
    Combo {
        choices: fn() -> Vec<&'static str>,
        set: fn(&mut Options, &str) -> Applied,
    },
    /// Empty by default.
    Text {
        set: fn(&mut Options, &str) -> Applied,
    },
    Button {
        press: fn(&mut Options),
    },
}

pub static DECLARATIONS: &[Declaration] = &[
    spin("Hash", DEFAULT_HASH as u64, 1..=65_536, |options, mib| options.hash = mib as usize),
    spin("Threads", 1, 1..=256, |options, threads| options.threads = threads as usize),
    spin("MultiPV", 1, 1..=1000, |options, lines| options.multipv = lines as usize),
    // It only tells a GUI that `go ponder` is understood.
    check("Ponder", false, |_, _| ()),
    spin("Move Overhead", 10, 0..=5000, |options, ms| options.move_overhead = Duration::from_millis(ms)),
    Declaration { name: "Clear Hash", kind: Kind::Button { press: Options::outdate_table } },
    check("UCI_ShowWDL", false, |options, show| options.show_chances = show),
    spin("Level", TOP_LEVEL as u64, 1..=TOP_LEVEL as u64, |options, level| options.personality.level = level as u8),
    spin("Seed", 0, 0..=i32::MAX as u64, |options, seed| options.personality.seed = seed),
    spin("Risk", 0, 0..=100, |options, risk| options.personality.preferences.risk = risk as u8),
    combo("Plan", || ["auto"].into_iter().chain(PlanKind::ALL.map(PlanKind::name)).collect(), Options::set_plan),
    check("PlannerOnly", false, |options, alone| options.personality.preferences.planner_only = alone),
    combo("UCI_Variant", || Variant::built_in_names().collect(), Options::set_named_variant),
    text("Rules", Options::set_rules),
    text("Coefficients", Options::set_coefficients_file),
    text("Set", Options::set_coefficient_pairs),
    combo("Evaluation", || EVALUATIONS.to_vec(), Options::set_evaluation),
    text("EvalFile", Options::set_network_file),
    text("TablebasePath", Options::set_tablebase),
    check("OwnBook", false, |options, own| options.own_book = own),
    text("BookFile", Options::set_book_file),
    text("Profile", Options::set_profile),
    check("UCI_LimitStrength", false, |options, limit| options.personality.limits_strength = limit),
    spin("UCI_Elo", DEFAULT_ELO, ELO_RANGE, |options, elo| options.personality.elo = elo as u16),
];

const fn spin(name: &'static str, default: u64, range: RangeInclusive<u64>, set: fn(&mut Options, u64)) -> Declaration {
    Declaration { name, kind: Kind::Spin { default, range, set } }
}

const fn check(name: &'static str, default: bool, set: fn(&mut Options, bool)) -> Declaration {
    Declaration { name, kind: Kind::Check { default, set } }
}

const fn combo(
    name: &'static str,
    choices: fn() -> Vec<&'static str>,
    set: fn(&mut Options, &str) -> Applied,
) -> Declaration {
    Declaration { name, kind: Kind::Combo { choices, set } }
}

const fn text(name: &'static str, set: fn(&mut Options, &str) -> Applied) -> Declaration {
    Declaration { name, kind: Kind::Text { set } }
}

impl Declaration {
    /// Looks a name up, whatever its case and spacing: a shell user may write `MoveOverhead`.
    pub fn find(name: &str) -> Result<&'static Declaration, String> {
        let plain = |name: &str| name.replace(|c: char| c.is_whitespace() || c == '_', "").to_lowercase();
        let wanted = plain(&excerpt(name));
        DECLARATIONS.iter().find(|option| plain(option.name) == wanted).ok_or_else(|| {
            let nearest = DECLARATIONS.iter().min_by_key(|option| strsim::levenshtein(&plain(option.name), &wanted));
            format!("unknown option '{}' (did you mean {}?)", excerpt(name), nearest.unwrap_or(&DECLARATIONS[0]).name)
        })
    }

    /// Gives a number or a flag its default. Other options start as [`Options`] is built.
    pub(super) fn reset(&self, options: &mut Options) {
        match self.kind {
            Kind::Spin { default, set, .. } => set(options, default),
            Kind::Check { default, set } => set(options, default),
            Kind::Combo { .. } | Kind::Text { .. } | Kind::Button { .. } => {}
        }
    }

    pub(super) fn apply(&self, options: &mut Options, value: &str) -> Applied {
        let expected = |what: String| format!("'{}' is not {what}", excerpt(value));
        match &self.kind {
            Kind::Spin { range, set, .. } => {
                let number = value.parse().ok().filter(|number| range.contains(number));
                let (low, high) = (range.start(), range.end());
                set(options, number.ok_or_else(|| expected(format!("a whole number from {low} to {high}")))?);
            }
            Kind::Check { set, .. } => {
                set(options, value.to_ascii_lowercase().parse().map_err(|_| expected("true or false".into()))?);
            }
            Kind::Combo { choices, set } => {
                let choice = choices().into_iter().find(|choice| choice.eq_ignore_ascii_case(value));
                return set(options, choice.ok_or_else(|| expected(format!("one of {}", choices().join(", "))))?);
            }
            Kind::Text { set } => return set(options, if value == "<empty>" { "" } else { value }),
            Kind::Button { press } => press(options),
        }
        Ok(Vec::new())
    }
}
