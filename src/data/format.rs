//! A self-play game as the bytes of one journal record. docs/internals/formats.md gives the layout.

use base64::prelude::{BASE64_STANDARD, Engine};
use dualchess_core::rules::movegen::generate;
use dualchess_core::rules::{Move, Position, Side};
use dualchess_core::search::Score;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{PlayedGame, Ply};

const TAG: &[u8] = b"DCG";
const VERSION: u64 = 1;

// The flags of a ply.
const BEST_IS_PLAYED: u64 = 1;
const BEST_FOLLOWS: u64 = 2;
const HAS_SCORE: u64 = 4;
const IS_MATE: u64 = 8;
const DEPTH_SHIFT: u32 = 4;

/// Why a record is not a game.
#[derive(Debug, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("it is not training data")]
    Foreign,
    #[error("it has format version {0}, and this program reads version {VERSION}")]
    Version(u64),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

fn damaged(cause: impl ToString) -> DecodeError {
    DecodeError::Damaged(cause.to_string())
}

pub(crate) fn encode(game: &PlayedGame) -> Vec<u8> {
    let mut body = Vec::with_capacity(64 + 7 * game.plies.len());
    body.extend(TAG);
    put(&mut body, VERSION);
    put(&mut body, game.seed);
    put(&mut body, game.number);
    let variant = *game.start.variant();
    put_text(&mut body, &variant.to_string());
    put_text(&mut body, &if game.start == Position::start(variant) { String::new() } else { game.start.to_string() });
    put(&mut body, game.winner.map_or(0, |side| 1 + side.index() as u64));
    put(&mut body, game.plies.len() as u64);
    for ply in &game.plies {
        put_ply(&mut body, ply);
    }
    body
}

fn put_ply(body: &mut Vec<u8>, ply: &Ply) {
    let other = ply.best.filter(|&best| best != ply.played);
    let best_flags = if other.is_some() { BEST_FOLLOWS } else { ply.best.map_or(0, |_| BEST_IS_PLAYED) };
    let (score_flags, score) = match ply.score {
        None => (0, None),
        Some(Score::Cp(value)) => (HAS_SCORE, Some(value)),
        Some(Score::Mate(moves)) => (HAS_SCORE | IS_MATE, Some(moves)),
    };
    put(body, u64::from(ply.depth) << DEPTH_SHIFT | score_flags | best_flags);
    put(body, ply.played.bits());
    if let Some(best) = other {
        put(body, best.bits());
    }
    if let Some(value) = score {
        put(body, u64::from((value << 1 ^ value >> 31) as u32));
    }
}

fn put(body: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        body.push(value as u8 | 0x80);
        value >>= 7;
    }
    body.push(value as u8);
}

fn put_text(body: &mut Vec<u8>, text: &str) {
    put(body, text.len() as u64);
    body.extend(text.as_bytes());
}

/// The game of a record, with every move checked to be legal.
pub(crate) fn decode(record: &[u8]) -> Result<PlayedGame, DecodeError> {
    let mut body = Body { rest: record.strip_prefix(TAG).ok_or(DecodeError::Foreign)?, legal: Vec::new() };
    match body.number()? {
        VERSION => body.game(),
        version => Err(DecodeError::Version(version)),
    }
}

/// In JSON a game is its record in Base64.
impl Serialize for PlayedGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(encode(self)))
    }
}

impl<'de> Deserialize<'de> for PlayedGame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<PlayedGame, D::Error> {
        let record = BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)?;
        decode(&record).map_err(de::Error::custom)
    }
}

struct Body<'a> {
    rest: &'a [u8],
    legal: Vec<Move>,
}

impl<'a> Body<'a> {
    fn game(mut self) -> Result<PlayedGame, DecodeError> {
        let (seed, number) = (self.number()?, self.number()?);
        let variant = self.text()?.parse().map_err(damaged)?;
        let start = match self.text()? {
            "" => Position::start(variant),
            fen => Position::from_fen(fen, variant).map_err(damaged)?,
        };
        let winner = match self.number()? {
            0 => None,
            1 => Some(Side::White),
            2 => Some(Side::Black),
            _ => return Err(damaged("its result is unknown")),
        };
        let count = self.number()?;
        let (mut position, mut plies) = (start, Vec::with_capacity(count.min(self.rest.len() as u64) as usize));
        for _ in 0..count {
            let ply = self.ply(&position)?;
            position.apply(ply.played);
            plies.push(ply);
        }
        if !self.rest.is_empty() {
            return Err(damaged("bytes follow its last move"));
        }
        Ok(PlayedGame { seed, number, start, plies, winner })
    }

    fn ply(&mut self, position: &Position) -> Result<Ply, DecodeError> {
        let flags = self.number()?;
        let played = self.legal_move(position)?;
        let best = match flags & (BEST_IS_PLAYED | BEST_FOLLOWS) {
            0 => None,
            BEST_IS_PLAYED => Some(played),
            _ => Some(self.legal_move(position)?),
        };
        let mut score = None;
        if flags & HAS_SCORE != 0 {
            let folded = self.number()? as u32;
            let value = (folded >> 1) as i32 ^ -((folded & 1) as i32);
            score = Some(if flags & IS_MATE == 0 { Score::Cp(value) } else { Score::Mate(value) });
        }
        Ok(Ply { played, best, score, depth: (flags >> DEPTH_SHIFT) as u32 })
    }

    fn legal_move(&mut self, position: &Position) -> Result<Move, DecodeError> {
        let mv = Move::from_bits(self.number()?).filter(|&mv| {
            // Most moves are plain moves or merges, which can be checked without generating all moves.
            if mv == Move::travel(mv.origin(), mv.target()) || mv == Move::merge(mv.origin(), mv.target()) {
                return mv.origin() != mv.target() && position.is_legal(mv);
            }
            self.legal.clear();
            generate(position, &mut self.legal);
            self.legal.contains(&mv)
        });
        mv.ok_or_else(|| damaged(format!("it has an illegal move in {position}")))
    }

    fn number(&mut self) -> Result<u64, DecodeError> {
        let mut value = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let Some(&byte) = self.rest.split_off_first() else { break };
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(damaged("a number in it has no end"))
    }

    fn text(&mut self) -> Result<&'a str, DecodeError> {
        let length = usize::try_from(self.number()?).map_err(damaged)?;
        let bytes = self.rest.split_off(..length).ok_or_else(|| damaged("a text in it has no end"))?;
        str::from_utf8(bytes).map_err(damaged)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn random_game(rng: &mut Rng) -> PlayedGame {
        let variant = ["standard", "tiny", "files=5,max_eats=4"][rng.usize(..3)].parse().unwrap();
        let mut start = Position::start(variant);
        if rng.bool() {
            start.apply(start.legal_moves()[0]);
        }
        let (mut position, mut plies) = (start, Vec::new());
        while let Some(played) = rng.choice(position.legal_moves()).filter(|_| plies.len() < 80) {
            let best = [None, Some(played), rng.choice(position.legal_moves())][rng.usize(..3)];
            let score = [None, Some(Score::Cp(rng.i32(..))), Some(Score::Mate(rng.i32(-9..9)))][rng.usize(..3)];
            plies.push(Ply { played, best, score, depth: rng.u32(..200) });
            position.apply(played);
        }
        let winner = [None, Some(Side::White), Some(Side::Black)][rng.usize(..3)];
        PlayedGame { seed: rng.u64(..), number: rng.u64(..), start, plies, winner }
    }

    #[test]
    fn games_read_back_as_they_were_written() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..60 {
            let game = random_game(&mut rng);
            assert_eq!(decode(&encode(&game)).unwrap(), game);
        }
    }

    #[test]
    fn a_changed_record_never_yields_an_illegal_move() {
        let mut rng = Rng::with_seed(3);
        let mut refused = 0;
        for _ in 0..1000 {
            let mut record = encode(&random_game(&mut rng));
            let at = rng.usize(..record.len());
            assert!(decode(&record[..at]).is_err());
            record[at] = rng.u8(..);
            match decode(&record) {
                Ok(game) => assert!(game.replay().all(|(position, ply)| position.legal_moves().contains(&ply.played))),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 300, "{refused}");
    }

    #[test]
    fn a_later_version_is_named() {
        assert!(matches!(decode(b"DCG\x02"), Err(DecodeError::Version(2))));
    }
}
