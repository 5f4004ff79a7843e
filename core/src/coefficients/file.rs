//! Coefficients as text: a TOML file, or `name=value` pairs.

use std::collections::BTreeMap;
use std::fmt::Write;

use toml::{Spanned, Value};

use super::{Coefficients, Id, upgrade};
use crate::rules::excerpt;

pub(super) const SHIPPED: &str = include_str!("../../data/coefficients.toml");

const VERSION: i64 = 3;
/// A file that names no version is of this one too.
const FIRST_VERSION: i64 = 1;

/// Why coefficients were refused. None of them has then been changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CoefficientsError(String);

/// The values that a text names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CoefficientsFile {
    values: Vec<(Id, i32)>,
    /// `None` for pairs, which are always today's.
    version: Option<i64>,
}

impl CoefficientsFile {
    pub fn parse(text: &str) -> Result<CoefficientsFile, CoefficientsError> {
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
        let mut file = CoefficientsFile { version: Some(FIRST_VERSION), ..CoefficientsFile::default() };
        for (name, value) in entries {
            let result = if is_version(name.get_ref()) {
                file.set_version(value)
            } else {
                file.assign(name.get_ref(), &value.to_string())
            };
            result.map_err(|cause| at(name.span().start, &cause))?;
        }
        // The margins that an earlier copy left as they were built in do not suit today's search.
        if file.version < Some(VERSION) && file.is_complete() {
            file.values.retain(|&(id, value)| !upgrade::is_earlier_search_value(id, value));
        }
        Ok(file)
    }

    /// Reads `name=value` pairs joined by commas.
    pub fn from_pairs(pairs: &str) -> Result<CoefficientsFile, CoefficientsError> {
        let mut file = CoefficientsFile::default();
        for pair in pairs.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let (name, value) = pair
                .split_once('=')
                .ok_or_else(|| CoefficientsError(format!("'{}' is not name=value", excerpt(pair))))?;
            file.assign(name.trim(), value.trim()).map_err(CoefficientsError)?;
        }
        Ok(file)
    }

    pub fn is_first_version(&self) -> bool {
        self.version == Some(FIRST_VERSION)
    }

    /// Whether it is a copy of all coefficients, in which most values are no edits.
    fn is_complete(&self) -> bool {
        Id::all().filter(|id| id.declaration().group.is_scored()).all(|id| self.values().any(|(named, _)| named == id))
    }

    pub(super) fn values(&self) -> impl Iterator<Item = (Id, i32)> {
        self.values.iter().copied()
    }

    /// Its values as they are to act on a network. In a complete file of version 1, one that was left at the built-in
    /// value of its time was no edit, so it takes today's.
    pub fn values_on_network(&self) -> impl Iterator<Item = (Id, i32)> {
        let is_old_copy = self.is_first_version() && self.is_complete();
        self.values().map(move |(id, value)| {
            (id, if is_old_copy && value == upgrade::FIRST[id] { Coefficients::built_in()[id] } else { value })
        })
    }

    fn set_version(&mut self, value: &Value) -> Result<(), String> {
        if value.is_str() {
            return Err(format!("the version must be a number without quotes, as in version = {VERSION}"));
        }
        let known = value.as_integer().filter(|version| (FIRST_VERSION..=VERSION).contains(version));
        let version = known.ok_or_else(|| {
            format!("the version is {}, but this release reads up to version {VERSION}", excerpt(&value.to_string()))
        })?;
        self.version = Some(version);
        Ok(())
    }

    fn assign(&mut self, name: &str, value: &str) -> Result<(), String> {
        // Outside tuners send fractions.
        let number = value.trim_matches('"').parse::<f64>().ok().filter(|number| number.is_finite());
        let number = number.map(|number| number.round() as i32);
        let id = Id::lookup(name).map_err(|error| error.0)?;
        let range = &id.declaration().range;
        let number = number.filter(|number| range.contains(number)).ok_or_else(|| {
            format!("{name} is {}, but must be a number from {} to {}", excerpt(value), range.start(), range.end())
        })?;
        self.values.push((id, number));
        Ok(())
    }
}

impl Coefficients {
    /// The coefficients that play without a network: each file laid over the one before, and the first over the
    /// built-in values that it was written against.
    pub fn without_network(files: &[&CoefficientsFile]) -> Coefficients {
        let is_first_version = files.first().is_some_and(|file| file.is_first_version());
        let mut coefficients = if is_first_version { upgrade::FIRST.clone() } else { Coefficients::default() };
        coefficients.extend(files.iter().flat_map(|file| file.values()));
        coefficients
    }

    /// Sets the values that a TOML text names, as they are to act on a network.
    pub fn overlay_toml(&mut self, text: &str) -> Result<(), CoefficientsError> {
        CoefficientsFile::parse(text).map(|file| self.extend(file.values_on_network()))
    }

    /// The same for `name=value` pairs joined by commas.
    #[cfg(test)]
    pub fn overlay_pairs(&mut self, pairs: &str) -> Result<(), CoefficientsError> {
        CoefficientsFile::from_pairs(pairs).map(|file| self.extend(file.values()))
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
}

impl Id {
    /// As [`Id::named`], but it also knows earlier names, and suggests one for a name that is unknown.
    pub fn lookup(name: &str) -> Result<Id, CoefficientsError> {
        Id::named(name).or_else(|| upgrade::renamed(name)).ok_or_else(|| {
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
        assert_eq!(refusal("new = 1\nversion = 4"), "line 2: the version is 4, but this release reads up to version 3");
        assert!(refusal("version = '2'").contains("without quotes"));
        assert!(refusal("tempo = 1\ntower_1 100").starts_with("line 2: "));
        assert_eq!(refusal("# only a comment\n"), "it sets no coefficient");
        assert!(refusal("tempo = nan").contains("must be a number"));
    }

    #[test]
    fn an_earlier_copy_keeps_its_edits_of_the_search_and_takes_todays_other_values() {
        use crate::coefficients::search::{ASPIRATION_WINDOW, RAZOR_MARGIN};
        let mut edited = Coefficients::default();
        edited.extend([(ASPIRATION_WINDOW, 55), (RAZOR_MARGIN, 111)]);
        let read = |text: &str| {
            let read = Coefficients::without_network(&[&CoefficientsFile::parse(text).unwrap()]);
            [read[ASPIRATION_WINDOW], read[RAZOR_MARGIN]]
        };
        let earlier = edited.to_toml().replace("version = 3", "version = 2");
        assert_eq!(read(&earlier), [Coefficients::built_in()[ASPIRATION_WINDOW], 111]);
        assert_eq!(read(&edited.to_toml()), [55, 111]);
        assert_eq!(read("version = 2\naspiration_window = 55\nrazor_margin = 111"), [55, 111]);
    }

    #[test]
    fn earlier_names_still_set_their_coefficients() {
        let mut coefficients = Coefficients::default();
        coefficients.overlay_toml("version = 1\nno_hint_depth = 9").unwrap();
        assert_eq!(coefficients[crate::coefficients::search::IIR_DEPTH], 9);
    }
}
