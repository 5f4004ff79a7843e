//! The page's files, for a server to embed.

use include_dir::{Dir, include_dir};

pub static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
/// Where they lay when this was built.
pub const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/page");
