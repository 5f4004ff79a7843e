//! History tables: which quiet moves cause cutoffs, and which raise the static score.

use crate::field::Pressure;
use crate::rules::{Move, Position, Side};

/// Scores tend towards this bound, so recent results outweigh old ones.
const LIMIT: i32 = 8192;

/// A move's latest gain has a weight of one over this in its running mean.
const GAINS_AVERAGED: i32 = 4;

/// Towers heavier than this share their history.
const MASSES: usize = 6;

/// A tower's mass and the cell that it moves to.
const LANDINGS: usize = MASSES * 64;

pub(super) struct History {
    /// By side, whether the enemy presses on the target, origin and target.
    butterfly: Box<[[[[i16; 64]; 64]; 2]]>,
    /// For each of the last two moves: by its landing, and the landing of this one.
    continuations: [Box<[[i16; LANDINGS]]>; 2],
    /// The running mean of a move's gain in static score, by side, origin and target.
    gains: Box<[[[i16; 64]; 64]; 2]>,
}

/// What a move's history depends on.
#[derive(Clone, Copy)]
pub(super) struct HistoryContext<'a> {
    pub position: &'a Position,
    pub pressure: &'a Pressure,
    pub landed: [Landed; 2],
}

/// The landing of a move that led to a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Landed(u16);

impl Landed {
    /// Of a move about to be played.
    #[inline(always)]
    pub fn by(position: &Position, mv: Move) -> Landed {
        let mass = usize::from(position.board().mass(mv.origin())).clamp(1, MASSES);
        Landed(((mass - 1) * 64 + mv.target().index()) as u16)
    }
}

impl History {
    pub fn new() -> History {
        History {
            butterfly: vec![[[[0; 64]; 64]; 2]; 2].into(),
            continuations: [(); 2].map(|()| vec![[0; LANDINGS]; LANDINGS].into()),
            gains: Box::new([[[0; 64]; 64]; 2]),
        }
    }

    pub fn clear(&mut self) {
        self.butterfly.as_flattened_mut().as_flattened_mut().as_flattened_mut().fill(0);
        self.continuations.iter_mut().for_each(|table| table.as_flattened_mut().fill(0));
        self.gains.as_flattened_mut().as_flattened_mut().fill(0);
    }

    /// `gain_weight` is what each point of the move's usual gain adds.
    #[inline(always)]
    pub fn score(&self, context: HistoryContext<'_>, mv: Move, gain_weight: i32) -> i32 {
        let ((side, pressed), landing) = (butterfly_index(context, mv), Landed::by(context.position, mv));
        let (origin, target) = (mv.origin().index(), mv.target().index());
        let continuation =
            |back: usize| self.continuations[back][usize::from(context.landed[back].0)][usize::from(landing.0)];
        let cutoffs = i32::from(self.butterfly[side][pressed][origin][target])
            + i32::from(continuation(0))
            + i32::from(continuation(1));
        cutoffs + gain_weight * i32::from(self.gains[side][origin][target])
    }

    /// A negative bonus is a penalty.
    #[inline(always)]
    pub fn reward(&mut self, context: HistoryContext<'_>, mv: Move, bonus: i32) {
        let ((side, pressed), landing) = (butterfly_index(context, mv), Landed::by(context.position, mv));
        apply_bonus(&mut self.butterfly[side][pressed][mv.origin().index()][mv.target().index()], bonus);
        for (continuations, earlier) in self.continuations.iter_mut().zip(context.landed) {
            apply_bonus(&mut continuations[usize::from(earlier.0)][usize::from(landing.0)], bonus);
        }
    }

    #[inline(always)]
    pub fn note_gain(&mut self, side: Side, mv: Move, gain: i32) {
        let mean = &mut self.gains[side.index()][mv.origin().index()][mv.target().index()];
        *mean += ((gain - i32::from(*mean)) / GAINS_AVERAGED) as i16;
    }
}

#[inline(always)]
fn butterfly_index(context: HistoryContext<'_>, mv: Move) -> (usize, usize) {
    let side = context.position.side_to_move();
    (side.index(), context.pressure.of(!side).once.has(mv.target()).into())
}

#[inline(always)]
fn apply_bonus(score: &mut i16, bonus: i32) {
    let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}
