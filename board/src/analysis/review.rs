//! A game's review, move by move as it is made.

use anyhow::{Result, ensure};
use dualchess_core::rules::{Game, Spelling};
use dualchess_core::search::{Limits, Line, Score};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::AnalysisSession;
use super::judged::{Found, Judged};
use crate::engines::StopOnDrop;
use crate::progress::Progress;
use crate::review::{Judgement, Level, Reviewer, Step, Subject};

/// What a page says about the game that is to be reviewed.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ReviewTerms {
    /// The plies of a fair opening, which are not judged.
    opening: usize,
    level: Option<Level>,
    /// The players' names, of which an engine's has its level.
    players: Vec<String>,
    /// What an interrupted review has found for the first positions.
    found: Vec<Found>,
}

impl ReviewTerms {
    fn subject(self, game: Game) -> Result<Subject> {
        let line = |((position, _), found): (_, &Found)| {
            let (Score::Cp(size) | Score::Mate(size)) = found.score;
            ensure!(i16::try_from(size).is_ok() && !found.line.is_empty(), "That is not what a review has found.");
            let mut line = Game::new(position);
            let moves = found.line.iter().map(|text| line.play_text(text)).collect::<Result<_, _>>()?;
            Ok(Line::new(found.score, moves))
        };
        let found = game.replay().zip(&self.found).map(line).collect::<Result<_>>()?;
        let level = self.level.or_else(|| Level::in_names(self.players.iter().map(String::as_str)));
        Ok(Subject { game, opening: self.opening, level, found })
    }
}

fn view(judgement: &Judgement, found: Option<&Line>) -> Result<Value> {
    let Judgement { ply, position, played, .. } = judgement;
    let found = found.map(|line| Found { score: line.score, line: position.spell_line(&line.pv, Spelling::Marked) });
    let review = Judged { found, ..Judged::new(position, played.mv(), judgement.into()) };
    Ok(json!({ "index": ply - 1, "review": review.view(position, played.mv())? }))
}

impl AnalysisSession {
    /// Reports each step, and answers with what holds for the whole game.
    pub async fn review(&self, game: Game, terms: ReviewTerms, limits: Limits, progress: &Progress) -> Result<Value> {
        let (platform, subject) = (self.engines.platform, terms.subject(game)?);
        // A review spreads its positions over the cores.
        let reviewer = Reviewer { options: self.engines.options.clone().with_cores(1), limits, workers: platform };
        // Each move is reported twice, which bounds the queue.
        let (permit, (report, mut reports)) = (self.worker.clone().acquire_owned().await?, mpsc::unbounded_channel());
        let guard = StopOnDrop::default();
        let stop = guard.0.clone();
        let review = platform.unblock(move || {
            let _permit = permit;
            Ok(reviewer.review(&subject, &stop, |step| {
                let view = match step {
                    Step::Searched(judgement, found) => view(judgement, Some(found)),
                    Step::Judged(judgement) => view(judgement, None),
                };
                // Nobody listens once the request has been dropped, and then the review is stopping.
                report.send(view).ok();
            })?)
        });
        while let Some(view) = reports.recv().await {
            progress.report(view?).await;
        }
        Ok(json!(review.await?.map(|review| {
            let moments: Vec<_> = review.moments().map(|moment| moment.ply - 1).collect();
            json!({ "moments": moments, "tags": review.tags() })
        })))
    }
}
