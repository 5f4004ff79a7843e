//! Live analysis, and hints.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use dualchess_core::engine::Options;
use dualchess_core::rules::Game;
use dualchess_core::search;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::{AnalysisSession, Evaluation};
use crate::engines::{ATTEMPTS, Go, Info, Player};
use crate::moves::{Ply, Voice};
use crate::progress::Progress;

const MOST_LINES: usize = 5;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// A live analysis ends after this time, so that a forgotten tab does not keep a core busy.
const LONGEST_ANALYSIS: Duration = Duration::from_secs(600);

/// The latest line of each rank.
type Lines = BTreeMap<usize, Info>;

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    evaluation: Evaluation,
    plies: Vec<Ply>,
}

impl AnalysisSession {
    /// Reports the best lines until the request is dropped.
    pub async fn analyse(&self, game: &Game, engine: &str, count: usize, progress: &Progress) -> Result<()> {
        ensure!((1..=MOST_LINES).contains(&count), "The board shows from 1 to {MOST_LINES} lines.");
        ensure!(game.position().has_legal_move(), "There is no move to analyse.");
        let (platform, mut analyst) = (self.engines.platform, self.analyst.lock().await);
        let engine = Player::reuse(&mut analyst, &self.engines, engine);
        if let Player::Own(own) = engine {
            // From here on its searches leave their opinions where the other panels find them.
            self.run_on(own, game, |_, _| Ok(())).await?;
        }
        let (lines, mut changes) = watch::channel(Lines::new());
        let keep = move |info: Info| {
            if (1..=count).contains(&info.rank) {
                lines.send_modify(|lines| rank(lines, info));
            }
        };
        let search = async {
            for attempt in 1.. {
                match engine.search(game, &[("MultiPV", count.to_string())], Go::Infinite, keep.clone()).await {
                    Ok(_) => break,
                    Err(error) if attempt == ATTEMPTS => return Err(error),
                    Err(error) => {
                        progress.report(json!({ "notice": format!("{error:#}. A new one carries on.") })).await
                    }
                }
            }
            // The last lines have yet to be reported.
            platform.sleep(2 * REPORT_INTERVAL).await;
            Ok(())
        };
        let report = async {
            while changes.changed().await.is_ok() {
                let view = view(game, &changes.borrow_and_update(), &self.engines.options);
                progress.report(view).await;
                platform.sleep(REPORT_INTERVAL).await;
            }
        };
        tokio::select! {
            searched = search => searched,
            () = report => Ok(()),
            () = platform.sleep(LONGEST_ANALYSIS) => Ok(()),
        }
    }

    pub async fn hint(&self, game: &Game, is_offer: bool) -> Result<Ply> {
        let limits = if is_offer { self.advisor.move_limits.balanced() } else { self.advisor.move_limits.clone() };
        let report = self.run_on(&self.advisor, game, move |engine, stop| Ok(engine.search(&limits, stop)?)).await?;
        let mv = report.best_move().context("There is no move to make.")?;
        Ok(Ply::new(game.position(), mv, Voice::Advice))
    }
}

/// Lines come one by one, so a move that has changed its rank trades places with the one that had it.
fn rank(lines: &mut Lines, info: Info) {
    let former = lines.iter().find(|&(&rank, known)| rank != info.rank && known.moves[0] == info.moves[0]);
    let former = former.map(|(&rank, _)| rank);
    match (former, lines.insert(info.rank, info)) {
        (Some(former), Some(displaced)) => drop(lines.insert(former, displaced)),
        (Some(former), None) => drop(lines.remove(&former)),
        (None, _) => {}
    }
}

fn view(game: &Game, lines: &Lines, options: &Options) -> Value {
    let position = game.position();
    let chances = |info: &Info| options.chances_of(game, &search::Line::new(info.score, info.moves.clone()));
    let line = |info: &Info| Line {
        evaluation: Evaluation::new(position.side_to_move(), info.score, chances(info)),
        plies: Ply::line(position, &info.moves, Voice::Report(None)),
    };
    let most = |figure: fn(&Info) -> u64| lines.values().map(figure).max();
    json!({
        "depth": most(|info| info.depth),
        "nodes": most(|info| info.nodes),
        "nps": most(|info| info.nps),
        "lines": lines.values().map(line).collect::<Vec<_>>(),
    })
}

#[cfg(test)]
mod tests {
    use dualchess_core::rules::{Position, Variant};
    use dualchess_core::search::Score;

    use super::*;

    #[test]
    fn no_first_move_is_listed_twice_while_the_ranks_change() {
        let (moves, mut lines) = (Position::start(Variant::default()).legal_moves(), Lines::new());
        let mut listed = |place, index: usize| {
            let info = Info { rank: place, depth: 1, nodes: 1, nps: 1, score: Score::Cp(0), moves: vec![moves[index]] };
            rank(&mut lines, info);
            Vec::from_iter(lines.values().filter_map(|info| moves.iter().position(|&mv| mv == info.moves[0])))
        };
        let steps = [listed(1, 0), listed(2, 1), listed(1, 1), listed(3, 0)];
        assert_eq!(steps, [vec![0], vec![0, 1], vec![1, 0], vec![1, 0]]);
    }
}
