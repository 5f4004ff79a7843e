//! What earlier nodes have taught: which quiet moves cause cuts.

use crate::field::Pressure;
use crate::rules::{Move, Position};

/// Scores tend towards this bound, so recent results outweigh old ones.
const LIMIT: i32 = 8192;

/// Towers heavier than this share their history.
const MASSES: usize = 6;

/// A tower's mass and the cell that it moves to.
const LANDINGS: usize = MASSES * 64;

pub(super) struct History {
    /// By side, whether the enemy presses on the target, origin and target.
    routes: Box<[[[[i16; 64]; 64]; 2]]>,
    /// By the landing of the move before, and the landing of this one.
    replies: Box<[[i16; LANDINGS]]>,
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
        History { routes: vec![[[[0; 64]; 64]; 2]; 2].into(), replies: vec![[0; LANDINGS]; LANDINGS].into() }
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
