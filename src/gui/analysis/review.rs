//! A game's review, move by move as it is made.

use std::ops::ControlFlow;

use anyhow::Result;
use dualchess_core::rules::Game;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{AnalysisSession, Evaluation};
use crate::analysis::review::{Judgement, Reviewer};
use crate::gui::Config;
use crate::gui::moves::{Ply, Voice};
use crate::gui::own_engine::StopOnDrop;
use crate::gui::progress::Progress;
use crate::machine::Workers;

#[derive(Serialize)]
struct Reviewed {
    index: usize,
    /// After the move.
    #[serde(flatten)]
    evaluation: Evaluation,
    verdict: Value,
    comment: String,
    /// What speaks for the best move.
    reason: String,
    best: Vec<Ply>,
}

impl Reviewed {
    fn new(judgement: &Judgement) -> Reviewed {
        let Judgement { ply, side, position, played, best, verdict, .. } = judgement;
        Reviewed {
            index: ply - 1,
            evaluation: Evaluation::new(*side, played.line.score, played.chances),
            verdict: json!(verdict),
            comment: judgement.comment(),
            best: Ply::line(position, &best.line.pv, Voice::Report(None)),
            reason: judgement.why_best().into(),
        }
    }
}

impl AnalysisSession {
    pub async fn review(&self, game: Game, config: &Config, progress: &Progress) -> Result<()> {
        let (options, limits) = (config.options.clone(), config.review_limits.clone());
        let reviewer = Reviewer { options, limits, workers: Workers::new(None) };
        let (permit, (report, mut reports)) = (self.worker.clone().acquire_owned().await?, mpsc::channel(1));
        let guard = StopOnDrop::default();
        let stop = guard.0.clone();
        let review = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            reviewer.review(&game, &stop, |judgement| match report.blocking_send(Reviewed::new(judgement)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            })
        });
        while let Some(reviewed) = reports.recv().await {
            progress.report(reviewed).await;
        }
        review.await??;
        Ok(())
    }
}
