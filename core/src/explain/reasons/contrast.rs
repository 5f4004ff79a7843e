//! What a better move achieves that a worse one does not. Every reason here is against the worse.

use super::preparation::prepared;
use super::{Findings, HOPELESS, Kind, Reason};
use crate::explain::Chances;
use crate::explain::effect::{Exchange, HORIZON, NOTABLE_MASS, effect};
use crate::explain::forecast::goal_in_words;
use crate::explain::words::{a_tower, counted, listed};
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
pub fn contrast(
    position: &Position,
    [worse, better]: [&Line; 2],
    findings: Findings<'_>,
    chances: &dyn Fn(&Line) -> Chances,
) -> Reason {
    let pair = Pair { position, worse, better, rival: position.spell(better.pv[0], Marked) };
    let facts: [&dyn Fn() -> Option<Reason>; 10] = [
        &|| pair.missed_win(),
        &|| pair.mass(),
        &|| pair.enemy_centre(),
        &|| pair.own_goal(Goal::Centre),
        &|| pair.missed_threat(findings),
        &|| pair.own_goal(Goal::Tower),
        &|| pair.own_goal(Goal::Shot),
        &|| pair.taller_tower(),
        &|| pair.allowed_threat(findings),
        &|| pair.missed_preparation(),
    ];
    let fact = facts.iter().find_map(|fact| fact().filter(|reason| findings.trusts(reason)));
    fact.unwrap_or_else(|| pair.chances([worse, better].map(|line| chances(line).percent())))
}

/// A goal of the side that begins the first line, unless the other line reaches it as soon or is too short to tell.
fn sooner(goal: Goal, lines: [(Position, &[Move]); 2]) -> Option<Forecast> {
    let [one, other] = lines.map(|(position, line)| Forecast::read(&position, line, &[goal]));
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
        let is_reliable = worse.plies <= 2 || self.worse.score.value() >= HOPELESS;
        (better.gain - worse.gain >= NOTABLE_MASS && is_reliable).then(|| {
            let (this, that) = (outcome(worse.gain), outcome(better.gain));
            let sentence = format!("Its line {this}, while that of {} {that}.", self.rival);
            Reason::new(Kind::LosesMass, self.better.pv[0].touched(), sentence)
                .resting_on(&self.better.pv[..better.plies])
                .shown_by(self.position, &self.worse.pv[..worse.plies])
        })
    }

    fn enemy_centre(&self) -> Option<Reason> {
        let centre = sooner(
            Goal::Centre,
            [self.worse, self.better].map(|line| (self.position.after(line.pv[0]), &line.pv[1..])),
        )?;
        let (cells, moves) = (listed(centre.site), counted(centre.moves() as u64, "move"));
        let sentence = format!(
            "In its line the opponent builds a centre on {cells} in {moves}, sooner than after {}.",
            self.rival
        );
        let reason = Reason::new(Kind::AllowsCentre, centre.site, sentence);
        Some(reason.shown_by(self.position, &self.worse.pv[..=centre.line.len()]))
    }

    fn own_goal(&self, goal: Goal) -> Option<Reason> {
        let forecast = sooner(goal, [self.better, self.worse].map(|line| (*self.position, &line.pv[..])))?;
        let (verb, thing) =
            (if goal == Goal::Shot { "gets" } else { "builds" }, goal_in_words(self.position, &forecast));
        let sentence = match forecast.moves() {
            1 => format!("Misses {}, which {verb} {thing}.", self.rival),
            moves => format!("Misses {}, whose line {verb} {thing} in {moves} moves.", self.rival),
        };
        Some(Reason::new(Kind::Ignores, forecast.site, sentence).shown_by(self.position, &forecast.line))
    }

    fn missed_threat(&self, findings: Findings<'_>) -> Option<Reason> {
        let threat = findings.made_by_best.first()?;
        let (mv, effect) = (threat.line.pv[0], effect(&threat.position, &threat.line, self.position.side_to_move())?);
        let text = threat.position.spell(mv, Marked);
        let sentence = format!("Misses {}, with the threat of {text}, which {effect}.", self.rival);
        let is_missed = !self.position.after(self.worse.pv[0]).with_turn(self.position.side_to_move()).is_legal(mv);
        is_missed.then(|| Reason::new(Kind::Ignores, mv.touched().with(mv.origin()), sentence))
    }

    /// The opening is a race of merges, since a taller tower reaches further.
    fn taller_tower(&self) -> Option<Reason> {
        let side = self.position.side_to_move();
        let tallest = |line: &Line, plies: usize| {
            let (before, mv) = self.position.along(&line.pv).nth(plies - 1)?;
            let board = *before.after(mv).board();
            Some(board.heaviest(board.side(side)))
        };
        let tallest: Vec<_> = (1..HORIZON)
            .step_by(2)
            .map_while(|plies| Some((plies, tallest(self.worse, plies)?.0, tallest(self.better, plies)?)))
            .collect();
        let range = |mass: u32| self.position.variant().reserve(mass as u8);
        // The soonest lead in range that the worse line never overtakes.
        let never_behind = tallest.iter().rev().take_while(|(_, worse, (better, _))| better >= worse);
        let &(plies, worse, (better, cells)) =
            never_behind.filter(|(_, worse, (better, _))| range(*better) > range(*worse)).last()?;
        let [worse, better] = [worse, better].map(|mass| a_tower(mass as u8));
        let sentence = match plies.div_ceil(2) {
            1 => format!("Leaves {worse} as your tallest tower, where {} leaves {better}.", self.rival),
            moves => format!(
                "After {moves} moves of its line your tallest tower is {worse}, where that of {} has {better}.",
                self.rival
            ),
        };
        let reason = Reason::new(Kind::Ignores, cells, sentence).resting_on(&self.worse.pv[..plies]);
        Some(reason.shown_by(self.position, &self.better.pv[..plies]))
    }

    fn allowed_threat(&self, findings: Findings<'_>) -> Option<Reason> {
        let (threat, &[mv, reply]) = (findings.allowed?, self.worse.pv.first_chunk()?);
        let (after, threatened) = (self.position.after(mv), threat.line.pv[0]);
        let effect = effect(&threat.position, &threat.line, self.position.side_to_move())?;
        let (reply, text) = (after.spell(reply, Marked), threat.position.spell(threatened, Marked));
        let sentence = format!("Allows {reply}, with the threat of {text}, which {effect}.");
        let reason = Reason::new(Kind::AllowsThreat, threatened.touched().with(threatened.origin()), sentence);
        // A threat that was there already is no doing of the reply.
        let is_new_take = !after.is_legal(threatened) && threat.position.taken_by(threatened).any();
        is_new_take.then(|| reason.shown_by(self.position, &self.worse.pv[..2]))
    }

    fn missed_preparation(&self) -> Option<Reason> {
        let (next, clause) = prepared(self.position, &self.better.pv)?;
        let instead = prepared(self.position, &[self.worse.pv[0], self.better.pv[1], next]);
        let sentence = format!("Misses {}, to prepare {clause}.", self.rival);
        (instead.is_none() && next != self.worse.pv[0]).then(|| Reason::new(Kind::Ignores, next.touched(), sentence))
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
