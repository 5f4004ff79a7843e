//! A processor for which we have no vector code. On the others, a file of their own takes this one's place.

use super::Portable;

pub fn detect() -> Option<Portable> {
    None
}
