//! The options that an engine declares, and the commands that set them.

use anyhow::{Result, anyhow, bail};
use dualchess_core::rules::{Variant, excerpt};

const ANY_VARIANT: &str = "Rules";
const NAMED_VARIANT: &str = "UCI_Variant";

/// An `option` line.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Declaration {
    name: String,
    kind: Kind,
}

#[derive(Debug, PartialEq, Eq)]
enum Kind {
    Spin {
        min: Option<i128>,
        max: Option<i128>,
    },
    Check,
    Combo(Vec<String>),
    Button,
    /// A string, or a type that we do not know.
    Text,
}

impl Declaration {
    /// Reads the words after `option name`.
    pub(super) fn parse(words: &[&str]) -> Declaration {
        let (name, fields) = words.split_at(words.iter().position(|&word| word == "type").unwrap_or(words.len()));
        // A field is its keyword, and all the words up to the next one.
        let fields = || fields.chunk_by(|_, next| !matches!(*next, "default" | "min" | "max" | "var"));
        let values = |keyword| fields().filter(move |field| field[0] == keyword).map(|field| field[1..].join(" "));
        let number = |keyword| values(keyword).next()?.parse().ok();
        let kind = match values("type").next().as_deref() {
            Some("spin") => Kind::Spin { min: number("min"), max: number("max") },
            Some("check") => Kind::Check,
            Some("combo") if values("var").next().is_some() => Kind::Combo(values("var").collect()),
            Some("button") => Kind::Button,
            _ => Kind::Text,
        };
        Declaration { name: name.join(" "), kind }
    }

    /// An engine ignores or clamps a value that it does not allow, and a match would not measure
    /// what was meant. So such a value is an error.
    pub(crate) fn command(&self, value: &str) -> Result<String> {
        let name = &self.name;
        if value.contains(['\n', '\r']) {
            bail!("the value of the option {} has a line break", excerpt(name));
        }
        let refusal = |allowed: &str| anyhow!("its option {} takes {allowed}, not '{}'", excerpt(name), excerpt(value));
        let flag = || value.trim().to_ascii_lowercase().parse::<bool>().map_err(|_| refusal("true or false"));
        let value = match &self.kind {
            Kind::Spin { min, max } => {
                let bound =
                    |word, bound: &Option<i128>| bound.map(|bound| format!(" {word} {bound}")).unwrap_or_default();
                let allowed = || refusal(&format!("a whole number{}{}", bound("from", min), bound("to", max)));
                value
                    .trim()
                    .parse()
                    .ok()
                    .filter(|&number| self.clamp(number) == number)
                    .ok_or_else(allowed)?
                    .to_string()
            }
            Kind::Check => flag()?.to_string(),
            Kind::Combo(choices) => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value.trim()));
                choice.ok_or_else(|| refusal(&format!("one of {}", super::shortened(&choices.join(", ")))))?.clone()
            }
            Kind::Button if value.is_empty() || flag()? => String::new(),
            Kind::Button => return Ok(String::new()),
            Kind::Text => value.to_owned(),
        };
        Ok(if value.is_empty() {
            format!("setoption name {name}\n")
        } else {
            format!("setoption name {name} value {value}\n")
        })
    }

    /// The nearest number within the declared range.
    pub(crate) fn clamp(&self, number: i128) -> i128 {
        let Kind::Spin { min, max } = self.kind else { return number };
        number.min(max.unwrap_or(number)).max(min.unwrap_or(i128::MIN))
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

    pub(crate) fn find(&self, name: &str) -> Option<&Declaration> {
        let name = normalized(name);
        self.0.iter().find(|declared| normalized(&declared.name) == name)
    }

    /// Whether an option chooses the rules, which follow the game instead.
    pub(crate) fn is_variant(name: &str) -> bool {
        [ANY_VARIANT, NAMED_VARIANT].map(normalized).contains(&normalized(name))
    }

    /// A match with a misspelt option would measure nothing, so an undeclared one is an error.
    pub(crate) fn command(&self, name: &str, value: &str) -> Result<String> {
        if Options::is_variant(name) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_must_be_one_that_the_declaration_allows() {
        let (spin, combo) = ("A b type spin default 1 min -5 max 9", "A b type combo default x var x var Very Solid");
        for (declaration, value, expected) in [
            (spin, "-5", Ok(" value -5")),
            (spin, "10", Err("a whole number from -5 to 9, not '10'")),
            (spin, "1.5", Err("a whole number")),
            ("A b type spin", "99999999999", Ok(" value 99999999999")),
            ("A b type check default false", "True", Ok(" value true")),
            ("A b type check default false", "on", Err("true or false")),
            (combo, "very solid", Ok(" value Very Solid")),
            (combo, "Very", Err("one of x, Very Solid")),
            ("A b type button", "true", Ok("")),
            ("A b type string default min 3", "any  thing", Ok(" value any  thing")),
        ] {
            let command = Declaration::parse(&declaration.split(' ').collect::<Vec<_>>()).command(value);
            match expected {
                Ok(rest) => assert_eq!(command.unwrap(), format!("setoption name A b{rest}\n")),
                Err(cause) => assert!(command.unwrap_err().to_string().contains(cause), "{declaration}: {value}"),
            }
        }
    }
}
