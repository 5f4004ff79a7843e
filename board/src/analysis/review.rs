//! A game's review, move by move as it is made.

use std::ops::ControlFlow;

use anyhow::Result;
use dualchess_core::rules::Game;
use dualchess_core::search::Limits;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{AnalysisSession, Evaluation};
use crate::engines::StopOnDrop;
use crate::moves::{Ply, Voice};
use crate::progress::Progress;
use crate::review::{Judgement, Reviewer};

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
    pub async fn review(&self, game: Game, opening: usize, limits: Limits, progress: &Progress) -> Result<()> {
        let platform = self.engines.platform;
        let reviewer = Reviewer { options: self.engines.options.clone(), limits, workers: platform };
        // Each move is reported at most twice, which bounds the queue.
        let (permit, (report, mut reports)) = (self.worker.clone().acquire_owned().await?, mpsc::unbounded_channel());
        let guard = StopOnDrop::default();
        let stop = guard.0.clone();
        let review = platform.unblock(move || {
            let _permit = permit;
            Ok(reviewer.review(&game, opening, &stop, |judgement| match report.send(Reviewed::new(judgement)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            })?)
        });
        while let Some(reviewed) = reports.recv().await {
            progress.report(reviewed).await;
        }
        review.await.map(drop)
    }
}
