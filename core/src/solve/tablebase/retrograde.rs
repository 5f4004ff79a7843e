//! Solves one total mass, when all lighter ones are known.
//!
//! First each position is given the win, if any, that a move out of the table brings it. Then the
//! distances are settled in rising order. Whatever can move into a loss is a win; whatever can move
//! into a win is a suspect, and a loss if all its moves now do. What is never settled is a draw.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};

use super::{Ending, Tablebase, TablebaseError, total_mass, unmoves};
use crate::cpu::dispatched;
use crate::host::ThreadPool;
use crate::rules::movegen::generate;
use crate::rules::{Bitboard, Move, MoveKind, Position};
use crate::solve::parallel::map_chunks;

/// The longest distance that leaves room in a byte for the plies before it.
const LONGEST: u8 = u8::MAX - 2;

/// The entries between two checks for a stop.
const POLL_ENTRIES: usize = 4096;

pub(super) struct Retrograde<'a> {
    lighter: &'a Tablebase,
    mass: u8,
    /// Distances up to `ply` are final. A longer win may still be shortened.
    values: Vec<AtomicU8>,
    suspects: Vec<AtomicU64>,
    /// The distance whose predecessors come next; 0 before the moves out of the table are tried.
    ply: u8,
}

impl<'a> Retrograde<'a> {
    pub fn new(lighter: &'a Tablebase) -> Result<Retrograde<'a>, TablebaseError> {
        let mass = lighter.max_mass() + 1;
        let entries = lighter.index.entries(mass);
        Ok(Retrograde { lighter, mass, values: zeros(entries)?, suspects: zeros(entries.div_ceil(64))?, ply: 0 })
    }

    /// Takes up the work where [`Retrograde::values`] and [`Retrograde::ply`] left it.
    pub fn resume(&mut self, values: impl Iterator<Item = u8>, ply: u8) {
        self.values.iter_mut().zip(values).for_each(|(slot, value)| *slot.get_mut() = value);
        self.ply = ply;
    }

    pub fn ply(&self) -> u8 {
        self.ply
    }

    pub fn values(&self, entries: Range<usize>) -> Vec<u8> {
        self.values[entries].iter().map(|value| value.load(Relaxed)).collect()
    }

    pub fn is_finished(&self) -> bool {
        self.ply > 0 && self.values.iter().all(|value| value.load(Relaxed) < self.ply)
    }

    /// Settles one more distance. `on_progress` hears how many more entries have been gone through.
    /// After an error the table is of no use.
    pub fn step(
        &mut self,
        pool: &ThreadPool,
        stopped: &(dyn Fn() -> bool + Sync),
        on_progress: &(dyn Fn(usize) + Sync),
    ) -> Result<(), TablebaseError> {
        if self.ply >= LONGEST {
            return Err(TablebaseError(format!("an ending of mass {} lasts {LONGEST} plies or more", self.mass)));
        }
        let pass = if self.ply == 0 { try_exits } else { step_back };
        let was_stopped = AtomicBool::new(false);
        let in_pieces = |range: Range<usize>, size: usize, work: fn(&Retrograde, Range<usize>)| {
            for start in range.clone().step_by(size) {
                if stopped() {
                    return was_stopped.store(true, Relaxed);
                }
                work(self, start..range.end.min(start + size));
            }
        };
        map_chunks(self.values.len(), pool, |entries| {
            in_pieces(entries.clone(), POLL_ENTRIES, pass);
            on_progress(entries.len());
        });
        if self.ply % 2 == 1 {
            map_chunks(self.suspects.len(), pool, |words| in_pieces(words, POLL_ENTRIES / 64, judge_suspects));
        }
        if was_stopped.into_inner() {
            return Err(TablebaseError("the build was stopped".into()));
        }
        self.ply += 1;
        Ok(())
    }

    #[inline(always)]
    fn try_exits(&self, entries: Range<usize>) {
        let mut moves = Vec::new();
        for entry in entries {
            let position = self.lighter.index.position(self.mass, entry);
            if self.lighter.index.boards(&position) == 0 {
                continue;
            }
            moves.clear();
            generate(&position, &mut moves);
            let mut fastest = None;
            for &mv in moves.iter().filter(|mv| mv.kind() != MoveKind::Move) {
                if let Some(Ending::Loss(plies)) = self.exit(&position.after(mv)) {
                    fastest = Some(fastest.map_or(plies, |known: u8| known.min(plies)));
                }
            }
            self.values[entry].store(fastest.map_or(0, |plies| plies + 1), Relaxed);
        }
    }

    #[inline(always)]
    fn step_back(&self, entries: Range<usize>) {
        for entry in entries.filter(|&entry| self.values[entry].load(Relaxed) == self.ply) {
            unmoves::for_each(
                &self.lighter.index.position(self.mass, entry),
                #[inline(always)]
                |earlier| self.reach(self.lighter.index.entry(earlier, self.mass)),
            );
        }
    }

    /// Notes that an entry has a move to a position whose distance is `ply`.
    #[inline(always)]
    fn reach(&self, entry: usize) {
        let value = self.values[entry].load(Relaxed);
        if self.ply.is_multiple_of(2) {
            if value == 0 || value > self.ply + 1 {
                self.values[entry].store(self.ply + 1, Relaxed);
            }
        } else if value == 0 && self.suspects[entry / 64].load(Relaxed) >> (entry % 64) & 1 == 0 {
            self.suspects[entry / 64].fetch_or(1 << (entry % 64), Relaxed);
        }
    }

    #[inline(always)]
    fn judge_suspects(&self, words: Range<usize>) {
        let mut moves = Vec::new();
        for word in words {
            for bit in Bitboard(self.suspects[word].swap(0, Relaxed)) {
                let entry = word * 64 + bit.index();
                if let Some(plies) = self.loss(&self.lighter.index.position(self.mass, entry), &mut moves) {
                    self.values[entry].store(plies, Relaxed);
                }
            }
        }
    }

    /// The length of the longest defence, if every move is known to lose.
    #[inline(always)]
    fn loss(&self, position: &Position, moves: &mut Vec<Move>) -> Option<u8> {
        moves.clear();
        generate(position, moves);
        let mut longest = 0;
        for &mv in moves.iter() {
            let next = position.after(mv);
            let ending = match self.exit(&next) {
                Some(ending) => ending,
                None => match self.values[self.lighter.index.entry(&next, self.mass)].load(Relaxed) {
                    value if value <= self.ply => Ending::from_byte(value),
                    _ => return None,
                },
            };
            let Ending::Win(plies) = ending else { return None };
            longest = longest.max(plies);
        }
        Some(longest + 1)
    }

    /// The ending of a position outside this table: finished, or lighter.
    #[inline(always)]
    fn exit(&self, next: &Position) -> Option<Ending> {
        let mass = total_mass(next);
        if mass == u32::from(self.mass) && next.ours().any() { None } else { self.lighter.look_up(next, mass) }
    }
}

dispatched! {
    fn try_exits(solver: &Retrograde, entries: Range<usize>) = Retrograde::try_exits;
}

dispatched! {
    fn step_back(solver: &Retrograde, entries: Range<usize>) = Retrograde::step_back;
}

dispatched! {
    fn judge_suspects(solver: &Retrograde, words: Range<usize>) = Retrograde::judge_suspects;
}

fn zeros<T: Default>(count: usize) -> Result<Vec<T>, TablebaseError> {
    let mut zeros = Vec::new();
    let refusal = |_| TablebaseError(format!("the system refuses {} MiB of memory", (count * size_of::<T>()) >> 20));
    zeros.try_reserve_exact(count).map_err(refusal)?;
    zeros.resize_with(count, T::default);
    Ok(zeros)
}
