//! What `match` says while it plays.

use anyhow::Result;
use dualchess_core::record::pgn::Record;
use indicatif::ProgressBar;
use serde_json::json;

use crate::arena::played::{FaultKind, last_comment};
use crate::arena::stats::{Scoreboard, Sprt};
use crate::arena::tournament::{Fixture, Observer};
use crate::cli::common::{print_json, progress_bar};

pub(super) struct Progress {
    bar: ProgressBar,
    sprt: Option<Sprt>,
    json: bool,
    /// False while the games of an earlier run are counted again.
    is_live: bool,
}

impl Progress {
    pub(super) fn new(total: Option<u64>, sprt: Option<Sprt>, json: bool) -> Progress {
        Progress { bar: progress_bar(total, "games"), sprt, json, is_live: false }
    }

    fn standing(&self, scoreboard: &Scoreboard) -> String {
        let results = scoreboard.players()[0].against_the_field().all;
        let [losses, draws, wins] = results.games;
        let with_a_margin = results.estimate().filter(|found| found.elo_error > 0.0);
        let elo = with_a_margin.map(|found| format!("  Elo {:+.1} ± {:.1}", found.elo, found.elo_error));
        let llr = self.sprt.map(|sprt| format!("  LLR {:+.2}", sprt.llr(&results.pairs)));
        format!("+{wins} -{losses} ={draws}{}{}", elo.unwrap_or_default(), llr.unwrap_or_default())
    }
}

impl Observer for Progress {
    fn game_counted(&mut self, fixture: Fixture, record: &Record, scoreboard: &Scoreboard) -> Result<()> {
        if !self.bar.is_hidden() {
            self.bar.set_message(self.standing(scoreboard));
            self.bar.inc(1);
        }
        let [white, black] = ["White", "Black"].map(|side| record.tags.get(side).unwrap_or_default());
        let (game, reason, fault) = (fixture.game + 1, last_comment(record), FaultKind::of(record));
        if self.is_live && fault.is_some() {
            self.bar.suspend(|| log::warn!("game {game}, {white} against {black}: {reason}"));
        }
        if !self.json {
            return Ok(());
        }
        let report = json!({
            "game": game,
            "white": white,
            "black": black,
            "result": record.result.map(|result| result.to_string()),
            "termination": fault.map(FaultKind::name).or(record.tags.get("Termination")),
            "reason": reason,
            "plies": record.line.nodes.len(),
        });
        self.bar.suspend(|| print_json(&report))
    }

    fn play_begins(&mut self) {
        self.is_live = true;
        self.bar.reset_eta();
    }
}
