//! In each crate, a module uses only those that its `lib.rs` declares before it.

use std::fs;
use std::path::{Path, PathBuf};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// A file's code, without its comments and its tests, which may use any layer.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        _ if path.file_stem().is_some_and(|name| name == "tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.exists().then(|| path.to_owned())),
    }
}

/// The first name of every path that follows `root`, also where several are in braces.
fn names_after<'a>(code: &'a str, root: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        let mut depth = 0;
        names.extend(words(rest).next());
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match depth {
                0 => break,
                1 if c == ',' => names.extend(words(rest[at..].split('}').next().unwrap()).next()),
                _ => {}
            }
        }
    }
    names
}

/// Each use of a later layer.
fn violations(source: &Path) -> Vec<String> {
    let lib = code(&source.join("lib.rs"));
    let declared =
        lib.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let layers: Vec<&str> = declared.collect();
    assert!(layers.len() > 1, "{}", source.display());
    // A name that `lib.rs` exports belongs to the layer that begins its line.
    let layer_of = |name: &str| {
        let exporter = || {
            words(lib.lines().find(|line| words(line).any(|word| word == name))?)
                .find(|word| !["pub", "use"].contains(word))
        };
        let module = if layers.contains(&name) { name } else { exporter()? };
        layers.iter().position(|layer| *layer == module)
    };
    let mut found = Vec::new();
    for (own, layer) in layers.iter().enumerate() {
        for file in [files(&source.join(layer)), files(&source.join(layer).with_extension("rs"))].concat() {
            let depth = file.strip_prefix(source).unwrap().iter().filter(|part| *part != "mod.rs").count();
            let code = code(&file);
            let used = [names_after(&code, "crate::"), names_after(&code, &"super::".repeat(depth))].concat();
            let later = used.into_iter().filter(|name| layer_of(name) > Some(own));
            found.extend(later.map(|name| format!("{} uses {name}", file.display())));
        }
    }
    found
}

#[test]
fn no_layer_uses_a_later_one() {
    for source in ["src", "core/src", "board/src"] {
        assert_eq!(violations(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source)), Vec::<String>::new());
    }
}

#[test]
fn every_way_to_name_a_later_layer_is_found() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lib.rs"), "mod low;\npub mod own;\nmod high;\npub use high::Top;").unwrap();
    for (code, count) in [
        ("use crate::low::high;\n// crate::high", 0),
        ("use crate::{low::{a, high}, high::b};", 1),
        ("fn f() { super::high::g(); crate::Top::new() }", 2),
    ] {
        fs::write(folder.path().join("own.rs"), code).unwrap();
        assert_eq!(violations(folder.path()).len(), count, "{code}");
    }
}
