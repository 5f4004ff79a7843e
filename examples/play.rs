//! The engine plays itself on the small board: `cargo run --release --example play`.

use dualchess::{Engine, Game, Limits, Position, Spelling};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Position::start("small".parse()?));
    let mut engine = Engine::new();
    let limits = Limits::nodes(20_000);
    loop {
        if let Some(outcome) = game.outcome() {
            println!("{outcome}");
            return Ok(());
        }
        engine.set_game(game.clone());
        let best = engine.search(&limits)?.best_move().ok_or("a game that goes on has a move")?;
        let position = game.position();
        println!("{}. {}: {}", position.move_number(), position.side_to_move(), position.spell(best, Spelling::Marked));
        game.play(best)?;
    }
}
