//! How far a tower gets on its reserve: flood fills by cost.

use crate::rules::{Bitboard, Board, Cell, Position};

/// The greatest `max_range` of any variant.
pub const RANGE_LIMIT: usize = 8;

/// The cells that a traveller from `start` can step onto with a `reserve` of 1 to 8. `visit` sees them
/// for each smaller reserve too. The traveller walks freely on `open` and climbs the
/// board's other towers. The sets may include `start` and cells outside a small board.
#[inline(always)]
pub fn short_flood(
    board: &Board,
    start: Cell,
    open: Bitboard,
    reserve: u8,
    mut visit: impl FnMut(u8, Bitboard),
) -> Bitboard {
    let mut reached = [Bitboard::EMPTY; RANGE_LIMIT + 1];
    let mut standing = Bitboard::of(start);
    let mut sideways = Bitboard::EMPTY;
    // Unrolled by hand: the compiler keeps `reached` in registers only with constant indices.
    macro_rules! levels {
        ($($cost:literal)*) => {$(
            // A diagonal step is last level's sideways step, continued along the file.
            let ahead = (standing | sideways).along_files();
            sideways = standing.along_ranks();
            reached[$cost] = ahead | sideways;
            visit($cost, reached[$cost]);
            if reserve <= $cost {
                return reached[$cost];
            }
            standing |= reached[$cost] & open;
            for climbed in (1..RANGE_LIMIT).take($cost - 1) {
                standing |= reached[$cost - climbed] & board.of_mass(climbed as u8);
            }
        )*};
    }
    levels!(1 2 3 4 5 6 7 8);
    reached[RANGE_LIMIT]
}

/// The cells, empty or not, that the tower on `origin` can step onto without eating.
#[inline(always)]
pub fn reach(position: &Position, origin: Cell) -> Bitboard {
    Reach::of(position, origin, position.board().mass(origin)).cells
}

/// A tower's [`reach`], and the reserve with which it gets there.
pub(super) struct Reach {
    pub origin: Cell,
    pub mass: u8,
    pub cells: Bitboard,
    /// The cells that each smaller reserve would reach.
    nearer: [Bitboard; RANGE_LIMIT],
}

impl Reach {
    /// `mass` is the tower's, and saves work where it is a constant.
    #[inline(always)]
    pub fn of(position: &Position, origin: Cell, mass: u8) -> Reach {
        let (board, variant) = (position.board(), position.variant());
        let (mut nearer, reserve) = ([Bitboard::EMPTY; RANGE_LIMIT], variant.reserve(mass));
        let reached = short_flood(
            board,
            origin,
            position.empty(),
            reserve,
            #[inline(always)]
            |cost, reached| {
                if cost < reserve {
                    nearer[usize::from(cost)] = reached
                }
            },
        );
        Reach { origin, mass, cells: reached.without(origin) & variant.cells, nearer }
    }

    /// The most reserve that is left on one of its cells.
    #[inline(always)]
    pub fn left_on(&self, cell: Cell) -> u8 {
        self.nearer.iter().map(|cells| u8::from(cells.has(cell))).sum()
    }
}

/// Writes the [`reach`] of each tower on `origins`. Four towers flood together, one in each lane of
/// a vector, and all to the variant's range, so that nothing branches on a mass.
#[inline(always)]
pub fn reach_all(position: &Position, origins: Bitboard, reaches: &mut [Bitboard; 64]) {
    let (board, variant, open) = (position.board(), position.variant(), position.empty());
    let mut left = origins;
    while let Some(first) = left.first() {
        let mut cells = [first; 4];
        for cell in &mut cells {
            *cell = left.first().unwrap_or(first);
            left = left.without(*cell);
        }
        let mut reached = [[Bitboard::EMPTY; 4]; RANGE_LIMIT + 1];
        let (mut standing, mut sideways) = (cells.map(Bitboard::of), [Bitboard::EMPTY; 4]);
        macro_rules! levels {
            ($($cost:literal)*) => {$(
                for lane in 0..4 {
                    let ahead = (standing[lane] | sideways[lane]).along_files();
                    sideways[lane] = standing[lane].along_ranks();
                    reached[$cost][lane] = ahead | sideways[lane];
                    standing[lane] |= reached[$cost][lane] & open;
                }
                for climbed in (1..RANGE_LIMIT).take($cost - 1) {
                    for lane in 0..4 {
                        standing[lane] |= reached[$cost - climbed][lane] & board.of_mass(climbed as u8);
                    }
                }
            )*};
        }
        levels!(1 2 3 4 5 6);
        if variant.max_range > 6 {
            levels!(7 8);
        }
        for (lane, cell) in cells.into_iter().enumerate() {
            let reserve = usize::from(variant.reserve(board.mass(cell))).min(RANGE_LIMIT);
            reaches[cell.index()] = reached[reserve][lane].without(cell) & variant.cells;
        }
    }
}

/// The towers, of either side, that a traveller or a part of this mass may merge with.
#[inline(always)]
pub fn mergeable(position: &Position, mass: u8) -> Bitboard {
    let board = position.board();
    board.occupied() & !board.heavier_than(position.variant().max_mass - mass)
}

/// A flood with no bound on the cost, for a traveller that has eaten. Each step costs one more.
pub struct Flood<'a> {
    board: &'a Board,
    open: Bitboard,
    cost: usize,
    standing: Bitboard,
    sideways: Bitboard,
    reached: Bitboard,
    /// The towers whose climb is paid off by the next step, and by the one after.
    soon: [Bitboard; 2],
    /// The heavier towers whose climb is paid off at each cost, modulo 16.
    climbed: [Bitboard; 16],
}

impl<'a> Flood<'a> {
    /// `open` holds the empty cells, the lifted traveller's origin and what it has eaten.
    #[inline(always)]
    pub fn new(board: &'a Board, start: Cell, open: Bitboard) -> Flood<'a> {
        let standing = Bitboard::of(start);
        Flood {
            board,
            open,
            cost: 0,
            standing,
            sideways: Bitboard::EMPTY,
            reached: standing,
            soon: [Bitboard::EMPTY; 2],
            climbed: [Bitboard::EMPTY; 16],
        }
    }

    /// Spends one more of the reserve, and returns the cells that are first stepped onto by it.
    #[inline(always)]
    pub fn step(&mut self) -> Bitboard {
        self.cost += 1;
        let ahead = (self.standing | self.sideways).along_files();
        self.sideways = self.standing.along_ranks();
        let new = (ahead | self.sideways) & !self.reached;
        self.reached |= new;
        self.standing |= (new & self.open) | self.soon[0] | std::mem::take(&mut self.climbed[self.cost % 16]);
        let (units, twos) = (self.board.of_mass(1), self.board.of_mass(2));
        self.soon = [self.soon[1] | (new & units), new & twos];
        for cell in new & self.board.occupied() & !(units | twos | self.open) {
            self.climbed[(self.cost + usize::from(self.board.mass(cell))) % 16] |= Bitboard::of(cell);
        }
        new
    }
}

/// The least cost of stepping from `start` onto another cell of the board, if it is at most `most`.
pub fn cost(board: &Board, start: Cell, target: Cell, open: Bitboard, most: u8) -> Option<u8> {
    let least = start.distance(target);
    if least > most {
        return None;
    }
    // Most ways are clear, and then no flood is needed.
    if (Bitboard::between(start, target) & !open).is_empty() {
        return Some(least);
    }
    let mut flood = Flood::new(board, start, open);
    (1..=most).find(|_| flood.step().has(target))
}
