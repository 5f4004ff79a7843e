//! Opens the text files that users name. The path `-` is standard input.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use dualchess_core::record::list::{self, Entry};
use dualchess_core::record::pgn;
use dualchess_core::record::text::{Encoding, Lines, TextError};
use dualchess_core::record::variant::{self, LoadError};
use dualchess_core::rules::Variant;

/// What `--encoding` names. It holds for the whole process, like a locale.
static ENCODING: OnceLock<Encoding> = OnceLock::new();

/// Names the encoding of users' text, before any is read.
pub(crate) fn name_encoding(encoding: Encoding) {
    ENCODING.get_or_init(|| encoding);
}

pub(crate) fn encoding() -> Encoding {
    ENCODING.get().copied().unwrap_or_default()
}

/// What errors call a file.
pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// A file that a person or another program may have written.
pub(crate) fn lines(path: &Path) -> Result<Lines, TextError> {
    open(path, encoding())
}

/// A file that this program wrote, and so in UTF-8 whatever `--encoding` says.
pub(crate) fn own_lines(path: &Path) -> Result<Lines, TextError> {
    Ok(open(path, Encoding::default())?.with_cure("save the file as UTF-8"))
}

/// A file in an encoding that the caller names.
pub(crate) fn open(path: &Path, encoding: Encoding) -> Result<Lines, TextError> {
    let name = name_of(path);
    if path == Path::new("-") {
        return Ok(Lines::decoding(&name, io::stdin(), encoding));
    }
    if path.is_dir() {
        return Err(TextError::new(&name, None, "it is a folder, not a file"));
    }
    Ok(Lines::decoding(&name, File::open(path).map_err(|error| TextError::unreadable(&name, &error))?, encoding))
}

/// `variant` is for the games that name none.
pub(crate) fn games(path: &Path, variant: Variant) -> Result<pgn::Reader, TextError> {
    Ok(pgn::Reader::new(lines(path)?, variant))
}

/// `variant` is for the lines that name none.
pub(crate) fn positions(path: &Path, variant: Variant) -> Result<list::Reader, TextError> {
    Ok(list::Reader::new(lines(path)?, variant))
}

/// A whole list: a bad line or an empty list is an error.
pub(crate) fn all_positions(path: &Path, variant: Variant) -> Result<Vec<Entry>, TextError> {
    positions(path, variant)?.read_all()
}

/// A built-in name, `key=value` pairs, or the path of a TOML file.
pub(crate) fn variant(given: &str) -> Result<Variant, LoadError> {
    variant::load(given, Path::is_file, lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_three_forms_give_the_same_rules() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("six=six.toml");
        std::fs::write(&path, "\u{feff}version = 1\r\nFiles = 6\r\nranks\u{a0}= 6\r\nhome_ranks = 2").unwrap();
        assert_eq!(variant(path.to_str().unwrap()), Ok(variant("small").unwrap()));
        assert_eq!(variant("files=6, ranks=6, home_ranks=2"), Ok(variant("small").unwrap()));
        assert!(variant("missing.toml").unwrap_err().to_string().starts_with("missing.toml: cannot be read"));
    }
}
