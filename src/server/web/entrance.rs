//! The two pages on the way in: one for a visitor without the token, and one that hands it to a browser.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, PreEscaped, html};
use tempfile::TempPath;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; \
                      base-uri 'none'; frame-ancestors 'none'";
const STYLE: &str = "body { font: 1.05rem/1.5 system-ui, sans-serif; max-width: 38rem; margin: 15vh auto; \
                     padding: 0 1rem } input, button { font: inherit; padding: 0.3rem 0.6rem }";

/// Says how to get in, and takes the token. `is_wrong` if the visitor has just tried one.
pub(super) fn locked(is_wrong: bool) -> Response {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { "Dual chess" }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) }
            }
            body {
                main {
                    h1 { "This board needs its token" }
                    @if is_wrong { p role="alert" { strong { "That is not this board’s token." } } }
                    p {
                        "It keeps other people out of your games. Open the whole address that "
                        code { "dualchess gui" } " printed, or paste it here. This browser then remembers it."
                    }
                    form {
                        label { "Address or token " input name="token" required autofocus autocomplete="off"; }
                        " " button { "Open the board" }
                    }
                    p { "The token is also in the file " code { "games/token" } " of the board’s data folder." }
                }
            }
        }
    };
    let headers = [(header::CONTENT_SECURITY_POLICY, POLICY), (header::CACHE_CONTROL, "no-store")];
    (StatusCode::UNAUTHORIZED, headers, Html(page.into_string())).into_response()
}

/// A file that only its owner can read, and that sends a browser on to `url`. A browser is started with
/// this in place of the address, since every user of a computer can read a command's arguments.
pub(crate) fn forwarding_file(url: &str, private_folder: &Path) -> io::Result<TempPath> {
    let page = html! {
        (DOCTYPE)
        meta charset="utf-8";
        meta http-equiv="refresh" content={ "0; url=" (url) };
        title { "Dual chess" }
        a href=(url) { "Open the board" }
    };
    // A browser that is a snap, as on Ubuntu, can read only the home folder, and nothing hidden in it.
    let for_snaps = std::env::home_dir().filter(|home| home.join("snap").is_dir());
    let folder: PathBuf = for_snaps.map_or_else(|| std::path::absolute(private_folder), Ok)?;
    let mut file = tempfile::Builder::new().prefix("dualchess-").suffix(".html").tempfile_in(folder)?;
    file.write_all(page.into_string().as_bytes())?;
    Ok(file.into_temp_path())
}
