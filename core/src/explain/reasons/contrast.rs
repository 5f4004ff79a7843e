//! What a better move achieves that a worse one does not. Every reason here is against the worse.

use super::{Kind, Reason};
use crate::explain::Chances;
use crate::explain::effect::{Exchange, HORIZON, NOTABLE_MASS, effect};
use crate::explain::words::{counted, listed};
use crate::plan::{Forecast, Goal};
use crate::rules::Spelling::Marked;
use crate::rules::{Move, Position};
use crate::search::Line;

struct Pair<'a> {
    position: &'a Position,
    worse: &'a Line,
    better: &'a Line,
    /// The better move, as it is written.
    rival: String,
}

/// The weightiest thing that tells the lines apart. Where no fact does, it gives their chances.
pub fn contrast(position: &Position, worse: &Line, better: &Line, chances: &dyn Fn(&Line) -> Chances) -> Reason {
    let pair = Pair { position, worse, better, rival: position.spell(better.pv[0], Marked) };
    let found = pair.missed_win().or_else(|| pair.mass()).or_else(|| pair.enemy_centre()).or_else(|| pair.own_centre());
    found.unwrap_or_else(|| pair.chances([worse, better].map(|line| chances(line).percent())))
}

/// The first centre in a line of the side that begins it, unless the other line has one as soon or is too short to tell.
fn sooner_centre(lines: [(Position, &[Move]); 2]) -> Option<Forecast> {
    let [one, other] = lines.map(|(position, line)| Forecast::read(&position, line, &[Goal::Centre]));
    let later = other.map_or(lines[1].1.len() + 1, |other| other.line.len());
    one.filter(|one| one.line.len() < later && one.line.len() <= HORIZON)
}

impl Pair<'_> {
    fn missed_win(&self) -> Option<Reason> {
        let is_missed = self.better.score.is_win() && self.better.score != self.worse.score;
        let effect = effect(self.position, self.better, self.position.side_to_move()).filter(|_| is_missed)?;
        let reason =
            Reason::new(Kind::Ignores, self.better.pv[0].touched(), format!("Misses {}, which {effect}.", self.rival));
        // A slower win is a small matter.
        Some(reason.at_stake(if self.worse.score.is_win() { 0 } else { 100 }))
    }

    fn mass(&self) -> Option<Reason> {
        let [worse, better] = [self.worse, self.better].map(|line| Exchange::of(self.position, &line.pv));
        let outcome = |gain: i32| match gain {
            0 => "wins nothing".to_owned(),
            1.. => format!("wins {gain} mass"),
            _ => format!("loses {} mass", -gain),
        };
        (better.gain - worse.gain >= NOTABLE_MASS).then(|| {
            let (this, that) = (outcome(worse.gain), outcome(better.gain));
            let sentence = format!("Its line {this}, while that of {} {that}.", self.rival);
            Reason::new(Kind::LosesMass, self.better.pv[0].touched(), sentence)
                .shown_by(self.position, &self.worse.pv[..worse.plies])
        })
    }

    fn enemy_centre(&self) -> Option<Reason> {
        let centre =
            sooner_centre([self.worse, self.better].map(|line| (self.position.after(line.pv[0]), &line.pv[1..])))?;
        let (cells, moves) = (listed(centre.site), counted(centre.moves() as u64, "move"));
        let sentence = format!(
            "In its line the opponent builds a centre on {cells} in {moves}, sooner than after {}.",
            self.rival
        );
        let reason = Reason::new(Kind::AllowsCentre, centre.site, sentence);
        Some(reason.shown_by(self.position, &self.worse.pv[..=centre.line.len()]))
    }

    fn own_centre(&self) -> Option<Reason> {
        let centre = sooner_centre([self.better, self.worse].map(|line| (*self.position, &line.pv[..])))?;
        let cells = listed(centre.site);
        let sentence = match centre.moves() as u64 {
            1 => format!("Misses {}, which builds a centre on {cells}.", self.rival),
            moves => format!("Misses {}, whose line builds a centre on {cells} in {moves} moves.", self.rival),
        };
        Some(Reason::new(Kind::Ignores, centre.site, sentence).shown_by(self.position, &centre.line))
    }

    fn chances(&self, [worse, better]: [u16; 2]) -> Reason {
        let after = self.position.after(self.worse.pv[0]);
        let reply =
            self.worse.pv.get(1).map_or(String::new(), |&reply| format!(" after {}", after.spell(reply, Marked)));
        let sentence = match worse < better {
            true => format!("Leaves you chances of {worse}%{reply}, where {} leaves {better}%.", self.rival),
            false => format!("Scores less than {}, though the chances hardly differ.", self.rival),
        };
        Reason::new(Kind::CedesSpace, self.worse.pv[0].touched(), sentence)
    }
}
