//! Checks a reason's claims the slow way: from its words, the lists of legal moves and the boards.

use crate::explain::reasons::{Kind, Reason};
use crate::rules::{Cell, Game, Move, Operation, Position, Side, Spelling, Tower};
use crate::search::Line;

struct Case<'a> {
    reason: &'a Reason,
    words: Vec<&'a str>,
    pv: &'a [Move],
    /// Before each ply of the line, and after the last.
    boards: Vec<Position>,
    us: Side,
}

/// Describes the case if the reason is not true.
pub(super) fn fault(game: &Game, line: &Line, reason: &Reason) -> Option<String> {
    let mut played = game.clone();
    let mut boards = vec![*game.position()];
    line.pv.iter().for_each(|&mv| boards.push(boards[boards.len() - 1].play(mv).unwrap()));
    played.push(line.pv[0]);
    let words = reason.sentence.split(' ').map(|word| word.trim_end_matches([',', '.', ':'])).collect();
    let case = Case { reason, words, pv: &line.pv, boards, us: game.position().side_to_move() };
    let holds = match reason.kind {
        Kind::Wins => played.outcome().and_then(|outcome| outcome.winner()) == Some(case.us),
        Kind::Draws => played.outcome().is_some_and(|outcome| outcome.winner().is_none()),
        _ => case.claim_holds(),
    };
    let moves = game.position().spell_line(&line.pv, Spelling::Marked);
    let is_of_the_line = reason.line.iter().zip(&line.pv).all(|(shown, &mv)| shown.mv == mv);
    (!holds || !is_of_the_line || !case.towers_exist())
        .then(|| format!("{reason:?} of {moves:?} in {:?}", game.position()))
}

fn moves_of(position: &Position, side: Side) -> Vec<Move> {
    position.with_turn(side).legal_moves()
}

/// The origins of the moves that take the tower on a cell.
fn takers(position: &Position, cell: Cell) -> Vec<Cell> {
    let moves = moves_of(position, !position.tower(cell).unwrap().side());
    moves.into_iter().filter(|mv| mv.touched().has(cell)).map(Move::origin).collect()
}

fn mass(position: &Position, side: Side) -> i32 {
    position.board().towers().filter(|(_, tower)| tower.side() == side).map(|(_, tower)| i32::from(tower.mass())).sum()
}

fn in_centre(position: &Position, cell: Cell, side: Side) -> bool {
    let is_parent = |cell| position.tower(cell).is_some_and(|t| t.side() == side && t.mass() >= 4 && t.mass() % 2 == 0);
    is_parent(cell) && position.variant().cells.into_iter().any(|other| other.distance(cell) == 1 && is_parent(other))
}

impl Case<'_> {
    /// Every "your 4 on c3" and "the enemy centre on d5" stands on some board of the line.
    fn towers_exist(&self) -> bool {
        let stands = |board: &Position, phrase: &[&str]| {
            let (&[whose, what, "on", _], Some(cell)) = (phrase, Cell::parse(phrase[3])) else { return true };
            let side = if whose == "your" { self.us } else { !self.us };
            match (whose, what.parse().ok().or((what == "unit").then_some(1))) {
                ("your" | "the", Some(mass)) => board.tower(cell) == Tower::new(side, mass),
                ("your" | "enemy", None) if what == "centre" => in_centre(board, cell, side),
                _ => true,
            }
        };
        self.words.windows(4).all(|phrase| self.boards.iter().any(|board| stands(board, phrase)))
    }

    /// The first word that is a legal move of a side's on a board.
    fn named_move(&self, board: &Position, side: Side) -> Option<Move> {
        self.words.iter().find_map(|word| board.with_turn(side).parse_move(word).ok())
    }

    fn numbers(&self) -> Vec<usize> {
        self.words.iter().filter_map(|word| word.parse().ok()).collect()
    }

    /// The cells are a side's centre on one board, and it has none on the other.
    fn centre_only_on(&self, board: &Position, other: &Position, side: Side) -> bool {
        self.reason.cells.iter().all(|&cell| in_centre(board, cell, side))
            && !other.variant().cells.into_iter().any(|cell| in_centre(other, cell, side))
    }

    /// By how much a ply changes our mass less theirs.
    fn shift(&self, ply: usize) -> i32 {
        let lead = |board| mass(board, self.us) - mass(board, !self.us);
        lead(&self.boards[ply + 1]) - lead(&self.boards[ply])
    }

    fn claim_holds(&self) -> bool {
        let (before, after, mv, us) = (&self.boards[0], &self.boards[1], self.pv[0], self.us);
        let cells = &self.reason.cells[..];
        let owner = |board: &Position, cell| board.tower(cell).map(Tower::side);
        let lost = |from: &Position, to: &Position, side| -> Vec<Cell> {
            from.board().side(side).into_iter().filter(|&cell| owner(to, cell) != Some(side)).collect()
        };
        let (end, moves) = (self.reason.line.len(), || *self.numbers().last().unwrap());
        let can_breed = |board| moves_of(board, us).iter().any(|mv| mv.operation() == Operation::Birth);
        match self.reason.kind {
            Kind::OnlyMove => before.legal_moves() == [mv],
            Kind::Takes => cells == lost(before, after, !us),
            Kind::Catapult => mv.eaten().has(cells[0]) && cells.ends_with(&lost(before, after, !us)),
            Kind::Spends => self.shift(0) < 0 && cells.iter().all(|&cell| mv.eaten().has(cell)),
            Kind::Birth => before.tower(cells[0]).is_none() && self.shift(0) == i32::from(after.board().mass(cells[0])),
            Kind::Grows => self.shift(0) == 0 && self.numbers()[0] == usize::from(after.board().mass(cells[0])),
            Kind::BuildsCentre => self.centre_only_on(after, before, us),
            Kind::GivesUpCentre => self.centre_only_on(before, after, us),
            Kind::BreaksCentre => self.centre_only_on(before, after, !us),
            Kind::AllowsCentre => self.centre_only_on(&self.boards[2], after, !us),
            Kind::HeadsForCentre => self.centre_only_on(&self.boards[2 * moves() + 1], &self.boards[2 * moves()], us),
            Kind::FreesCell => !can_breed(before) && can_breed(after) && after.tower(cells[0]).is_none(),
            Kind::Loads => (self.pv[end - 1].eaten() & self.boards[end - 1].ours()).any() && end == 2 * moves() + 1,
            Kind::GainsSpace => {
                cells.iter().all(|&cell| owner(after, cell) == Some(us)) && lost(before, after, !us).is_empty()
            }
            Kind::Prepares if self.words[0] == "Heads" => {
                end == 2 * moves() + 1 && cells.iter().all(|&cell| owner(&self.boards[end], cell) == Some(us))
            }
            Kind::Prepares if self.words[0] == "Begins" => {
                let (made, next) = (self.boards[3].board().mass(cells[0]), self.named_move(&self.boards[2], us));
                next == Some(self.pv[2])
                    && self.numbers()[0] == usize::from(made)
                    && made > after.board().mass(mv.target())
            }
            Kind::KeepsAway => {
                let journeys = moves_of(before, us).into_iter().filter(|other| other.operation() == Operation::Move);
                let is_hit = |other: Move| !takers(&before.after(other), other.target()).is_empty();
                let hit: Vec<bool> = journeys.filter(|other| other.origin() == mv.origin()).map(is_hit).collect();
                !is_hit(mv) && self.numbers().ends_with(&[hit.iter().filter(|&&hit| hit).count(), hit.len()])
            }
            Kind::Prepares => {
                let next = self.pv[end - 1];
                self.boards[end - 1].spell(next, Spelling::Marked) == self.words[1]
                    && !before.is_legal(next)
                    && moves_of(after, us).contains(&next)
            }
            Kind::AllowsTake | Kind::Hangs => {
                self.named_move(after, !us) == Some(self.pv[1])
                    && cells == lost(&self.boards[end - 1], &self.boards[end], us)
            }
            Kind::WinsMass | Kind::LosesMass => self.balance_holds(),
            Kind::Plain => cells == [mv.target()] && lost(before, after, !us).is_empty(),
            _ => self.hits_hold(),
        }
    }

    /// The reason's own line is the beginning of the searched one, and comes to the mass that is claimed.
    fn balance_holds(&self) -> bool {
        let takes = (0..self.reason.line.len()).filter(|&ply| self.pv[ply].operation() != Operation::Birth);
        let sign = if self.words.contains(&"wins") { 1 } else { -1 };
        takes.map(|ply| self.shift(ply)).sum::<i32>() == sign * self.numbers()[0] as i32
    }

    fn hits_hold(&self) -> bool {
        let (before, after, us) = (&self.boards[0], &self.boards[1], self.us);
        let hits = |board, attacker, victim| takers(board, victim).contains(&attacker);
        let is_parried = |attacker, victim| hits(before, attacker, victim) && !hits(after, attacker, victim);
        match (self.reason.kind, &self.reason.cells[..]) {
            (Kind::Guards, _) if self.words[0] == "Meets" => {
                self.named_move(before, !us).is_some_and(|threat| self.pv.get(1) != Some(&threat))
            }
            (Kind::Escapes, &[attacker, victim, refuge]) => {
                hits(before, attacker, victim) && takers(after, refuge).is_empty()
            }
            (Kind::RemovesAttacker, &[attacker, victim]) => {
                hits(before, attacker, victim) && !after.ours().has(attacker)
            }
            (Kind::Outgrows, &[attacker, victim]) => {
                is_parried(attacker, victim) && before.tower(victim) != after.tower(victim)
            }
            (Kind::Blocks | Kind::Starves, &[attacker, victim, through]) => {
                let restored = after.with_tower(through, before.tower(through));
                is_parried(attacker, victim)
                    && restored != *after
                    && after.tower(through).is_some() == (self.reason.kind == Kind::Blocks)
            }
            (Kind::Guards, &[_, victim, guard]) => {
                hits(&after.after(self.named_move(after, !us).unwrap()), guard, victim)
            }
            (Kind::Threatens, cells) => {
                self.named_move(after, us).is_some_and(|mv| cells.contains(&mv.target()) || mv.touched().several())
            }
            (Kind::DoubleHit, cells) => cells.len() > 1 && cells.iter().all(|&cell| !takers(after, cell).is_empty()),
            (Kind::AllowsDoubleHit, cells) => {
                self.named_move(after, !us) == Some(self.pv[1])
                    && cells.iter().all(|&cell| !takers(&self.boards[2], cell).is_empty())
            }
            _ => false,
        }
    }
}
