//! Which coefficients a tuner may change.

use anyhow::{Result, ensure};
use dualchess_core::coefficients::Id;
use dualchess_core::rules::excerpt;
use wildmatch::WildMatch;

/// Some coefficients, in the order of their declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Selection(Vec<Id>);

impl Selection {
    /// Those that `only` names (all, if it is empty) and `freeze` does not. A name is that of a
    /// coefficient, of a series such as `tower` or of a group, and may hold `*`.
    pub fn new(only: &[String], freeze: &[String]) -> Result<Selection> {
        let (chosen, frozen) = (named(only)?, named(freeze)?);
        let ids: Vec<Id> =
            Id::all().filter(|id| (only.is_empty() || chosen.contains(id)) && !frozen.contains(id)).collect();
        ensure!(!ids.is_empty(), "--only and --freeze leave no coefficient");
        Ok(Selection(ids))
    }

    pub fn ids(&self) -> &[Id] {
        &self.0
    }

    pub fn filter(&self, keep: impl Fn(Id) -> bool) -> Selection {
        Selection(self.0.iter().copied().filter(|&id| keep(id)).collect())
    }
}

impl FromIterator<Id> for Selection {
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Selection {
        let chosen: Vec<Id> = ids.into_iter().collect();
        Selection(Id::all().filter(|id| chosen.contains(id)).collect())
    }
}

fn named(names: &[String]) -> Result<Vec<Id>> {
    let mut ids = Vec::new();
    for name in names.iter().flat_map(|names| names.split_whitespace()).map(str::to_lowercase) {
        let (before, pattern) = (ids.len(), WildMatch::new(&name));
        ids.extend(Id::all().filter(|id| {
            let declared = id.declaration();
            pattern.matches(&declared.name) || name == declared.term || name == declared.group.name()
        }));
        if ids.len() == before {
            ensure!(!name.contains('*'), "no coefficient matches '{}'; `coefficients show` lists them", excerpt(&name));
            ids.push(Id::lookup(&name)?);
        }
    }
    Ok(ids)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn select(only: &str, freeze: &str) -> Result<Vec<&'static str>> {
        let list = |text: &str| text.split_terminator(',').map(String::from).collect::<Vec<_>>();
        Ok(Selection::new(&list(only), &list(freeze))?.0.iter().map(|id| id.declaration().name.as_str()).collect())
    }

    #[test]
    fn names_series_groups_and_patterns_select() {
        assert_eq!(select("Tempo, tower_2", "").unwrap(), ["tower_2", "tempo"]);
        assert_eq!(select("few_towers", "*_t*s_3,*4").unwrap(), ["few_towers_1", "few_towers_2"]);
        assert!(select("", "kernels").unwrap().iter().all(|name| !name.starts_with("kernel")));
        assert!(select("tempi", "").unwrap_err().to_string().contains("did you mean tempo"));
        assert!(select("x*y", "").unwrap_err().to_string().contains("no coefficient matches"));
        assert!(select("tempo", "evaluation").unwrap_err().to_string().contains("leave no coefficient"));
    }
}
