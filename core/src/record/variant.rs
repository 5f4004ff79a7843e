//! A variant as users give it: a built-in name, `key=value` pairs, or the path of a TOML file.

use std::path::Path;

use super::text::{self, Lines, TextError};
use crate::rules::{Variant, VariantError, excerpt};

/// The only value of the optional `version` key of a variant file.
const VERSION: i64 = 1;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Text(#[from] VariantError),
    #[error(transparent)]
    File(#[from] TextError),
}

/// Reads any of the three forms.
pub fn load(
    given: &str,
    is_file: impl FnOnce(&Path) -> bool,
    open: impl FnOnce(&Path) -> Result<Lines, TextError>,
) -> Result<Variant, LoadError> {
    let path = Path::new(given.trim());
    let like_a_path = !given.contains('=') && (given.contains(['/', '\\', '.']) || given == "-");
    match text::clean(given.to_owned()).parse() {
        Err(_) if like_a_path || is_file(path) => {
            let lines = open(path)?;
            let name = lines.name().to_owned();
            Ok(from_toml(&name, &lines.read_all()?)?)
        }
        parsed => Ok(parsed?),
    }
}

fn from_toml(name: &str, text: &str) -> Result<Variant, TextError> {
    let error_at = |offset: Option<usize>, cause: &str| {
        let line = offset.map(|offset| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1);
        TextError::new(name, line, cause)
    };
    let table: std::collections::BTreeMap<String, toml::Spanned<toml::Value>> =
        toml::from_str(text).map_err(|error| error_at(error.span().map(|span| span.start), error.message().trim()))?;
    let mut pairs = Vec::new();
    for (key, value) in &table {
        let refuse = |cause: String| error_at(Some(value.span().start), &cause);
        let number = value.get_ref().as_integer().or_else(|| value.get_ref().as_str()?.trim().parse().ok());
        match number {
            None => return Err(refuse(format!("{} must be a whole number", excerpt(key)))),
            Some(number) if !key.eq_ignore_ascii_case("version") => pairs.push((key.as_str(), number)),
            Some(VERSION) => {}
            Some(other) => return Err(refuse(format!("version is {other}, but this program reads {VERSION}"))),
        }
    }
    if pairs.is_empty() {
        return Err(error_at(None, "it sets no parameter of a variant"));
    }
    Variant::from_pairs(pairs).map_err(|error| {
        let cause = error.to_string();
        let is_named = |key: &str| cause.starts_with(&format!("{key} ")) || cause.contains(&format!("'{key}'"));
        let blamed = table.iter().find(|(key, _)| is_named(key));
        error_at(blamed.map(|(_, value)| value.span().start), &cause)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_name_the_line() {
        for text in ["files = 6\nranks = 9", "files = 6\nrnaks = 6", "files = 6\nranks", "files = 6\nversion = 2"] {
            assert_eq!(from_toml("v", text).unwrap_err().line, Some(2), "{text}");
        }
    }
}
