//! The page's files, which are part of the binary.

use std::borrow::Cow;
use std::path::Path;

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use dualchess_board::page::{FILES as PAGE, SOURCE};
use include_dir::File;

const STYLES: &str = "styles/all.css";

/// The page runs its own scripts and no others, and talks to its own server alone.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) async fn serve(uri: Uri) -> Response {
    let files: Vec<&File> = match uri.path().strip_prefix('/').unwrap_or_default() {
        "" => PAGE.get_file("index.html").into_iter().collect(),
        "styles/" | STYLES => styles(),
        name => PAGE.get_file(name).into_iter().collect(),
    };
    let Some(first) = files.first() else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let content_type = match first.path().extension().and_then(|extension| extension.to_str()) {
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
    (headers, files.into_iter().map(contents).collect::<Vec<_>>().concat()).into_response()
}

/// The sheets that the first one imports. They are served as one, since each request delays the first board.
fn styles() -> Vec<&'static File<'static>> {
    let imports = PAGE.get_file(STYLES).and_then(File::contents_utf8).unwrap_or_default().lines();
    let names = imports.filter_map(|line| line.strip_prefix("@import \"")?.strip_suffix("\";"));
    names.filter_map(|name| PAGE.get_file(format!("styles/{name}"))).collect()
}

/// A debug build shows changes to a file without being built again.
fn contents(file: &'static File) -> Cow<'static, [u8]> {
    let edited = cfg!(debug_assertions).then(|| std::fs::read(Path::new(SOURCE).join(file.path())).ok()).flatten();
    edited.map_or(Cow::Borrowed(file.contents()), Cow::Owned)
}
