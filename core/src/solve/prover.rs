//! Decides exactly whether a game is won within a number of plies, by trying every move.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::finish::finishing_move;
use super::history::History;
use super::meter::{Meter, Stopped};
use super::tablebase::{Ending, Tablebase, beats_quiet_limit};
use crate::rules::movegen::{find_move, generate_about};
use crate::rules::{Game, Move, Position};

/// The most moves that a win may be asked to take.
pub const MOST_MOVES: u32 = 120;

/// What an entry of the transposition table costs at worst, while its map is growing.
const BYTES_PER_ENTRY: usize = 96;
/// About so many moves of a node are listed and sorted. Any more are tried as they are generated.
pub(super) const MOST_LISTED: usize = 1 << 16;

/// Whether the attacker wins in time. With an odd number of plies the side to move attacks, and with
/// an even number it defends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    /// Not in any number of plies.
    Never,
    NotInTime,
    Yes,
}

/// What the transposition table knows of a position.
#[derive(Clone, Copy)]
struct Entry {
    /// The attacker does not win in this many plies; the greatest value means never.
    not_in: u8,
    wins_in: u8,
    /// The attacker's win or the defender's escape.
    best: Option<Move>,
}

pub struct Prover<'a> {
    pub(super) root: Position,
    pub(super) history: History,
    tablebase: Option<&'a Tablebase>,
    table: FxHashMap<u64, Entry>,
    most_entries: usize,
    /// By plies left: the moves that last decided a node.
    killers: Vec<[Option<Move>; 2]>,
    moves: Vec<Move>,
    /// The last finishing move that was found, with the hash of its position.
    last_finish: Option<(u64, Move)>,
    pub meter: Meter<'a>,
}

impl<'a> Prover<'a> {
    /// `stopped` is asked now and then, with the nodes so far.
    pub fn new(game: &Game, tablebase: Option<&'a Tablebase>, bytes: usize, stopped: &'a dyn Fn(u64) -> bool) -> Self {
        Prover {
            root: *game.position(),
            history: History::before(game),
            tablebase,
            table: FxHashMap::default(),
            most_entries: bytes / BYTES_PER_ENTRY,
            killers: vec![[None; 2]; 256],
            moves: Vec::new(),
            last_finish: None,
            meter: Meter::new(stopped),
        }
    }

    /// The answer for the game's position, which is not a finished one.
    pub fn within(&mut self, plies: u8) -> Result<Answer, Stopped> {
        self.set_horizon(plies);
        self.answer(&self.root.clone(), plies)
    }

    /// Whether a move wins within an odd number of plies, itself included.
    pub fn move_wins_within(&mut self, mv: Move, plies: u8) -> Result<Answer, Stopped> {
        self.set_horizon(plies);
        self.history.enter(self.root.hash());
        let answer = self.answer(&self.root.after(mv), plies - 1);
        self.history.leave(self.root.hash());
        answer
    }

    pub(super) fn set_horizon(&mut self, plies: u8) {
        self.history.counts_all = u16::from(plies) > self.root.variant().quiet_limit;
    }

    pub(super) fn answer(&mut self, position: &Position, plies: u8) -> Result<Answer, Stopped> {
        self.meter.count_node()?;
        if !position.has_legal_move() {
            return Ok(if plies.is_multiple_of(2) { Answer::Yes } else { Answer::Never });
        }
        if position.is_at_quiet_limit() {
            return Ok(Answer::Never);
        }
        if plies == 0 {
            return Ok(Answer::NotInTime);
        }
        let repeated = self.history.enter(position.hash());
        let answer = if repeated { Ok(Answer::Never) } else { self.search(position, plies) };
        self.history.leave(position.hash());
        answer
    }

    fn search(&mut self, position: &Position, plies: u8) -> Result<Answer, Stopped> {
        if let Some(answer) = self.consult_tables(position, plies) {
            return Ok(answer);
        }
        if plies == 2 {
            return Ok(self.branch(position, plies, None)?.0);
        } else if plies.is_multiple_of(2) {
            return self.probe_or_search(position, plies);
        } else if let Some(mv) = finishing_move(position, &mut self.meter)? {
            self.last_finish = Some((position.hash(), mv));
            return Ok(Answer::Yes);
        }
        // Most defences lose quickly, and a quick win is far cheaper to find.
        for shorter in (3..=plies).step_by(2) {
            let answer = self.probe_or_search(position, shorter)?;
            if answer != Answer::NotInTime {
                return Ok(answer);
            }
        }
        Ok(Answer::NotInTime)
    }

    /// The draw rules never shorten a win, so a table always bounds it from below.
    fn consult_tables(&self, position: &Position, plies: u8) -> Option<Answer> {
        let ending = self.tablebase?.probe_unlimited(position)?;
        match ending {
            Ending::Win(needed) | Ending::Loss(needed) if needed % 2 == plies % 2 => match needed > plies {
                true => Some(Answer::NotInTime),
                false => (self.history.is_clear() && beats_quiet_limit(position, ending)).then_some(Answer::Yes),
            },
            _ => Some(Answer::Never),
        }
    }

    /// All that the answer depends on, but for the plies. The quiet count is left out while the
    /// limit is beyond them.
    fn key(&self, position: &Position, plies: u8) -> u64 {
        let limit_is_near = position.quiet_plies() + u32::from(plies) > position.variant().quiet_limit.into();
        let quiet = if limit_is_near { u64::from(position.quiet_plies()) + 1 } else { 0 };
        position.hash() ^ self.history.signature() ^ (quiet << 1 | u64::from(plies % 2))
    }

    pub(super) fn stored_move(&self, position: &Position, plies: u8) -> Option<Move> {
        self.table.get(&self.key(position, plies))?.best
    }

    /// A move that has been proved to win within an odd number of plies.
    pub(super) fn known_win(&self, position: &Position, plies: u8) -> Option<Move> {
        let known = match plies {
            1 => self.last_finish.filter(|&(hash, _)| hash == position.hash())?.1,
            _ => self.table.get(&self.key(position, plies)).filter(|entry| entry.wins_in <= plies)?.best?,
        };
        position.is_legal(known).then_some(known)
    }

    fn probe_or_search(&mut self, position: &Position, plies: u8) -> Result<Answer, Stopped> {
        let key = self.key(position, plies);
        let mut entry = *self.table.get(&key).unwrap_or(&Entry { not_in: 0, wins_in: u8::MAX, best: None });
        if entry.wins_in <= plies {
            return Ok(Answer::Yes);
        } else if entry.not_in >= plies {
            return Ok(if entry.not_in == u8::MAX { Answer::Never } else { Answer::NotInTime });
        }
        let (answer, decisive) = self.branch(position, plies, entry.best)?;
        match answer {
            Answer::Yes => entry.wins_in = plies,
            Answer::NotInTime => entry.not_in = plies,
            Answer::Never => entry.not_in = u8::MAX,
        }
        entry.best = decisive.or(entry.best);
        if self.table.len() >= self.most_entries {
            self.evict_shallow();
        }
        self.table.insert(key, entry);
        Ok(answer)
    }

    /// Makes room by dropping the entries that were searched least deeply.
    fn evict_shallow(&mut self) {
        let plies_searched = |entry: &Entry| if entry.wins_in < u8::MAX { entry.wins_in } else { entry.not_in };
        for plies in 3..=u8::MAX {
            self.table.retain(|_, entry| plies_searched(entry) > plies);
            if self.table.len() <= self.most_entries / 2 {
                break;
            }
        }
    }

    /// Tries moves until one decides the node: a win for the attacker, an escape for the defender.
    fn branch(
        &mut self,
        position: &Position,
        plies: u8,
        first: Option<Move>,
    ) -> Result<(Answer, Option<Move>), Stopped> {
        let attacks = plies % 2 == 1;
        let [killer, older] = self.killers[usize::from(plies)];
        let likely = [first, killer.filter(|_| killer != first), older.filter(|_| older != first)];
        let mut undecided = if attacks { Answer::Never } else { Answer::Yes };
        let mut attempt = |prover: &mut Self, mv: Move| {
            let answer = match prover.answer(&position.after(mv), plies - 1) {
                Ok(answer) if (answer == Answer::Yes) == attacks => answer,
                Ok(answer) => {
                    undecided = undecided.max(answer);
                    return None;
                }
                Err(stopped) => return Some(Err(stopped)),
            };
            if killer != Some(mv) {
                prover.killers[usize::from(plies)] = [Some(mv), killer];
            }
            Some(Ok((answer, Some(mv))))
        };
        let mut decided =
            likely.into_iter().flatten().filter(|&mv| position.is_legal(mv)).find_map(|mv| attempt(self, mv));
        if decided.is_none() {
            let start = self.moves.len();
            generate_about(position, start + MOST_LISTED, &mut self.moves);
            let listed = self.moves.len() - start;
            self.moves[start..].sort_by_cached_key(|&mv| Reverse(position.board().mass_on(position.taken_by(mv))));
            let stopped = self.meter.count_work(listed as u64).err().map(Err);
            decided = stopped.or_else(|| {
                (start..start + listed).find_map(|index| {
                    let mv = self.moves[index];
                    if likely.contains(&Some(mv)) { None } else { attempt(self, mv) }
                })
            });
            self.moves.truncate(start);
            if decided.is_none() && listed >= MOST_LISTED {
                decided = find_move(position, |mv| attempt(self, mv));
            }
        }
        decided.unwrap_or(Ok((undecided, None)))
    }
}
