//! A position, and what a move does to it.

use super::{Bitboard, Board, Cell, MASS_LIMIT, Move, MoveKind, Side, Tower, Variant};

const BLACK_TO_MOVE_KEY: u64 = 0x6a09_e667_f3bc_c909;

/// A board under a variant's rules, with the side to move and the two counters of a FEN.
///
/// It has no memory of earlier positions; a [`Game`](super::Game) has. It displays as its FEN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    board: Board,
    variant: Variant,
    side: Side,
    quiet_plies: u32,
    move_number: u32,
}

impl Position {
    /// The position in which a game of this variant begins.
    pub fn start(variant: Variant) -> Position {
        let mut board = Board::EMPTY;
        for cell in Bitboard::rectangle(variant.files, variant.home_ranks) {
            if cell.file() % 2 == cell.rank() % 2 {
                let last = usize::from((variant.ranks - 1) * 8 + variant.files - 1);
                board.set(cell, Tower::new(Side::White, 1));
                board.set(Cell::from_index(last - cell.index()), Tower::new(Side::Black, 1));
            }
        }
        Position::new(variant, board, Side::White)
    }

    /// The board must fit the variant; nothing checks it.
    #[inline]
    #[doc(hidden)]
    pub fn new(variant: Variant, board: Board, side: Side) -> Position {
        Position { board, variant, side, quiet_plies: 0, move_number: 1 }
    }

    #[inline]
    #[doc(hidden)]
    pub fn with_counters(self, quiet_plies: u32, move_number: u32) -> Position {
        Position { quiet_plies, move_number, ..self }
    }

    /// The same board, as if it were `side`'s turn.
    #[inline(always)]
    #[doc(hidden)]
    pub fn with_turn(self, side: Side) -> Position {
        Position { side, ..self }
    }

    /// The same position with one cell replaced.
    #[inline]
    #[doc(hidden)]
    pub fn with_tower(mut self, cell: Cell, tower: Option<Tower>) -> Position {
        self.board.set(cell, tower);
        self
    }

    /// The rules in force.
    #[inline(always)]
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Side {
        self.side
    }

    /// What stands on a cell.
    #[inline(always)]
    pub fn tower(&self, cell: Cell) -> Option<Tower> {
        self.board.tower(cell)
    }

    /// Every tower with its cell, from a1 to h8.
    pub fn towers(&self) -> impl Iterator<Item = (Cell, Tower)> + '_ {
        self.board.towers()
    }

    /// The enemy towers that a legal move takes, by eating, destroying or merging, from a1 to h8.
    pub fn victims(&self, mv: Move) -> Vec<(Cell, Tower)> {
        let taken = self.taken_by(mv);
        self.towers().filter(|&(cell, _)| taken.has(cell)).collect()
    }

    /// The plies since the last take.
    #[inline(always)]
    pub fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    /// The move number, which starts at 1 and grows after Black's move.
    #[inline(always)]
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The towers of the side to move.
    #[inline(always)]
    #[doc(hidden)]
    pub fn ours(&self) -> Bitboard {
        self.board.side(self.side)
    }

    /// The towers of the side that waits.
    #[inline(always)]
    #[doc(hidden)]
    pub fn theirs(&self) -> Bitboard {
        self.board.side(!self.side)
    }

    /// The cells of the variant's board that hold no tower.
    #[inline(always)]
    pub(crate) fn empty(&self) -> Bitboard {
        self.variant.cells & !self.board.occupied()
    }

    /// A hash of the board and the side to move: what repetition compares. It leaves out the counters and
    /// the variant, and may change in another release, so do not store it.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.board.hash() ^ if self.side == Side::Black { BLACK_TO_MOVE_KEY } else { 0 }
    }

    /// The hash after a legal R or B, without playing it. For any other move it means nothing.
    #[inline(always)]
    pub(crate) fn hash_after_travel(&self, mv: Move) -> u64 {
        let (origin, target) = (mv.origin(), mv.target());
        let landed = Tower::new(self.side, (self.board.mass(origin) + self.board.mass(target)) & MASS_LIMIT);
        self.hash() ^ BLACK_TO_MOVE_KEY ^ self.board.hash_change(origin, None) ^ self.board.hash_change(target, landed)
    }

    #[inline(always)]
    pub(crate) fn hash_after_pass(&self) -> u64 {
        self.hash() ^ BLACK_TO_MOVE_KEY
    }

    /// Whether a side has no tower, which ends the game.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_wiped_out(&self) -> bool {
        self.ours().is_empty() || self.theirs().is_empty()
    }

    #[inline(always)]
    pub(crate) fn is_at_quiet_limit(&self) -> bool {
        self.quiet_plies >= u32::from(self.variant.quiet_limit)
    }

    /// The enemy towers that a legal move eats, destroys or merges with.
    #[inline(always)]
    #[doc(hidden)]
    pub fn taken_by(&self, mv: Move) -> Bitboard {
        mv.touched() & self.theirs()
    }

    /// Whether a legal move eats an own tower on its way to take an enemy's, as a catapult does.
    #[doc(hidden)]
    pub fn is_shot(&self, mv: Move) -> bool {
        (mv.eaten() & self.ours()).any() && self.taken_by(mv).any()
    }

    /// The mover's mass less the opponent's.
    #[inline(always)]
    #[doc(hidden)]
    pub fn lead(&self) -> i32 {
        self.board.mass_on(self.ours()) as i32 - self.board.mass_on(self.theirs()) as i32
    }

    /// By how much a legal move changes the mover's mass less the opponent's.
    #[inline]
    #[doc(hidden)]
    pub fn swing(&self, mv: Move) -> i32 {
        let mass = |cells| self.board.mass_on(cells) as i32;
        let (taken, removed) = match mv.kind() {
            MoveKind::Birth => return mv.child_mass().into(),
            MoveKind::Sow | MoveKind::Burst => {
                (self.taken_by(mv), mv.parts().filter(|part| part.1).map(|part| part.0).collect())
            }
            _ => (self.taken_by(mv), mv.eaten()),
        };
        2 * mass(taken) - mass(removed)
    }

    /// Plays a null move, which the rules never allow.
    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        self.side = !self.side;
    }

    /// The position after a move, or `None` if the move is not legal here.
    pub fn play(&self, mv: Move) -> Option<Position> {
        self.is_legal(mv).then(|| self.after(mv))
    }

    /// The position after a move that is known to be legal.
    #[inline(always)]
    #[doc(hidden)]
    pub fn after(&self, mv: Move) -> Position {
        let mut next = *self;
        next.apply(mv);
        next
    }

    /// Becomes a copy of another position. Copying field by field is inlined; assigning the whole calls memcpy.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, other: &Position) {
        (self.board, self.variant) = (other.board, other.variant);
        (self.side, self.quiet_plies, self.move_number) = (other.side, other.quiet_plies, other.move_number);
    }

    /// Plays, in place, a move that is known to be legal.
    #[inline(always)]
    #[doc(hidden)]
    pub fn apply(&mut self, mv: Move) {
        let enemies = self.theirs();
        let (origin, mass) = (mv.origin(), self.board.mass(mv.origin()));
        match mv.kind() {
            MoveKind::Move | MoveKind::Merge => {
                self.board.set(origin, None);
                self.land(mv.target(), mass, false);
            }
            MoveKind::EatAndStop | MoveKind::EatAndMerge => {
                for cell in mv.eaten().with(origin) {
                    self.board.set(cell, None);
                }
                self.land(mv.target(), mass, false);
            }
            MoveKind::Sow | MoveKind::Burst => {
                let part = if mv.kind() == MoveKind::Sow { 1 } else { mass / mv.part_count().max(1) };
                self.board.set(origin, Tower::new(self.side, mass - part * mv.part_count()));
                for (cell, destroys) in mv.parts() {
                    self.land(cell, part, destroys);
                }
            }
            MoveKind::Birth => self.land(origin, mv.child_mass(), false),
        }
        self.quiet_plies = if self.theirs() == enemies { self.quiet_plies.saturating_add(1) } else { 0 };
        self.move_number = self.move_number.saturating_add(u32::from(self.side == Side::Black));
        self.side = !self.side;
    }

    #[inline(always)]
    fn land(&mut self, cell: Cell, mass: u8, destroys: bool) {
        let kept = if destroys { 0 } else { self.board.mass(cell) };
        self.board.set(cell, Tower::new(self.side, mass + kept));
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::{MoveKind, samples};

    #[test]
    fn a_journeys_hash_is_known_without_playing_it() {
        for position in samples::scattered(19, 100) {
            assert_eq!(position.hash_after_pass(), position.with_turn(!position.side_to_move()).hash());
            let moves = position.legal_moves().into_iter();
            for mv in moves.filter(|mv| matches!(mv.kind(), MoveKind::Move | MoveKind::Merge)) {
                assert_eq!(position.hash_after_travel(mv), position.after(mv).hash(), "{mv:?} in {position:?}");
            }
        }
    }
}
