//! Live analysis, and hints.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use dualchess_core::engine::Options;
use dualchess_core::rules::{Game, Position};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::{AnalysisSession, Evaluation};
use crate::engines::{ATTEMPTS, Go, Info, Player};
use crate::moves::{Ply, Voice};
use crate::progress::Progress;

const MOST_LINES: usize = 5;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// A forgotten tab does not keep a core busy for longer.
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
        let (lines, mut changes) = watch::channel(Lines::new());
        let keep = move |info: Info| {
            if (1..=count).contains(&info.rank) {
                lines.send_modify(|lines| drop(lines.insert(info.rank, info)));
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
                let view = view(game.position(), &changes.borrow_and_update(), &self.engines.options);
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
        let report = self.advisor.run(game, move |engine, stop| Ok(engine.search(&limits, stop)?)).await?;
        let mv = report.best_move().context("There is no move to make.")?;
        Ok(Ply::new(game.position(), mv, Voice::Advice))
    }
}

fn view(position: &Position, lines: &Lines, options: &Options) -> Value {
    let line = |info: &Info| Line {
        evaluation: Evaluation::new(position.side_to_move(), info.score, options.chances(info.score, position)),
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
