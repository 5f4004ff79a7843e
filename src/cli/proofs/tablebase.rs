//! `tablebase`: build, probe, count and check tables of solved endings.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use dualchess_core::host::ThreadPool;
use dualchess_core::rules::{Game, Position, Spelling};
use dualchess_core::solve::tablebase::{Build, Progress, checkpoint_path, table_path, total_mass};
use dualchess_core::solve::{Budget, Ending, GameValue, Solver, Tablebase};
use serde_json::json;

use super::words::{check_variant, in_words};
use crate::cli::common::{JsonArg, Positions, ThreadsArg, VariantArg, print_json, progress_bar, say};
use crate::machine::System;
use crate::machine::memory;
use crate::storage::Guard;

/// How often a build saves its unfinished table.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(20);

/// Enough to spread over more of a large table than a processor's cache holds.
const BENCH_PROBES: usize = 500_000;

/// For the search that decides whether a draw rule comes before a table's win.
const PROBE_BUDGET: Budget =
    Budget { moves: None, time: None, nodes: Some(1 << 24), memory: 256 << 20, threads: 1, strategy_moves: 0 };

#[derive(clap::Subcommand)]
pub(in crate::cli) enum Command {
    Build(BuildArguments),
    /// Look positions up
    #[command(after_help = "Example:\n  dualchess tablebase probe tables '8/8/8/A7/8/1A6/8/1a6 w'")]
    Probe {
        /// The folder of tables
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// A FEN, then optionally 'moves ...'; or a position list, with - for standard input
        #[arg(value_name = "POSITION|FILE", required = true)]
        positions: Vec<String>,
        #[command(flatten)]
        variant: VariantArg,
        #[command(flatten)]
        json: JsonArg,
    },
    /// Count the wins, losses and draws of each total mass
    #[command(after_help = "Example:\n  dualchess tablebase stats tables")]
    Stats(FolderArguments),
    /// Check every entry against the positions that its moves lead to
    #[command(after_help = "Example:\n  dualchess tablebase verify tables")]
    Verify(FolderArguments),
    /// Time the opening of the tables, and probes of random positions on one thread
    #[command(after_help = "Example:\n  dualchess tablebase bench tables")]
    Bench(FolderArguments),
}

/// Solve every ending up to a total mass; the same command resumes after a kill
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dualchess tablebase build --mass 8 --variant tiny --out tiny-tables")]
pub(in crate::cli) struct BuildArguments {
    /// The greatest total mass of both sides together, from 2 to 8
    #[arg(long, value_name = "M")]
    mass: u8,
    /// The folder for the tables of one variant
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Refuse a build that needs more memory than this [default: what is free]
    #[arg(long, value_name = "MIB")]
    memory: Option<u32>,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    json: JsonArg,
}

#[derive(clap::Args)]
pub(in crate::cli) struct FolderArguments {
    /// The folder of tables
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    json: JsonArg,
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Build(arguments) => arguments.run(),
            Command::Probe { folder, positions, variant, json } => {
                let tablebase = open(&folder, &variant)?;
                let positions = Positions::open(&positions, *tablebase.variant())?;
                positions.answer_each(|entry| match check_coverage(&tablebase, &entry.game) {
                    Ok(()) => probe(&tablebase, &entry.game, json).map(Ok),
                    refusal => Ok(refusal),
                })
            }
            Command::Stats(arguments) => arguments.stats(),
            Command::Verify(arguments) => arguments.verify(),
            Command::Bench(arguments) => arguments.bench(),
        }
    }
}

impl BuildArguments {
    fn run(self) -> Result<()> {
        let mut guard = Guard::reading(self.variant.file());
        for mass in 2..=self.mass {
            guard.output(&table_path(&self.out, mass))?;
            guard.output(&checkpoint_path(&self.out, mass))?;
        }
        let (variant, started) = (self.variant.load()?, Instant::now());
        let memory = self.memory.map_or_else(memory::free, |mebibytes| u64::from(mebibytes) << 20);
        let folder = Some((self.out.as_path(), CHECKPOINT_INTERVAL));
        let build = Build {
            variant,
            max_mass: self.mass,
            host: &System,
            threads: self.threads.workers().count(),
            memory,
            folder,
            stopped: &|| false,
        };
        let bar = progress_bar(Some(0), "entries");
        build.run(&|progress| match progress {
            Progress::Pass { mass, ply, entries } => {
                bar.reset();
                bar.set_length(entries as u64);
                bar.set_message(format!("in this pass: mass {mass}, ply {ply}"));
            }
            Progress::Entries(entries) => bar.inc(entries as u64),
            Progress::Table { mass, entries, bytes, reused } => {
                let seconds = started.elapsed().as_secs_f64();
                let when = if reused { "built earlier".into() } else { format!("done after {seconds:.1} s") };
                // A command with files to write learns of a failure to print only at its end.
                let _ = bar.suspend(|| match self.json.json {
                    true => print_json(&json!({"variant": variant, "mass": mass, "entries": entries,
                        "bytes": bytes, "reused": reused, "seconds": seconds})),
                    false => say!("mass {mass}: {entries} entries in {bytes} bytes, {when}"),
                });
            }
        })?;
        Ok(())
    }
}

impl FolderArguments {
    fn stats(self) -> Result<()> {
        let tablebase = open(&self.folder, &self.variant)?;
        let variant = tablebase.variant();
        if !self.json.json {
            say!("Variant {variant}: boards with White to move, the quiet limit ignored")?;
            say!("{:>4} {:>13} {:>13} {:>13}  longest win in plies", "mass", "wins", "losses", "draws")?;
        }
        let pool = ThreadPool::new(&System, self.threads.workers().count());
        for mass in 2..=tablebase.max_mass() {
            let census = tablebase.census(mass, &pool)?;
            let (wins, losses, draws) = (census.wins, census.losses, census.draws);
            let (plies, fen) = census.longest_win.map_or((0, String::new()), |(plies, at)| (plies, at.to_string()));
            if self.json.json {
                print_json(&json!({"variant": variant, "mass": mass, "wins": wins, "losses": losses,
                    "draws": draws, "longest_win": plies}))?;
            } else {
                say!("{mass:>4} {wins:>13} {losses:>13} {draws:>13}  {plies:>3}  {fen}")?;
            }
        }
        Ok(())
    }

    fn bench(self) -> Result<()> {
        let started = Instant::now();
        let tablebase = open(&self.folder, &self.variant)?;
        let open_seconds = started.elapsed().as_secs_f64();
        let mut rng = fastrand::Rng::with_seed(0);
        let positions: Vec<_> = (0..BENCH_PROBES).map(|_| tablebase.random_position(&mut rng)).collect();
        let [cold, warm] = [(); 2].map(|()| {
            let started = Instant::now();
            std::hint::black_box(positions.iter().filter_map(|position| tablebase.probe(position)).count());
            started.elapsed().as_nanos() / BENCH_PROBES as u128
        });
        if self.json.json {
            return print_json(&json!({"open_seconds": open_seconds, "first_pass_ns": cold, "warm_ns": warm}));
        }
        say!("Opened in {open_seconds:.3} s. A probe takes {warm} ns, or {cold} ns in a first pass that unpacks.")
    }

    fn verify(self) -> Result<()> {
        let tablebase = open(&self.folder, &self.variant)?;
        let masses = 2..=tablebase.max_mass();
        let bar = progress_bar(Some(masses.clone().map(|mass| tablebase.entries(mass) as u64).sum()), "entries");
        let pool = ThreadPool::new(&System, self.threads.workers().count());
        for mass in masses {
            tablebase.verify(mass, &pool, &|entries| bar.inc(entries as u64))?;
            let (variant, entries) = (tablebase.variant(), tablebase.entries(mass));
            bar.suspend(|| match self.json.json {
                true => print_json(&json!({"variant": variant, "mass": mass, "entries": entries, "ok": true})),
                false => say!("mass {mass}: all {entries} entries agree with their successors"),
            })?;
        }
        Ok(())
    }
}

fn open(folder: &Path, variant: &VariantArg) -> Result<Tablebase> {
    let tablebase = Tablebase::open(&System, folder)?;
    if let Some(variant) = variant.given()? {
        check_variant(&tablebase, &Position::start(variant)).map_err(anyhow::Error::msg)?;
    }
    Ok(tablebase)
}

fn check_coverage(tablebase: &Tablebase, game: &Game) -> Result<(), String> {
    check_variant(tablebase, game.position())?;
    let (mass, most) = (total_mass(game.position()), tablebase.max_mass());
    if mass > most.into() && !game.position().is_wiped_out() {
        return Err(format!("the position has a total mass of {mass}, and the tables end at {most}"));
    }
    Ok(())
}

/// The plies are the table's. The result also keeps the draw rules, by a search if they are near.
fn probe(tablebase: &Tablebase, game: &Game, json: JsonArg) -> Result<()> {
    let position = game.position();
    let ending = tablebase.probe_unlimited(position);
    let plies = ending.map_or(Some(0), Ending::plies);
    let (value, line, words) = match tablebase.best_line(game).filter(|_| game.outcome().is_none()) {
        Some((ending, line)) => (GameValue::from(ending), line, ending.to_string()),
        None => {
            let solution = Solver::new(&System, PROBE_BUDGET, Some(tablebase)).solve(game);
            let without_rules = ending.map(|ending| format!("{ending} but for the draw rules; with them, "));
            let words = without_rules.unwrap_or_default() + &in_words(game, &solution);
            (solution.value, solution.line(), words)
        }
    };
    if json.json {
        let line = position.spell_line(&line, Spelling::Wire);
        let fen = position.to_string();
        return print_json(
            &json!({"fen": fen, "result": value, "plies": plies, "bestmove": line.first(), "line": line}),
        );
    }
    let divider = if line.is_empty() { "" } else { ": " };
    say!("{position}\n  {words}{divider}{}", position.spell_line(&line, Spelling::Marked).join(" "))
}
