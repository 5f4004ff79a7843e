//! The learner of the network and its policy.

mod checkpoint;
mod examples;
mod trainer;
mod training;

use std::path::PathBuf;

use anyhow::Result;
use dualchess_core::coefficients::planning::PLANNER_MARGIN;
use dualchess_core::coefficients::search::*;
use dualchess_core::coefficients::{Coefficients, Group, Id};
use dualchess_core::engine::Profile;
use dualchess_core::eval::network::Network;
use dualchess_trainer::{Model, anchor};
pub(crate) use trainer::{Epoch, Options, Trainer};
pub(crate) use training::*;

use super::generations::{Candidate, Loop, read};
use super::unless_starved;
use crate::data::{Family, GameFile, Player, Task};

const STRONG: &str = "strong.dcg";
const CHEAP: &str = "cheap.dcg";

/// The newest positions that are learned from, which bounds the memory.
const WINDOW: usize = 10_000_000;
/// A move takes ten times as long to learn from as a score, so the policy learns from about this many at most.
const MOST_CHOICES: usize = 1_500_000;
/// The weight of the policy's loss, if it learns from every position.
const POLICY_WEIGHT: f32 = 0.01;
/// An epoch has about this many steps, with batches between these sizes, so that little data still gives many steps.
const STEPS: usize = 800;
const SMALLEST_BATCH: usize = 128;
const LARGEST_BATCH: usize = 4096;
/// The threads that training can use. It is fixed, so that every machine gives the same network.
const SHARES: usize = 2;
/// A starting network that knows the variant counts as this many positions. Without that it would forget more from a
/// short run's games than it learns.
const PRIOR_POSITIONS: f32 = 100_000.0;
/// The greatest learning rate. A network that knows the variant loses more by larger steps than it gains.
const KNOWN_RATE: f32 = 0.001;
const NEW_RATE: f32 = 0.002;

/// Strong play turns a lead of a few units into a win. So steep a curve spends the network on the scores near level.
const SCALE: f32 = 180.0;

/// Plays until a time, and trains on the run's games and on `data` unless the candidate is `made` already.
pub(super) fn candidate(
    run: &mut Loop<'_>,
    best: &Profile,
    made: Option<Profile>,
    until: f64,
    data: &[PathBuf],
) -> Result<Candidate> {
    let games = play(run, until)?;
    if let Some(profile) = made {
        return Ok(Candidate { profile, games });
    }
    let start = read(&run.place(0))?;
    let networks = [&start, best].map(|profile| &*profile.network);
    let network = unless_starved(train(run, networks, &[&files(run, &[STRONG, CHEAP]), data].concat()))?;
    let network = network.map_or_else(|| best.network.clone(), Into::into);
    Ok(Candidate { profile: Profile { network, ..best.clone() }, games })
}

/// Plays families of games, and returns the number of games that the generation has.
fn play(run: &mut Loop<'_>, until: f64) -> Result<u64> {
    let (generation, best) = (run.done() + 1, run.player(&run.best_place()));
    let open = |name| GameFile::open(&run.place(generation).join(name), |_| Ok(()));
    let mut files = [open(STRONG)?, open(CHEAP)?];
    let count = |files: &[GameFile; 2]| files.iter().map(|file| file.summary().games).sum::<u64>();
    // A family's strong game is written last, so there are as many whole families as strong games.
    let families = files[0].summary().games;
    let goes_on = |run: &mut Loop<'_>, games: u64| {
        let seconds = run.working(format!("generation {generation}: self-play, {games} games"))?;
        anyhow::Ok(seconds < until && games < run.tuner.method.games(generation))
    };
    let is_cut_short = files[1].summary().last_number.is_some_and(|last| last / Family::NUMBERS >= families);
    if goes_on(run, count(&files))? || families == 0 || is_cut_short {
        let players = vec![best.clone().stronger(Family::STRENGTH), cheap(best)];
        run.play(run.seed(), (families..).map(|index| (players.clone(), Task::Family(index))), |run, played| {
            for game in &played.games {
                files[usize::from(!game.number.is_multiple_of(Family::NUMBERS))].add(game)?;
            }
            goes_on(run, count(&files))
        })?;
    }
    Ok(count(&files))
}

/// So short a search is best spent on few moves, of every kind. The plan's and the ratings' say at the root would
/// cost more than all of it, and changes no score.
fn cheap(player: Player) -> Player {
    let narrow = [
        (PLANNER_MARGIN, 0),
        (POLICY_PRUNE_BASE, 280),
        (POLICY_PRUNE_MARGIN, 15),
        (POLICY_PRUNE_PV, 0),
        (POLICY_WIDE_DEPTH, 1),
        (POLICY_WIDE_MARGIN, 380),
        (LMP_BASE, 10),
    ];
    let mut values = Coefficients::default();
    values.extend(narrow);
    let ratings = Id::all().filter(|id| id.declaration().group == Group::Ratings);
    player.rough(Family::ROUGHNESS).with_values(&values, narrow.map(|(id, _)| id).into_iter().chain(ratings))
}

/// Goes on from the run's `first` network while the window holds every game, since chance errors then cannot add up,
/// and after that from the `best`.
fn train(run: &mut Loop<'_>, [first, best]: [&Network; 2], files: &[PathBuf]) -> Result<Network> {
    let (activity, variant) = (format!("generation {}: learning", run.done() + 1), run.tuner.variant);
    run.working(&activity)?;
    let knows_variant = first.fits(&variant);
    let options = Options {
        epochs: 2,
        batch: LARGEST_BATCH,
        rate: if knows_variant { KNOWN_RATE } else { NEW_RATE },
        decay: 0.15,
        result_weight: 0.0,
        lookahead: 0.88,
        scale: SCALE,
        policy_weight: POLICY_WEIGHT,
        held_out: 0.02,
        seed: run.seed(),
    };
    let mut examples = examples::load(files, Some(variant), &options, WINDOW)?;
    let start = if examples.training.len() < WINDOW { first } else { best };
    if knows_variant {
        let share = PRIOR_POSITIONS / (PRIOR_POSITIONS + examples.training.len() as f32);
        anchor(&mut examples, Model::starting_from(start).weights(), share);
    }
    let every = examples.training.len().div_ceil(MOST_CHOICES);
    // By lot, since every other position is the same side's.
    let mut rng = fastrand::Rng::with_seed(options.seed);
    examples
        .training
        .iter_mut()
        .for_each(|example| example.choice = example.choice.filter(|_| rng.usize(..every) == 0));
    let batch = (examples.training.len() / STEPS).clamp(SMALLEST_BATCH, LARGEST_BATCH);
    let options = Options { batch, policy_weight: POLICY_WEIGHT * every as f32, ..options };
    let mut trainer =
        Trainer::new(examples, options, Some(start.clone()), SHARES).threaded(run.tuner.workers.count() > 1);
    while trainer.run_epoch().is_some() {
        run.working(&activity)?;
    }
    Ok(trainer.network())
}

pub(super) fn strong_files(run: &Loop<'_>) -> Vec<PathBuf> {
    files(run, &[STRONG])
}

/// The run's files of these names, the newest first.
fn files(run: &Loop<'_>, names: &[&str]) -> Vec<PathBuf> {
    let of_generation = |generation| names.iter().map(move |name| run.place(generation).join(name));
    (1..=run.done() + 1).rev().flat_map(of_generation).filter(|file| file.exists()).collect()
}
