//! Watches a search in the background for a second:
//! `cargo run --release --example watch -- 'startpos moves Rc3-c4'`.

use std::time::Duration;

use dualchess::{Engine, Event, Game, Limits, Mode, Spelling, Variant};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::env::args().nth(1).unwrap_or_else(|| "startpos".into());
    let game = Game::parse(&text, Variant::default())?;
    let position = *game.position();

    let mut engine = Engine::new();
    engine.set_option("MultiPV", "2")?;
    engine.set_game(game);
    engine.start(Limits::default(), Mode::Infinite, move |event| match event {
        Event::Progress(report) => {
            for line in &report.lines {
                let moves = position.spell_line(&line.pv, Spelling::Marked);
                println!("depth {}, {:?}: {}", report.depth, line.score, moves.join(" "));
            }
        }
        Event::Finished(report) => println!("{} nodes in {:.2?}", report.nodes, report.time),
        _ => {}
    });
    std::thread::sleep(Duration::from_secs(1));
    engine.stop();
    engine.wait();
    Ok(())
}
