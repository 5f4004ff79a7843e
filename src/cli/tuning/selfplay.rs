//! `selfplay`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::{Args, value_parser};

use super::arguments::share;
use crate::arena::adjudication::Resign;
use crate::cli::common::{JsonArg, PlayArgs, print_json, progress_bar, say};
use crate::cli::work::RelayArgs;
use crate::data::{Selfplay, SelfplayRules, SelfplayRun, Summary};

const NODES: u64 = 5000;

/// Play the engine against itself, for games and training positions
///
/// Writes DIR/games.dcg, which `tune fit` and `train` read, and DIR/games.pgn. The same command
/// resumes a run, and a larger --games extends it. The default limit is 5,000 nodes a move.
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess selfplay --games 1000 --nodes 5000 --out games")]
pub(in crate::cli) struct Arguments {
    /// How many games the folder is to hold
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// The run's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    play: PlayArgs,
    /// Open each game with this many random plies, or one more
    #[arg(long, value_name = "N", default_value_t = Selfplay::RANDOM_PLIES, value_parser = value_parser!(u32).range(..=1000))]
    random_plies: u32,
    /// Play this share of the later moves at random, after searching them
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    random_share: f64,
    /// Call a game drawn after this many moves of each side
    #[arg(long, value_name = "N", default_value_t = Selfplay::MAX_MOVES, value_parser = value_parser!(u32).range(1..=10_000))]
    max_moves: u32,
    /// Call a game won when one side has led by this score for four moves
    #[arg(long, value_name = "SCORE", value_parser = value_parser!(i32).range(1..))]
    resign: Option<i32>,
    /// The number of the first game, to play one part of a larger run
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u64).range(..1 << 53))]
    first_game: u64,
    /// Play nothing, but add the games of these parts' folders, given in order
    #[arg(long, value_name = "DIR", num_args = 0.., conflicts_with = "relay")]
    absorb: Option<Vec<PathBuf>>,
    /// Do not write games.pgn, which is several times the size of the data
    #[arg(long)]
    no_pgn: bool,
    #[command(flatten)]
    json: JsonArg,
    #[command(flatten)]
    relay: RelayArgs,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let contestant = self.play.contestant(NODES)?;
        let variant = self.play.variant(&contestant)?;
        let rules = SelfplayRules {
            random_plies: self.random_plies,
            random_share: self.random_share,
            max_moves: self.max_moves,
            resign: self.resign.map(|score| Resign { score, two_sided: true, ..Resign::default() }),
        };
        let (engine, numbers) =
            ((&contestant, variant, self.play.seed()), self.first_game..self.first_game.saturating_add(self.games));
        let mut run = SelfplayRun::open(&self.out, engine, rules, numbers, self.play.guard())?;
        if !self.no_pgn {
            // A file that is in the way should show before the work, not after it.
            run.pgn_file()?;
        }
        let started = Instant::now();
        match &self.absorb {
            Some(parts) => parts.iter().try_for_each(|part| run.absorb(part))?,
            None => self.play(&mut run)?,
        }
        let seconds = started.elapsed().as_secs_f64();
        let pgn = (!self.no_pgn).then(|| run.write_pgn()).transpose()?;
        if self.json.json {
            let mut line = serde_json::to_value(run.summary())?;
            line["next_game"] = run.next_game().into();
            line["nodes"] = run.nodes.into();
            line["nps"] = ((run.nodes as f64 / seconds) as u64).into();
            return print_json(&line);
        }
        let Summary { games, positions, white_wins, black_wins, draws, .. } = run.summary();
        say!("{games} games: White won {white_wins}, Black won {black_wins}, {draws} drawn")?;
        say!("{positions} training positions are in {}", run.data_file().display())?;
        pgn.map_or(Ok(()), |path| say!("The games are in {}", path.display()))
    }

    fn play(&self, run: &mut SelfplayRun) -> Result<()> {
        let bar = progress_bar(Some(self.games), "games").with_position(run.summary().games);
        bar.reset_eta();
        run.play(&self.relay.executor(self.play.threads.workers()), |summary| {
            bar.set_position(summary.games);
            bar.set_message(format!("{} positions", summary.positions));
        })
    }
}
