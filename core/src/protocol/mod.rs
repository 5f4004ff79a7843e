//! UCI and UGI: a thin shell over the engine. `protocol/README.md` is the reference.

mod command;
mod diagram;
mod go;
mod questions;
mod reply;
mod reporter;
mod session;
#[cfg(test)]
mod tests;

pub use diagram::diagram;
pub use session::Session;

/// Which of the two protocols is spoken. Either reads the other's commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialect {
    Uci,
    Ugi,
}

/// The first word, and the rest without the space round it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
