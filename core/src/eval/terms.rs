//! The terms of the coefficient evaluation. Each is written once, against a [`TermSink`], and so
//! yields the score, the tuner's features and each term's share.

use crate::coefficients::evaluation::*;
use crate::coefficients::{Coefficients, Id};
use crate::field::{Field, Pressure};
use crate::rules::{Position, Side};

/// The amount that counts a coefficient once.
pub(super) const WHOLE: i32 = 1024;

/// The force beyond which a cell is no more firmly held.
pub const SPACE_CAP: i16 = 32;
/// The amounts that one point of force adds to the field's three terms.
pub(super) const SPACE_RATE: i32 = 2;
pub(super) const SUPPORT_RATE: i32 = 2;
pub(super) const SIEGE_RATE: i32 = 8;

/// The hunt begins when the weaker side has this many towers or fewer.
const HUNTED_TOWERS: u32 = 3;

/// Collects how much each coefficient counts for the side to move.
pub(super) trait TermSink {
    /// `amount` is in parts of [`WHOLE`].
    fn add(&mut self, id: Id, amount: i32);
}

/// The terms weighted by some coefficients.
pub(super) struct Sum<'a> {
    coefficients: &'a Coefficients,
    parts: i64,
}

impl Sum<'_> {
    #[inline(always)]
    pub fn under(coefficients: &Coefficients) -> Sum<'_> {
        Sum { coefficients, parts: 0 }
    }

    #[inline(always)]
    pub fn score(&self) -> i32 {
        (self.parts / i64::from(WHOLE)) as i32
    }
}

impl TermSink for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, id: Id, amount: i32) {
        self.parts += i64::from(self.coefficients[id]) * i64::from(amount);
    }
}

impl<T: TermSink> TermSink for [T; 2] {
    #[inline(always)]
    fn add(&mut self, id: Id, amount: i32) {
        self[0].add(id, amount);
        self[1].add(id, amount);
    }
}

/// How much each coefficient counts, in parts of [`WHOLE`].
pub(super) struct Amounts(pub [i32; Id::COUNT]);

impl Amounts {
    pub fn of(position: &Position, field: &Field) -> Amounts {
        let mut amounts = Amounts([0; Id::COUNT]);
        View { position, field, pressure: &Pressure::new(position) }.terms(&mut amounts);
        amounts
    }
}

impl TermSink for Amounts {
    fn add(&mut self, id: Id, amount: i32) {
        self.0[id.index()] += amount;
    }
}

/// What the terms look at.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub position: &'a Position,
    pub field: &'a Field,
    pub pressure: &'a Pressure,
}

/// Adds one side's terms, which count against the side to move if it is the other.
struct SideTerms<'a, T> {
    terms: &'a mut T,
    sign: i32,
}

impl<T: TermSink> SideTerms<'_, T> {
    #[inline(always)]
    fn count(&mut self, id: Id, times: u32) {
        self.parts(id, times as i32 * WHOLE);
    }

    #[inline(always)]
    fn parts(&mut self, id: Id, amount: i32) {
        self.terms.add(id, self.sign * amount);
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn terms(self, terms: &mut impl TermSink) {
        self.board_terms(terms);
        self.field_terms(terms);
    }

    /// The terms that depend on the kernels.
    #[inline(always)]
    pub fn field_terms(self, terms: &mut impl TermSink) {
        let (sign, (support, siege)) = (self.position.side_to_move().sign(), self.field.on_towers());
        terms.add(FIELD_SUPPORT, sign * SUPPORT_RATE * support);
        terms.add(FIELD_SIEGE, sign * SIEGE_RATE * siege);
        terms.add(FIELD_SPACE, sign * SPACE_RATE * self.field.capped_sum(self.position.variant(), SPACE_CAP));
    }

    /// All other terms.
    #[inline(always)]
    pub fn board_terms(self, terms: &mut impl TermSink) {
        let mover = self.position.side_to_move();
        self.side(mover, &mut SideTerms { terms, sign: 1 });
        self.side(!mover, &mut SideTerms { terms, sign: -1 });
        let mass = |cells| self.position.board().mass_on(cells) as i32;
        let (ours, theirs) = (mass(self.position.ours()), mass(self.position.theirs()));
        let lead = ours - theirs;
        terms.add(TEMPO, WHOLE);
        terms.add(LEAD_SHARE, lead * WHOLE / (ours + theirs).max(1));
        self.ending(lead, terms);
    }

    #[inline(always)]
    fn side(self, side: Side, terms: &mut SideTerms<impl TermSink>) {
        self.towers(side, terms);
        self.placement(side, terms);
        self.threats(side, terms);
        self.plans(side, terms);
    }

    #[inline(always)]
    fn towers(self, side: Side, terms: &mut SideTerms<impl TermSink>) {
        let board = self.position.board();
        let own = board.side(side);
        let units = own & board.of_mass(1);
        terms.count(TOWER, units.len());
        for cell in own & !units {
            let mass = board.mass(cell);
            let room = (self.pressure.reach(cell) & !board.occupied()).len() as i32;
            terms.count(TOWER.nth(mass - 1), 1);
            terms.parts(MOBILITY.nth(self.position.variant().reserve(mass).min(6) - 2), room * WHOLE / 8);
        }
        terms.count(GUARDED_MASS, board.mass_on(own & self.pressure.of(side).once));
        let towers = own.len();
        terms.count(FEW_TOWERS.nth(towers.clamp(1, 4) as u8 - 1), (1..=4).contains(&towers).into());
    }

    #[inline(always)]
    fn placement(self, side: Side, terms: &mut SideTerms<impl TermSink>) {
        let (board, cells) = (self.position.board(), self.position.variant().cells);
        let own = board.side(side);
        let (units, tall) = (own & board.of_mass(1), own & !board.of_mass(1));
        let mut inland = cells.interior();
        for depth in 0..3 {
            let ring = inland & !inland.interior();
            terms.count(UNIT_INLAND.nth(depth), (units & ring).len());
            terms.count(TALL_INLAND.nth(depth), (tall & ring).len());
            inland ^= ring;
        }
        terms.count(UNIT_LINK, (units & own.beside()).len());
        terms.count(TALL_LINK, (tall & own.beside()).len());
        let controlled = self.pressure.of(side).once & !self.pressure.of(!side).once & cells;
        terms.parts(CONTROL, controlled.len() as i32 * WHOLE / 8);
    }

    /// What a side threatens. It matters greatly whether it is also to move.
    #[inline(always)]
    fn threats(self, side: Side, terms: &mut SideTerms<impl TermSink>) {
        let (board, own) = (self.position.board(), self.pressure.of(side));
        let enemies = board.side(!side);
        let heaviest = |cells| board.heaviest(cells).0;
        let loose = self.pressure.endangered(self.position, !side);
        let (heaviest_loose, heaviest_guarded) = (heaviest(loose), heaviest(enemies & own.once & !loose));
        let far = board.mass_on(enemies & own.by_catapult & !own.once);
        if side == self.position.side_to_move() {
            terms.count(THREAT_NOW_LOOSE, heaviest_loose);
            terms.count(THREAT_NOW_GUARDED, heaviest_guarded);
            terms.count(THREAT_NOW_CATAPULT, far);
        } else {
            terms.count(THREAT_NEXT_LOOSE, heaviest_loose);
            terms.count(THREAT_NEXT_GUARDED, heaviest_guarded);
            terms.count(THREAT_NEXT_DOUBLE, board.mass_on(loose) - heaviest_loose);
            terms.count(THREAT_NEXT_CATAPULT, far);
        }
    }

    /// How far the global plans have come, whichever one the planner follows.
    #[inline(always)]
    fn plans(self, side: Side, terms: &mut SideTerms<impl TermSink>) {
        let board = self.position.board();
        let (own, even, centre) = (board.side(side), board.multiples_of(2), self.field.centres(side));
        terms.count(PLAN_CENTRE, centre.any().into());
        terms.count(PLAN_PARENT_PAIR, (centre.is_empty() && (own & even & !board.of_mass(2)).several()).into());
        terms.count(PLAN_RING, (centre.beside() & own & !even).len());
        terms.count(PLAN_CATAPULT, self.field.catapults(side).len());
    }

    /// The side ahead closes in on the last towers. Between units, parity decides who is cornered.
    #[inline(always)]
    fn ending(self, lead: i32, terms: &mut impl TermSink) {
        let (ours, theirs) = (self.position.ours(), self.position.theirs());
        let (hunters, hunted) = if lead >= 0 { (ours, theirs) } else { (theirs, ours) };
        if hunted.len() > HUNTED_TOWERS {
            return;
        }
        let (mut sum, mut least) = (0, u8::MAX);
        for prey in hunted {
            let nearest = hunters.into_iter().map(|hunter| hunter.distance(prey)).min().unwrap_or(0);
            (sum, least) = (sum + i32::from(nearest), least.min(nearest));
        }
        terms.add(HUNT_DISTANCE, lead.signum() * sum * WHOLE / hunted.len().max(1) as i32);
        if ours | theirs == self.position.board().of_mass(1) {
            terms.add(OPPOSITION, if least % 2 == 1 { WHOLE } else { -WHOLE });
        }
    }
}
