use super::*;
use crate::eval::network::ONE;
use crate::eval::network::events::{Event, EventSink, describe};
use crate::eval::network::layout::Piece;
use crate::eval::{Evaluator, Snapshot};
use crate::rules::{Bitboard, Cell, MoveKind, Tower, samples};

/// A logit by its definition, channel by channel.
struct Plain<'a> {
    policy: Policy<'a>,
    sum: i64,
}

impl Plain<'_> {
    fn add(&mut self, event: Event, tower: Piece, bias: usize, gone: Bitboard) {
        let (Policy { network, position, .. }, row) = (self.policy, event.row(tower.mass()));
        let others = position.towers().filter(|&(cell, _)| !gone.with(tower.cell).has(cell));
        let kernels = others.map(|(cell, source)| tower.kernel(Piece::new(cell, Some(source))));
        let rows: Vec<usize> = kernels.chain([bias, tower.placement(position.variant())]).collect();
        let head = network.policy().unwrap();
        for channel in 0..CHANNELS {
            let sum: i32 = rows.iter().map(|&row| i32::from(network.row(row)[channel])).sum();
            self.sum += i64::from(sum.clamp(0, ONE).pow(2) / ONE * i32::from(head.rows[row].0[channel]));
        }
        self.sum += i64::from(i32::from(head.biases[row]) * ONE);
    }
}

impl EventSink for Plain<'_> {
    fn standing(&mut self, event: Event, cell: Cell) {
        let Policy { position, pressure, .. } = self.policy;
        let (tower, side) = (Piece::new(cell, position.tower(cell)), position.tower(cell).unwrap().side());
        self.add(event, tower, tower.bias(position.side_to_move(), side, pressure), Bitboard::EMPTY);
    }

    fn landing(&mut self, event: Event, cell: Cell, mass: u8, gone: Bitboard) {
        let mover = self.policy.position.side_to_move();
        let tower = Piece::new(cell, Tower::new(mover, mass));
        self.add(event, tower, tower.bias_on_arrival(mover, self.policy.pressure), gone);
    }
}

/// Visits positions of many variants, with their legal moves.
fn in_positions(mut test: impl FnMut(Policy<'_>, &[Move])) {
    let evaluator = Evaluator::shipped();
    for position in samples::scattered(31, 200).filter(|position| !position.is_wiped_out()) {
        let moves = position.legal_moves();
        if moves.len() < 2000 {
            test(Snapshot::new(&position, &evaluator).policy().unwrap(), &moves);
        }
    }
}

#[test]
fn logits_are_the_plain_sums_of_their_inputs_on_any_processor() {
    let mut compared = 0;
    in_positions(|policy, moves| {
        let plain = |&mv: &Move| {
            let mut plain = Plain { policy, sum: 0 };
            describe(policy.position, mv, &mut plain);
            (plain.sum * 100).div_euclid(65_536) as i32
        };
        let (mut fast, mut portable) = (Vec::new(), Vec::new());
        policy.logits(moves, &mut fast);
        read_portably(policy, Logits { moves, logits: &mut portable });
        assert_eq!((&fast, &portable), (&moves.iter().map(plain).collect(), &fast), "{}", policy.position);
        compared += fast.iter().filter(|&&logit| logit != 0).count();
    });
    assert!(compared > 1000);
}

#[test]
fn the_lists_are_those_of_the_legal_moves_rated_one_by_one() {
    let (mut random, mut counts) = (fastrand::Rng::with_seed(32), [0; 8]);
    in_positions(|policy, moves| {
        let (position, mut logits) = (policy.position, Vec::new());
        policy.logits(moves, &mut logits);
        let floor = random.choice(&logits).copied().unwrap_or(0);
        let is_listed = |scored: &ScoredMove| {
            let (mv, is_likely) = (scored.mv(), scored.rating() >= floor);
            let is_quiet = position.taken_by(mv).is_empty();
            match mv.kind() {
                MoveKind::Move | MoveKind::Merge | MoveKind::Birth => is_quiet,
                MoveKind::Burst => is_likely && is_quiet,
                _ => is_likely && !(is_quiet && position.board().mass(mv.origin()) == 1),
            }
        };
        let rated = moves.iter().zip(&logits).map(|(&mv, &logit)| ScoredMove::new(mv, logit));
        let (mut expected, mut listed): (Vec<_>, _) = (rated.filter(is_listed).collect(), Vec::new());
        policy.push_quiets(&mut listed);
        policy.push_extras(floor, moves.len() + 1, &mut listed);
        expected.sort();
        listed.sort();
        assert_eq!(listed, expected, "{position}");
        listed.iter().for_each(|scored| counts[scored.mv().kind() as usize] += 1);
    });
    assert!(counts[1..].iter().all(|&count| count > 10), "{counts:?}");
}
