//! The questions that let a GUI do without the rules.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::client::Client;
use crate::{MIDDLEGAME, positions};

fn choices(answer: &Value) -> Vec<String> {
    answer["next"].as_array().unwrap().iter().map(|choice| choice["prefix"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn next_leads_to_every_legal_move_and_describe_agrees() {
    let mut client = Client::at("7a/8/8/8/2b5/1dDD4/8/8 w");
    let (mut open, mut built) = (vec![String::new()], BTreeSet::new());
    while let Some(prefix) = open.pop() {
        let answer = client.json(&format!("next {prefix}"));
        assert_eq!(answer["prefix"], prefix);
        assert!(answer["whole"] == true || !choices(&answer).is_empty(), "{prefix} is a dead end");
        if let Some(mv) = answer["move"].as_str() {
            let description = client.json(&format!("describe {prefix}"));
            assert_eq!((&description["move"], &description["fen"]), (&answer["move"], &answer["fen"]));
            built.insert(mv.to_owned());
        }
        open.extend(choices(&answer));
    }
    assert_eq!(built, client.ask("moves").split(' ').map(str::to_owned).collect());
    assert_eq!(client.json("status")["legal_moves"], built.len());
    assert_eq!(built.iter().map(|mv| &mv[..1]).collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn moves_can_be_built_in_the_widest_positions() {
    let mut rng = fastrand::Rng::with_seed(2);
    for position in positions(include_str!("../../positions/wide.txt")) {
        let mut client = Client::at(position);
        for _ in 0..20 {
            let mut prefix = String::new();
            while let Some(longer) = rng.choice(choices(&client.json(&format!("next {prefix}")))) {
                prefix = longer;
            }
            assert!(client.is_legal(&prefix), "{prefix} in {position}");
        }
    }
}

#[test]
fn the_images_of_the_board_have_one_value_a_cell() {
    let mut client = Client::start();
    client.send("setoption name UCI_Variant value tiny\nposition fen 3c/4/4/C3 b");
    let numbers = |text: String| text.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<i32>>();
    for image in [numbers(client.ask("field")), numbers(client.ask("balance"))] {
        assert_eq!(image.len(), 16);
        assert!(image[1] > 0, "White's side of the board is positive");
        assert!(image.iter().rev().map(|value| -value).eq(image.iter().copied()));
    }
}

#[test]
fn the_terms_add_up_to_the_coefficient_score() {
    let eval = Client::at(MIDDLEGAME).json("eval");
    let sum: i64 = eval["terms"].as_object().unwrap().values().map(|share| share.as_i64().unwrap()).sum();
    assert_eq!(eval["coefficient_score"], sum);
    let score = |side| Client::at(&format!("7a/8/8/8/8/8/8/F7 {side}")).json("eval")["score"].as_i64().unwrap();
    assert!(score("w") > 0 && score("b") < 0);
}
