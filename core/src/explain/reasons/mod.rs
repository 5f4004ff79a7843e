//! Why a move is good or bad. Every reason is a fact about the move, about its searched line, or
//! about a null-move search.

mod attack;
mod contrast;
mod deeds;
mod outlook;
mod preparation;
mod safety;
mod scene;
#[cfg(test)]
mod tests;

use serde::Serialize;

use self::contrast::contrast;
use self::scene::Scene;
use super::Chances;
use crate::eval::{Spelled, UNIT};
use crate::plan::NullMoveThreat;
use crate::rules::{Cell, Game, Move, Position};
use crate::search::Line;

/// A move that scores this much under the best always has a reason against it.
const CLEARLY_WORSE: i32 = UNIT / 2;

/// Under this score a longer search may find the game lost whatever is played, so neither a rescue nor the
/// line's later moves are spoken of.
pub(crate) const HOPELESS: i32 = -12 * UNIT;

/// At most so many reasons are given for a move, and so many against it.
const MOST_FOR: usize = 3;
const MOST_AGAINST: usize = 2;

/// What a reason is about. `docs/analysis.md` describes each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    Wins,
    ForcesWin,
    Draws,
    OnlyMove,
    Takes,
    Catapult,
    BreaksCentre,
    BuildsCentre,
    Birth,
    FreesCell,
    Grows,
    Loads,
    StopsWin,
    Escapes,
    RemovesAttacker,
    Blocks,
    Starves,
    Outgrows,
    Guards,
    KeepsAway,
    Threatens,
    DoubleHit,
    GainsSpace,
    Prepares,
    HeadsForCentre,
    WinsMass,
    Plain,
    AllowsWin,
    AllowsTake,
    AllowsCentre,
    AllowsDoubleHit,
    AllowsThreat,
    Hangs,
    Ignores,
    Spends,
    GivesUpCentre,
    CedesSpace,
    LosesMass,
}

impl Kind {
    fn favours(self) -> bool {
        use Kind::*;
        !matches!(
            self,
            AllowsWin
                | AllowsTake
                | AllowsCentre
                | AllowsDoubleHit
                | AllowsThreat
                | Hangs
                | Ignores
                | Spends
                | GivesUpCentre
                | CedesSpace
                | LosesMass
        )
    }

    /// Orders the reasons, together with the mass at stake, on whose scale it is.
    fn rank(self) -> i32 {
        use Kind::*;
        match self {
            Wins | ForcesWin | AllowsWin | Draws | OnlyMove => 1000,
            StopsWin => 500,
            BuildsCentre | BreaksCentre | Catapult | GivesUpCentre => 8,
            Takes | Birth | AllowsTake | Hangs => 6,
            Blocks | Starves | Escapes | Outgrows | DoubleHit | AllowsCentre | HeadsForCentre => 4,
            AllowsDoubleHit | RemovesAttacker | Guards | Threatens | WinsMass | LosesMass | FreesCell => 3,
            Prepares | Loads | Ignores | AllowsThreat | Spends => 2,
            GainsSpace | KeepsAway | CedesSpace => 1,
            Grows | Plain => 0,
        }
    }
}

/// A fact that speaks for or against a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reason {
    /// What it is about.
    pub kind: Kind,
    /// Whether it speaks for the move.
    pub favours: bool,
    /// The cells that it concerns.
    pub cells: Vec<Cell>,
    /// In English, addressed to the side that moves.
    pub sentence: String,
    /// The play that it speaks of, from the position before the move; empty if the sentence says it all.
    pub line: Vec<Spelled>,
    #[serde(skip)]
    weight: i32,
    #[serde(skip)]
    grounds: Vec<Vec<Move>>,
}

impl Reason {
    fn new(kind: Kind, cells: impl IntoIterator<Item = Cell>, sentence: String) -> Reason {
        let cells = cells.into_iter().collect();
        Reason {
            kind,
            favours: kind.favours(),
            cells,
            sentence,
            line: Vec::new(),
            weight: kind.rank(),
            grounds: Vec::new(),
        }
    }

    fn shown_by(self, position: &Position, line: &[Move]) -> Reason {
        Reason { line: Spelled::line(position, line), ..self }.resting_on(line)
    }

    fn resting_on(mut self, line: &[Move]) -> Reason {
        self.grounds.push(line.to_vec());
        self
    }

    /// The lines, from the position before the move, whose moves must be sound for it to be true.
    pub(crate) fn grounds(&self) -> impl Iterator<Item = &[Move]> {
        self.grounds.iter().map(Vec::as_slice)
    }

    /// Sorts the weightiest first.
    fn order(&self) -> i32 {
        -self.weight
    }

    /// Whether it says what a move is for, or what is wrong with it, rather than only what it does.
    fn is_telling(&self) -> bool {
        self.weight >= Kind::Threatens.rank()
    }

    fn at_stake(self, mass: i32) -> Reason {
        Reason { weight: self.weight + mass, ..self }
    }
}

/// What further searches have found round a move.
#[derive(Clone, Copy, Default)]
pub struct Findings<'a> {
    /// The worst danger before it, if the move scores about as well as the best.
    pub met: Option<&'a NullMoveThreat>,
    /// The mover's threats after it, the worst first.
    pub made: &'a [NullMoveThreat],
    /// The same after the best move, if this one is clearly worse.
    pub made_by_best: &'a [NullMoveThreat],
    /// The opponent's worst threat after the move and the reply.
    pub allowed: Option<&'a NullMoveThreat>,
    /// Beginnings of lines whose last move is not to be relied on.
    pub doubted: &'a [Vec<Move>],
}

impl Findings<'_> {
    fn trusts(&self, reason: &Reason) -> bool {
        reason.grounds().all(|line| self.doubted.iter().all(|doubted| !line.starts_with(doubted)))
    }
}

/// The reasons for and against the first move of a line, the weightiest first. At least one of
/// them is not against it.
pub fn reasons(game: &Game, line: &Line, findings: Findings<'_>) -> Vec<Reason> {
    let scene = Scene::new(game, line);
    let mut found = outlook::of_the_result(&scene);
    found.extend(deeds::reasons(&scene));
    if scene.outcome.is_none() {
        found.extend(deeds::prospects(&scene));
        found.extend(outlook::of_the_line(&scene, findings));
        found.extend(findings.met.and_then(|danger| safety::reason(&scene, danger)));
        found.extend(attack::reason(&scene, findings.made));
        found.extend(safety::keeps_away(&scene));
    }
    if !found.iter().any(|reason| reason.favours) {
        found.push(deeds::plain(&scene));
    }
    weightiest(found)
}

/// Of the reasons that only say what a move does, one is enough, and none beside one that says what it is for.
fn weightiest(mut found: Vec<Reason>) -> Vec<Reason> {
    found.sort_by_key(Reason::order);
    let mut given = [0, 0];
    found.retain(|reason| {
        let count = &mut given[usize::from(reason.favours)];
        *count += 1;
        if reason.favours { *count == 1 || (reason.is_telling() && *count <= MOST_FOR) } else { *count <= MOST_AGAINST }
    });
    found
}

/// A worse move's reasons, with what it lacks beside a better one. The weightiest against it comes first.
pub(super) fn against(
    position: &Position,
    mut found: Vec<Reason>,
    [worse, better]: [&Line; 2],
    findings: Findings<'_>,
    chances: &dyn Fn(&Line) -> Chances,
) -> Vec<Reason> {
    let lack = contrast(position, [worse, better], findings, chances);
    // Mass and a centre are each spoken of once.
    found.retain(|reason| reason.kind != lack.kind && (lack.kind, reason.kind) != (Kind::LosesMass, Kind::WinsMass));
    if lack.kind != Kind::CedesSpace || found.iter().all(|reason| reason.favours) {
        found.push(lack);
    }
    let mut found = weightiest(found);
    let first = found.iter().position(|reason| !reason.favours).unwrap_or(0);
    found[..=first].rotate_right(1);
    found
}

pub(crate) fn is_clearly_worse(line: &Line, best: &Line) -> bool {
    best.pv[0] != line.pv[0] && best.score.value() - line.score.value() >= CLEARLY_WORSE
}

/// Like [`reasons`], with what the move lacks if it is clearly worse than `best`. Any other move begins with
/// what speaks for it, unless it loses by force.
pub fn judged_reasons(
    game: &Game,
    line: &Line,
    best: &Line,
    findings: Findings<'_>,
    chances: &dyn Fn(&Line) -> Chances,
) -> Vec<Reason> {
    let mut found = reasons(game, line, findings);
    if !is_clearly_worse(line, best) {
        found.sort_by_key(|reason| (reason.kind != Kind::AllowsWin, !reason.favours));
        return found;
    }
    // What a worse move merely does, or hopes for, is no point in its favour.
    let is_a_point = |reason: &Reason| reason.is_telling() && reason.kind != Kind::HeadsForCentre;
    found.retain(|reason| !reason.favours || is_a_point(reason));
    against(game.position(), found, [line, best], findings, chances)
}
