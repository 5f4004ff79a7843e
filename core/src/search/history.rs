//! What earlier nodes have taught: which quiet moves cause cuts, and which raise the static score.

use crate::field::Pressure;
use crate::rules::{Move, Position, Side};

/// Scores tend towards this bound, so recent results outweigh old ones.
const LIMIT: i32 = 8192;

/// The latest of a move's gains weighs one part in so many.
const GAINS_AVERAGED: i32 = 4;

/// Towers heavier than this share their history.
const MASSES: usize = 6;

/// A tower's mass and the cell that it moves to.
const LANDINGS: usize = MASSES * 64;

pub(super) struct History {
    /// By side, whether the enemy presses on the target, origin and target.
    routes: Box<[[[[i16; 64]; 64]; 2]]>,
    /// For each of the last two moves: by its landing, and the landing of this one.
    sequels: [Box<[[i16; LANDINGS]]>; 2],
    /// The running mean of a move's gain in static score, by side, origin and target.
    gains: Box<[[[i16; 64]; 64]; 2]>,
}

/// What a move's history depends on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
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
            routes: vec![[[[0; 64]; 64]; 2]; 2].into(),
            sequels: [(); 2].map(|()| vec![[0; LANDINGS]; LANDINGS].into()),
            gains: Box::new([[[0; 64]; 64]; 2]),
        }
    }

    /// `gain_weight` is what each point of the move's usual gain adds.
    #[inline(always)]
    pub fn score(&self, context: Context<'_>, mv: Move, gain_weight: i32) -> i32 {
        let ((side, pressed), landing) = (route(context, mv), Landed::by(context.position, mv));
        let (origin, target) = (mv.origin().index(), mv.target().index());
        let sequel = |back: usize| self.sequels[back][usize::from(context.landed[back].0)][usize::from(landing.0)];
        let cuts = i32::from(self.routes[side][pressed][origin][target]) + i32::from(sequel(0)) + i32::from(sequel(1));
        cuts + gain_weight * i32::from(self.gains[side][origin][target])
    }

    /// A negative bonus is a penalty.
    #[inline(always)]
    pub fn reward(&mut self, context: Context<'_>, mv: Move, bonus: i32) {
        let ((side, pressed), landing) = (route(context, mv), Landed::by(context.position, mv));
        nudge(&mut self.routes[side][pressed][mv.origin().index()][mv.target().index()], bonus);
        for (sequels, earlier) in self.sequels.iter_mut().zip(context.landed) {
            nudge(&mut sequels[usize::from(earlier.0)][usize::from(landing.0)], bonus);
        }
    }

    #[inline(always)]
    pub fn note_gain(&mut self, side: Side, mv: Move, gain: i32) {
        let mean = &mut self.gains[side.index()][mv.origin().index()][mv.target().index()];
        *mean += ((gain - i32::from(*mean)) / GAINS_AVERAGED) as i16;
    }
}

#[inline(always)]
fn route(context: Context<'_>, mv: Move) -> (usize, usize) {
    let side = context.position.side_to_move();
    (side.index(), context.pressure.of(!side).once.has(mv.target()).into())
}

#[inline(always)]
fn nudge(score: &mut i16, bonus: i32) {
    let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}
