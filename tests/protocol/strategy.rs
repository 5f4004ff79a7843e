//! The questions and options that show or change how the engine thinks.

use crate::client::{Client, value};
use crate::{MIDDLEGAME, WIN_IN_ONE};

#[test]
fn winning_chances_are_shown_on_request() {
    let mut client = Client::at(MIDDLEGAME);
    assert!(!client.go("depth 2").last_info().contains("wdl"));
    client.send("setoption name UCI_ShowWDL value true");
    let search = client.go("depth 2");
    let chances = search.last_info().split(' ').skip_while(|&word| word != "wdl").skip(1).take(3);
    assert_eq!(chances.map(|chance| chance.parse::<u32>().unwrap()).sum::<u32>(), 1000);
    client.send(&format!("position fen {WIN_IN_ONE}"));
    assert_eq!(value(client.go("depth 2").last_info(), "wdl"), "1000");
}

#[test]
fn a_move_is_explained_or_refused() {
    let mut client = Client::at(WIN_IN_ONE);
    let explanation = client.json("explain Gb1xc1xc7+d7");
    assert_eq!((&explanation["score"]["mate"], &explanation["reasons"][0]["favours"]), (&1.into(), &true.into()));
    assert_eq!(client.ask("explain Ra1a2"), "error illegal move 'Ra1a2': there is no tower on a1");
}
