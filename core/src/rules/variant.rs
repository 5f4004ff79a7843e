//! The numbers in the rules, and their text form.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Bitboard, excerpt};

/// Each parameter's name, what it may be, and its standard value.
const PARAMETERS: [(&str, RangeInclusive<u16>, u16); 11] = [
    ("files", 3..=8, 8),
    ("ranks", 3..=8, 8),
    ("home_ranks", 1..=4, 3),
    ("max_mass", 8..=15, 15),
    ("max_range", 2..=8, 6),
    ("max_eats", 1..=4, 3),
    ("sow_min", 2..=15, 3),
    ("sow_max", 2..=6, 5),
    ("burst_min", 2..=15, 4),
    ("max_child", 1..=7, 4),
    ("quiet_limit", 10..=1000, 100),
];

type Values = [u16; PARAMETERS.len()];

const BUILT_IN: [(&str, &[(&str, i64)]); 4] = [
    ("standard", &[]),
    ("full", &[("home_ranks", 4)]),
    ("small", &[("files", 6), ("ranks", 6), ("home_ranks", 2)]),
    ("tiny", &[("files", 4), ("ranks", 4), ("home_ranks", 2)]),
];

/// Why a variant was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct VariantError(String);

/// A version of the rules: the board's size and the limits on the operations.
///
/// It is read from, and displayed as, a built-in name (`standard`, `full`, `small`, `tiny`) or
/// `key=value` pairs joined by commas. The default is `standard`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pub(crate) cells: Bitboard,
    pub(crate) files: u8,
    pub(crate) ranks: u8,
    pub(crate) home_ranks: u8,
    pub(crate) max_mass: u8,
    pub(crate) max_range: u8,
    pub(crate) max_eats: u8,
    pub(crate) sow_min: u8,
    pub(crate) sow_max: u8,
    pub(crate) burst_min: u8,
    pub(crate) max_child: u8,
    pub(crate) quiet_limit: u16,
}

impl Variant {
    pub(crate) const STANDARD: Variant = {
        let (mut values, mut index) = ([0; PARAMETERS.len()], 0);
        while index < values.len() {
            values[index] = PARAMETERS[index].2;
            index += 1;
        }
        Variant::from_values(values)
    };

    /// The board's files and ranks.
    pub fn size(&self) -> (u8, u8) {
        (self.files, self.ranks)
    }

    /// One parameter's value.
    #[doc(hidden)]
    pub fn parameter(&self, name: &str) -> u16 {
        self.parameters().find(|&(known, _)| known == name).expect("the name is one of PARAMETERS").1
    }

    /// The same rules with one parameter changed.
    #[doc(hidden)]
    pub fn with(&self, name: &str, value: u16) -> Result<Variant, VariantError> {
        Variant::from_pairs(
            self.parameters().map(|(known, old)| (known, i64::from(if known == name { value } else { old }))),
        )
    }

    /// Whether what was learned in the one holds in the other: the quiet limit alone may differ.
    #[inline(always)]
    pub(crate) fn plays_like(&self, other: &Variant) -> bool {
        Variant { quiet_limit: self.quiet_limit, ..*other } == *self
    }

    /// The board's width.
    pub fn files(&self) -> u8 {
        self.files
    }

    /// The board's height.
    pub fn ranks(&self) -> u8 {
        self.ranks
    }

    /// Every parameter's name and value.
    pub fn parameters(&self) -> impl Iterator<Item = (&'static str, u16)> + use<> {
        PARAMETERS.into_iter().map(|(name, ..)| name).zip(self.values())
    }

    #[doc(hidden)]
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    #[doc(hidden)]
    pub fn built_in(name: &str) -> Option<Variant> {
        let (_, pairs) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Variant::from_pairs(pairs.iter().copied()).ok()
    }

    /// Every parameter's name and the values it may take.
    #[doc(hidden)]
    pub fn ranges() -> impl Iterator<Item = (&'static str, RangeInclusive<u16>)> {
        PARAMETERS.into_iter().map(|(name, range, _)| (name, range))
    }

    /// The standard rules with some parameters changed.
    pub(crate) fn from_pairs<'a>(pairs: impl IntoIterator<Item = (&'a str, i64)>) -> Result<Variant, VariantError> {
        let mut given = [None; PARAMETERS.len()];
        for (key, value) in pairs {
            let index = parameter_index(key)?;
            let (name, range, _) = &PARAMETERS[index];
            let Some(value) = u16::try_from(value).ok().filter(|value| range.contains(value)) else {
                let (low, high) = (range.start(), range.end());
                return Err(VariantError(format!("{name} is {value}, but must be from {low} to {high}")));
            };
            if given[index].replace(value).is_some_and(|earlier| earlier != value) {
                return Err(VariantError(format!("{name} is given twice, with different values")));
            }
        }
        let variant = Variant::from_values(std::array::from_fn(|i| given[i].unwrap_or(PARAMETERS[i].2)));
        let Variant { home_ranks, ranks, .. } = variant;
        if home_ranks > ranks / 2 {
            let most = ranks / 2;
            return Err(VariantError(format!(
                "home_ranks is {home_ranks}, but with {ranks} ranks it must be from 1 to {most}"
            )));
        }
        Ok(variant)
    }

    /// The reserve with which a tower lifts off.
    #[inline(always)]
    pub(crate) fn reserve(&self, mass: u8) -> u8 {
        mass.min(self.max_range)
    }

    /// How many units a tower drops when it sows: 0 if it is too light to sow.
    #[inline(always)]
    #[doc(hidden)]
    pub fn sown_units(&self, mass: u8) -> u8 {
        if mass < self.sow_min { 0 } else { (mass - 1).min(self.sow_max) }
    }

    const fn from_values(values: Values) -> Variant {
        let [
            files,
            ranks,
            home_ranks,
            max_mass,
            max_range,
            max_eats,
            sow_min,
            sow_max,
            burst_min,
            max_child,
            quiet_limit,
        ] = values;
        Variant {
            cells: Bitboard::rectangle(files as u8, ranks as u8),
            files: files as u8,
            ranks: ranks as u8,
            home_ranks: home_ranks as u8,
            max_mass: max_mass as u8,
            max_range: max_range as u8,
            max_eats: max_eats as u8,
            sow_min: sow_min as u8,
            sow_max: sow_max as u8,
            burst_min: burst_min as u8,
            max_child: max_child as u8,
            quiet_limit,
        }
    }

    fn values(&self) -> Values {
        [
            self.files.into(),
            self.ranks.into(),
            self.home_ranks.into(),
            self.max_mass.into(),
            self.max_range.into(),
            self.max_eats.into(),
            self.sow_min.into(),
            self.sow_max.into(),
            self.burst_min.into(),
            self.max_child.into(),
            self.quiet_limit,
        ]
    }
}

fn parameter_index(key: &str) -> Result<usize, VariantError> {
    let names = PARAMETERS.map(|(name, ..)| name);
    names.iter().position(|name| name.eq_ignore_ascii_case(key)).ok_or_else(|| {
        let key = excerpt(key);
        let nearest = names.iter().min_by_key(|name| strsim::levenshtein(name, &key)).unwrap_or(&names[0]);
        let all = names.join(", ");
        VariantError(format!("unknown variant key '{key}' (did you mean {nearest}?); the keys are {all}"))
    })
}

fn parse_pair(pair: &str) -> Result<(&str, i64), VariantError> {
    let (key, value) =
        pair.split_once('=').ok_or_else(|| VariantError(format!("'{}' is not key=value", excerpt(pair.trim()))))?;
    let (key, value) = (key.trim(), value.trim());
    let not_a_number = |_| VariantError(format!("{} is '{}', not a whole number", excerpt(key), excerpt(value)));
    Ok((key, value.parse().map_err(not_a_number)?))
}

impl Default for Variant {
    fn default() -> Variant {
        Variant::STANDARD
    }
}

impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Variant, VariantError> {
        if !text.contains('=') {
            return Variant::built_in(text.trim()).ok_or_else(|| {
                let names = Variant::built_in_names().collect::<Vec<_>>().join(", ");
                VariantError(format!("unknown variant '{}'; give one of {names}, or key=value pairs", excerpt(text)))
            });
        }
        let pairs = text.split(',').filter(|pair| !pair.trim().is_empty()).map(parse_pair);
        Variant::from_pairs(pairs.collect::<Result<Vec<_>, _>>()?)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = Variant::built_in_names().find(|name| Variant::built_in(name) == Some(*self)) {
            return f.pad(name);
        }
        let changed =
            self.parameters().zip(Variant::default().parameters()).filter(|(ours, standard)| ours != standard);
        let pairs: Vec<_> = changed.map(|((name, value), _)| format!("{name}={value}")).collect();
        f.pad(&pairs.join(","))
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Variant {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Variant {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Variant, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
