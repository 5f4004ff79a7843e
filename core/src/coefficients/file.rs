//! Coefficients as text: a TOML file, or `name=value` pairs.

use std::collections::BTreeMap;
use std::fmt::Write;

use toml::{Spanned, Value};

use super::{Coefficients, Id};
use crate::rules::excerpt;

pub(super) const SHIPPED: &str = include_str!("../../data/coefficients.toml");

const VERSION: i64 = 1;

/// Names that an earlier release had. A file that sets one still opens, with a warning.
const RETIRED: &[&str] = &[];

/// Why coefficients were refused. None of them has then been changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CoefficientsError(String);

impl Coefficients {
    /// Sets the values that a TOML text names, and returns any warnings.
    pub fn overlay_toml(&mut self, text: &str) -> Result<Vec<String>, CoefficientsError> {
        self.overlay_toml_retiring(text, RETIRED)
    }

    fn overlay_toml_retiring(&mut self, text: &str, retired: &[&str]) -> Result<Vec<String>, CoefficientsError> {
        let at = |offset: usize, cause: &str| {
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            CoefficientsError(format!("line {line}: {cause}"))
        };
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(text).map_err(|error| {
            at(error.span().map_or(0, |span| span.start), &format!("{}; expected name = value", error.message().trim()))
        })?;
        if table.is_empty() {
            return Err(CoefficientsError("it sets no coefficient".into()));
        }
        let mut entries: Vec<_> = table.iter().collect();
        // The version comes first, since a newer file's unknown names are no misspellings.
        entries.sort_by_key(|(name, _)| (!is_version(name.get_ref()), name.span().start));
        let (mut changed, mut warnings) = (self.clone(), Vec::new());
        for (name, value) in entries {
            let result = if is_version(name.get_ref()) {
                check_version(value)
            } else {
                changed.assign(name.get_ref(), &value.to_string(), retired, &mut warnings)
            };
            result.map_err(|cause| at(name.span().start, &cause))?;
        }
        *self = changed;
        Ok(warnings)
    }

    /// Sets the values that `name=value` pairs joined by commas name, and returns any warnings.
    pub fn overlay_pairs(&mut self, pairs: &str) -> Result<Vec<String>, CoefficientsError> {
        let (mut changed, mut warnings) = (self.clone(), Vec::new());
        for pair in pairs.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let (name, value) = pair
                .split_once('=')
                .ok_or_else(|| CoefficientsError(format!("'{}' is not name=value", excerpt(pair))))?;
            changed.assign(name.trim(), value.trim(), RETIRED, &mut warnings).map_err(CoefficientsError)?;
        }
        *self = changed;
        Ok(warnings)
    }

    /// A file that sets every value.
    pub fn to_toml(&self) -> String {
        let mut text = format!("# `dualchess coefficients show` explains each value.\nversion = {VERSION}\n");
        let mut group = None;
        for id in Id::all() {
            let declaration = id.declaration();
            if group.replace(declaration.group) != group {
                let _ = write!(text, "\n# {}\n", declaration.group.name());
            }
            let _ = writeln!(text, "{} = {}", declaration.name, self[id]);
        }
        text
    }

    fn assign(&mut self, name: &str, value: &str, retired: &[&str], warnings: &mut Vec<String>) -> Result<(), String> {
        if retired.iter().any(|old| old.eq_ignore_ascii_case(name)) {
            warnings.push(format!("the coefficient {name} is retired and has no effect"));
            return Ok(());
        }
        let id = Id::lookup(name).map_err(|error| error.0)?;
        let range = &id.declaration().range;
        // Outside tuners send fractions.
        let number = value.trim_matches('"').parse::<f64>().ok().filter(|number| number.is_finite());
        match number.map(|number| number.round() as i32).filter(|number| range.contains(number)) {
            Some(number) => self.0[id.index()] = number,
            None => {
                return Err(format!(
                    "{name} is {}, but must be a number from {} to {}",
                    excerpt(value),
                    range.start(),
                    range.end()
                ));
            }
        }
        Ok(())
    }
}

impl Id {
    /// As [`Id::named`], with a suggestion for a name that is unknown.
    pub fn lookup(name: &str) -> Result<Id, CoefficientsError> {
        Id::named(name).ok_or_else(|| {
            let name = excerpt(name);
            let names = Id::all().map(|id| id.declaration().name.as_str());
            let nearest =
                names.min_by_key(|known| strsim::damerau_levenshtein(known, &name.to_lowercase())).unwrap_or_default();
            CoefficientsError(format!("unknown coefficient '{name}' (did you mean {nearest}?)"))
        })
    }
}

fn is_version(name: &str) -> bool {
    name.eq_ignore_ascii_case("version")
}

fn check_version(value: &Value) -> Result<(), String> {
    match value.as_integer() {
        Some(VERSION) => Ok(()),
        _ => Err(format!("the version is {}, but this release reads version {VERSION}", excerpt(&value.to_string()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coefficients::evaluation::{TEMPO, TOWER};

    fn refusal(text: &str) -> String {
        let mut coefficients = Coefficients::default();
        let error = coefficients.overlay_toml(text).unwrap_err();
        assert_eq!(coefficients, Coefficients::default());
        error.to_string()
    }

    #[test]
    fn the_shipped_file_sets_every_value() {
        let shipped: toml::Table = SHIPPED.parse().unwrap();
        assert_eq!(shipped, Coefficients::default().to_toml().parse().unwrap());
    }

    #[test]
    fn a_file_may_set_only_some_and_pairs_lie_over_it() {
        let mut coefficients = Coefficients::default();
        coefficients.overlay_toml("version = 1\r\nTower_3 = 333\r\ntempo = 7\r\n").unwrap();
        coefficients.overlay_pairs(" tempo = 8.6 ,").unwrap();
        assert_eq!((coefficients[TOWER.nth(2)], coefficients[TEMPO]), (333, 9));
        assert_eq!(coefficients[TOWER], Coefficients::default()[TOWER]);
    }

    #[test]
    fn faults_are_named_with_their_line() {
        assert_eq!(refusal("tempo = 1\ntowr_3 = 1"), "line 2: unknown coefficient 'towr_3' (did you mean tower_3?)");
        assert_eq!(refusal("\n\ntempo = 9999"), "line 3: tempo is 9999, but must be a number from -200 to 300");
        assert_eq!(refusal("new = 1\nversion = 2"), "line 2: the version is 2, but this release reads version 1");
        assert!(refusal("tempo = 1\ntower_1 100").starts_with("line 2: "));
        assert_eq!(refusal("# only a comment\n"), "it sets no coefficient");
        assert!(refusal("tempo = nan").contains("must be a number"));
    }

    #[test]
    fn a_retired_name_is_a_warning() {
        let mut coefficients = Coefficients::default();
        let warnings = coefficients.overlay_toml_retiring("old = 1\ntempo = 3", &["old"]).unwrap();
        assert_eq!(warnings, ["the coefficient old is retired and has no effect"]);
        assert_eq!(coefficients[TEMPO], 3);
    }
}
