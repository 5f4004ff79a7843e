//! The options that an engine declares, and the commands that set them.

use anyhow::{Result, bail};
use dualchess_core::rules::{Variant, excerpt};

const ANY_VARIANT: &str = "Rules";
const NAMED_VARIANT: &str = "UCI_Variant";

/// An `option` line.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Declaration {
    name: String,
}

impl Declaration {
    /// Reads the words after `option name`.
    pub(super) fn parse(words: &[&str]) -> Declaration {
        Declaration { name: words.split(|&word| word == "type").next().unwrap_or_default().join(" ") }
    }

    fn command(&self, value: &str) -> Result<String> {
        let name = &self.name;
        if value.contains(['\n', '\r']) {
            bail!("the value of the option {} has a line break", excerpt(name));
        }
        Ok(if value.is_empty() {
            format!("setoption name {name}\n")
        } else {
            format!("setoption name {name} value {value}\n")
        })
    }
}

#[derive(Default)]
pub(crate) struct Options(Vec<Declaration>);

/// In a shell, `MoveOverhead` is easier to type than `Move Overhead`.
fn normalized(name: &str) -> String {
    name.replace([' ', '_'], "").to_lowercase()
}

impl Options {
    pub(super) fn declare(&mut self, declaration: Declaration) {
        self.0.push(declaration);
    }

    fn find(&self, name: &str) -> Option<&Declaration> {
        let name = normalized(name);
        self.0.iter().find(|declared| normalized(&declared.name) == name)
    }

    /// A match with a misspelt option would measure nothing, so an undeclared one is an error.
    pub(crate) fn command(&self, name: &str, value: &str) -> Result<String> {
        if [ANY_VARIANT, NAMED_VARIANT].map(normalized).contains(&normalized(name)) {
            bail!("the referee must know the rules too: give --variant instead of the option {name}");
        }
        let Some(declared) = self.find(name) else {
            let wanted = normalized(&excerpt(name));
            let nearest = self.0.iter().min_by_key(|known| strsim::levenshtein(&normalized(&known.name), &wanted));
            let hint = nearest.map(|nearest| format!(" (did you mean {}?)", excerpt(&nearest.name)));
            bail!("it has no option '{}'{}", excerpt(name), hint.unwrap_or_default());
        };
        declared.command(value)
    }

    pub(super) fn variant_command(&self, variant: Variant) -> Result<String> {
        let text = variant.to_string();
        let is_named = Variant::built_in(&text).is_some();
        match self.find(ANY_VARIANT).or(self.find(NAMED_VARIANT).filter(|_| is_named)) {
            Some(option) => option.command(&text),
            None if is_named => bail!("it has neither the option {ANY_VARIANT} nor {NAMED_VARIANT}"),
            None => bail!("it has no option {ANY_VARIANT}"),
        }
    }
}
