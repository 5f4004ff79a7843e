//! An engine's command as users type it: where the program is, and what its arguments are.

use std::path::{Path, PathBuf, is_separator};
use std::{env, io};

use super::Spec;
use crate::storage::is_same;

impl Spec {
    /// Takes the path of a program, or a command line whose arguments go before those already set.
    /// The folder must be set first.
    pub(crate) fn set_command(&mut self, text: &str) -> Result<(), String> {
        let mut program = PathBuf::from(text);
        if text.trim().contains(char::is_whitespace) && self.locate(&program).is_none() {
            let mut words = split_words(text)?;
            program = words.drain(..words.len().min(1)).next().ok_or("it names no program")?.into();
            if !text.trim_start().starts_with(['"', '\'']) && on_the_path(&program).next().is_none() {
                self.check_split(&program, &words)?;
            }
            self.arguments.splice(..0, words);
        }
        if let Some(folder) = &self.folder
            && existing(folder.join(&program)).or_else(|| on_the_path(&program).next()).is_none()
            && existing(program.clone()).is_some()
        {
            log::warn!("{} has no {}, so that of the current folder plays", folder.display(), program.display());
        }
        self.program = Some(program);
        Ok(())
    }

    /// A mistyped path with a space looks just like a program with arguments, and its first word may
    /// well be another engine.
    fn check_split(&self, program: &Path, arguments: &[String]) -> Result<(), String> {
        let advice = "check the path, or put the program in quotes if the rest are its arguments";
        let doubtful: Vec<_> =
            arguments.iter().take_while(|word| !word.starts_with('-') && !word.contains('=')).collect();
        let inside = |path: &Path| self.folder.clone().unwrap_or_default().join(path);
        for word in &doubtful {
            let parent =
                Path::new(word).parent().filter(|_| word.contains(is_separator) && Path::new(word).is_relative());
            if parent.is_some_and(|parent| !inside(parent).is_dir()) {
                return Err(format!("there is no such file, and '{word}' looks like the rest of its path; {advice}"));
            }
        }
        if doubtful.first().is_some_and(|word| !inside(Path::new(word)).exists()) {
            log::warn!("running {} with the arguments {arguments:?}; {advice}", program.display());
        }
        Ok(())
    }

    /// Looks in the engine's folder, then for a bare name on the `PATH`, then in our own folder.
    fn locate(&self, program: &Path) -> Option<PathBuf> {
        let in_folder = self.folder.as_ref().and_then(|folder| existing(folder.join(program)));
        in_folder.or_else(|| on_the_path(program).next()).or_else(|| existing(program.to_owned()))
    }

    /// Whether its program is found in its folder or on the `PATH`, as it then must be on any other machine.
    pub(crate) fn is_installed(&self) -> bool {
        let Some(program) = self.program.as_ref().filter(|program| program.is_relative()) else { return false };
        self.locate(program).is_some_and(|found| found != *program)
    }

    pub(crate) fn is_this_program(&self) -> bool {
        matches!((self.program_path(), env::current_exe()), (Ok(engine), Ok(this)) if is_same(&engine, &this))
    }

    /// Absolute if the program exists, so that no working folder can change its meaning.
    pub(super) fn program_path(&self) -> io::Result<PathBuf> {
        let Some(program) = &self.program else { return env::current_exe() };
        self.locate(program).map_or_else(|| Ok(program.clone()), std::path::absolute)
    }
}

/// The file, which on Windows may be named without its `.exe`.
fn existing(path: PathBuf) -> Option<PathBuf> {
    let mut suffixed = path.clone().into_os_string();
    suffixed.push(env::consts::EXE_SUFFIX);
    [path, suffixed.into()].into_iter().find(|path| path.is_file())
}

fn on_the_path(program: &Path) -> impl Iterator<Item = PathBuf> {
    let folders = env::var_os("PATH").filter(|_| program.components().count() == 1);
    let folders: Vec<_> = folders.iter().flat_map(env::split_paths).collect();
    folders.into_iter().filter_map(move |folder| existing(folder.join(program)))
}

/// Splits at spaces that are outside quotes. A backslash is an ordinary character, so that a Windows
/// path stays whole; it escapes only a space or a quote, and only in a word that is no such path so far.
pub(crate) fn split_words(text: &str) -> Result<Vec<String>, &'static str> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let is_in_a_path = word.as_ref().is_some_and(|word| word.contains('\\'));
        let is_escapable = |next: &char| match quote {
            None => next.is_whitespace() || matches!(next, '"' | '\''),
            Some(quote) => quote == '"' && *next == '"',
        };
        match character {
            '\\' if !is_in_a_path => {
                word.get_or_insert_default().push(characters.next_if(is_escapable).unwrap_or('\\'))
            }
            _ if quote == Some(character) => quote = None,
            '"' | '\'' if quote.is_none() => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            _ if quote.is_none() && character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    if quote.is_some() { Err("a quote is not closed") } else { Ok(words) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_keep_their_backslashes_and_lose_their_quotes() {
        for (text, words) in [
            (r"--net C:\nets\new.bin  -v", &["--net", r"C:\nets\new.bin", "-v"][..]),
            (r"\\server\share\a C:\logs\ -v", &[r"\\server\share\a", r"C:\logs\", "-v"]),
            (r#""C:\My Nets\" --name='a "b"' '' #1"#, &[r"C:\My Nets\", r#"--name=a "b""#, "", "#1"]),
            (r#"my\ own\ file "say \"hi\"""#, &["my own file", r#"say "hi""#]),
            (" ", &[]),
        ] {
            assert_eq!(split_words(text).unwrap(), words, "{text}");
        }
        assert!(split_words("it's").is_err());
    }
}
