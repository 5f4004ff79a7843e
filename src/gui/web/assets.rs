//! The page's files, which are part of the binary.

use std::borrow::Cow;

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "analyse/analyse.js",
    "analyse/editor.js",
    "analyse/exchange.js",
    "analyse/graph.js",
    "analyse/insight.js",
    "analyse/lines.js",
    "analyse/moves.js",
    "analyse/overlays.js",
    "analyse/print.js",
    "analyse/review.js",
    "analyse/toolbar.js",
    "analyse/tree-view.js",
    "analyse/tree.js",
    "board/animation.js",
    "board/arrows.js",
    "board/board.js",
    "board/builder.js",
    "board/chooser.js",
    "board/geometry.js",
    "board/input.js",
    "board/marks.js",
    "board/prompt.js",
    "board/stage.js",
    "board/tower.js",
    "icon.svg",
    "index.html",
    "learn/learn.js",
    "learn/lessons.js",
    "learn/rules.js",
    "lib/connection.js",
    "lib/dialog.js",
    "lib/dom.js",
    "lib/fields.js",
    "lib/icons.js",
    "lib/links.js",
    "lib/move-text.js",
    "lib/notation.js",
    "lib/plan-view.js",
    "lib/preferences.js",
    "lib/sound.js",
    "lib/storage.js",
    "lib/toast.js",
    "lib/variant-field.js",
    "main.js",
    "play/actions.js",
    "play/cards.js",
    "play/games.js",
    "play/move-list.js",
    "play/play.js",
    "play/players.js",
    "play/seats.js",
    "play/setup.js",
    "puzzles/puzzles.js",
    "puzzles/shelf.js",
    // In the order of the cascade.
    "styles/theme.css",
    "styles/layout.css",
    "styles/controls.css",
    "styles/board.css",
    "styles/panels.css",
    "styles/print.css",
];

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/gui/page");

/// This folder is served as one sheet, since each request delays the first board.
const STYLES: &str = "styles/";

/// The page runs its own scripts and no others, and talks to its own server alone.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) async fn serve(uri: Uri) -> Response {
    let wanted = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let is_wanted = |name: &str| name == wanted || (wanted == STYLES && name.starts_with(STYLES));
    let files: Vec<_> = FILES.iter().filter(|(name, _)| is_wanted(name)).collect();
    let Some((name, _)) = files.first() else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, files.iter().map(|(name, embedded)| contents(name, embedded)).collect::<String>()).into_response()
}

/// A debug build shows changes to the page without being built again.
fn contents(name: &str, embedded: &'static str) -> Cow<'static, str> {
    let edited = cfg!(debug_assertions).then(|| std::fs::read_to_string(format!("{SOURCE}/{name}")).ok()).flatten();
    edited.map_or(Cow::Borrowed(embedded), Cow::Owned)
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use super::*;

    fn files_under(folder: &Path) -> Vec<PathBuf> {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn every_file_of_the_page_is_embedded() {
        // The types are comments for the type checker, and no browser asks for them.
        for path in files_under(Path::new(SOURCE)).iter().filter(|path| !path.ends_with("types.js")) {
            let name = path.strip_prefix(SOURCE).unwrap();
            assert!(FILES.iter().any(|(known, _)| Path::new(known) == name), "add {name:?} to FILES");
        }
    }
}
