//! What earlier nodes have taught: which quiet moves cause cuts, and how static scores err.

use crate::field::Pressure;
use crate::rules::{Move, Position};

/// Scores tend towards this bound, so recent results outweigh old ones.
const LIMIT: i32 = 8192;

/// Towers heavier than this share their history.
const MASSES: usize = 6;

/// A tower's mass and the cell that it moves to.
const LANDINGS: usize = MASSES * 64;

const CORRECTIONS: usize = 1 << 12;

pub(super) struct History {
    /// By side, whether the enemy presses on the target, origin and target.
    routes: Box<[[[[i16; 64]; 64]; 2]]>,
    /// By the landing of the move before, and the landing of this one.
    replies: Box<[[i16; LANDINGS]]>,
    /// By side, and a hash of where the tall towers stand.
    corrections: Box<[[i16; CORRECTIONS]]>,
}

/// What a move's history depends on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub position: &'a Position,
    pub pressure: &'a Pressure,
    pub landed: Landed,
}

/// The landing of the move that led to a position.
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
            replies: vec![[0; LANDINGS]; LANDINGS].into(),
            corrections: vec![[0; CORRECTIONS]; 2].into(),
        }
    }

    #[inline(always)]
    pub fn score(&self, context: Context<'_>, mv: Move) -> i32 {
        let (side, pressed) = route(context, mv);
        let reply = self.replies[usize::from(context.landed.0)][usize::from(Landed::by(context.position, mv).0)];
        i32::from(self.routes[side][pressed][mv.origin().index()][mv.target().index()]) + i32::from(reply)
    }

    /// A negative bonus is a penalty.
    #[inline(always)]
    pub fn reward(&mut self, context: Context<'_>, mv: Move, bonus: i32) {
        let (side, pressed) = route(context, mv);
        nudge(&mut self.routes[side][pressed][mv.origin().index()][mv.target().index()], bonus);
        nudge(&mut self.replies[usize::from(context.landed.0)][usize::from(Landed::by(context.position, mv).0)], bonus);
    }

    /// By how much searches of such positions have exceeded their static scores, as a share of `most`.
    #[inline(always)]
    pub fn correction(&self, position: &Position, most: i32) -> i32 {
        i32::from(self.corrections[position.side_to_move().index()][skeleton(position)]) * most / LIMIT
    }

    #[inline(always)]
    pub fn correct(&mut self, position: &Position, bonus: i32) {
        nudge(&mut self.corrections[position.side_to_move().index()][skeleton(position)], bonus);
    }
}

#[inline(always)]
fn route(context: Context<'_>, mv: Move) -> (usize, usize) {
    let side = context.position.side_to_move();
    (side.index(), context.pressure.of(!side).once.has(mv.target()).into())
}

#[inline(always)]
fn skeleton(position: &Position) -> usize {
    let tall = position.board().heavier_than(2);
    let mixed = (tall & position.ours()).0.wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ (tall & position.theirs()).0.wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed >> (64 - CORRECTIONS.ilog2())) as usize
}

#[inline(always)]
fn nudge(score: &mut i16, bonus: i32) {
    let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}
