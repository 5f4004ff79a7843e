//! One move of each operation on a small board, for the diagrams in the rules.

use anyhow::Result;
use dualchess_core::rules::{Position, Variant};
use serde_json::{Value, json};

use super::{Ply, Voice};

/// An operation that the variant's numbers rule out has no example.
pub fn examples(variant: Variant) -> Result<Vec<Value>> {
    let small = variant.with("home_ranks", 1)?.with("files", 4)?.with("ranks", 3)?;
    let number = |name| variant.parameter(name) as u8;
    let letter = |mass: u8| char::from(b'A' + mass - 1);
    let (sower, burster) = (number("sow_min").max(4), number("burst_min").max(4).next_multiple_of(2));
    let path = ["-b1", "+c1", "-c2", "-d2", "-d3", "-c3"][..usize::from(variant.sown_units(sower))].concat();
    let examples = [
        ("a3/4/B3".into(), "Ra1-c1".into()),
        ("a3/4/B1c1".into(), "Ba1+c1".into()),
        ("a3/3c/Bd2".into(), "Ga1xb1+d2".into()),
        (format!("a3/4/{}1b1", letter(sower)), format!("Ta1{path}")),
        (format!("a3/1{}2/4", letter(burster)), "Sb2-b1-c2".into()),
        ("a3/4/1DD1".into(), format!("Nc2={}", number("max_child").min(2))),
    ];
    let example = |(board, mv): (String, String)| {
        let position = Position::from_fen(&format!("{board} w"), small).ok()?;
        let ply = Ply::new(&position, position.parse_move(&mv).ok()?, Voice::Report(None));
        Some(json!({ "before": position.to_string(), "ply": ply }))
    };
    Ok(examples.into_iter().filter_map(example).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_operation_that_a_variant_has_is_shown() {
        for (variant, count) in [
            ("standard", 6),
            ("tiny", 6),
            ("max_range=2,sow_min=9,sow_max=6,max_child=1", 6),
            ("max_mass=8,sow_min=9,burst_min=9", 4),
        ] {
            assert_eq!(examples(variant.parse().unwrap()).unwrap().len(), count, "{variant}");
        }
    }
}
