//! The policy in floating point, down to the kernels: its loss, and the gradient for the head and the channels alike.
//!
//! Moves share most of their work. Those that set the same mass on the same cell share a field, and
//! those in which the same thing happens to the same tower share a term.

use std::array::from_fn;

use crate::dataset::{Dataset, Example};
use crate::pass::{Lanes, add, product, through_activation, total};
use crate::policy::{Guesses, Values};
use dualchess_core::dispatched;
use dualchess_core::eval::network::events::{Event, EventSink, describe};
use dualchess_core::eval::network::layout::{CHANNELS, Piece};
use dualchess_core::field::Pressure;
use dualchess_core::rules::{Bitboard, Cell, Move, Position, Tower};

dispatched! {
    /// Each pair is the network's part and the head's. The network's gradient is multiplied by `weight`, and may be empty.
    pub(crate) fn choice_loss(
        data: &Dataset,
        examples: &[Example],
        weights: (&[Lanes], &Values),
        gradient: (&mut [Lanes], Option<&mut Values>),
        weight: f32,
    ) -> Guesses = summed_loss;
}

#[inline(always)]
fn summed_loss(
    data: &Dataset,
    examples: &[Example],
    (weights, head): (&[Lanes], &Values),
    (gradient, mut head_gradient): (&mut [Lanes], Option<&mut Values>),
    weight: f32,
) -> Guesses {
    let (mut guesses, mut graph) = (Guesses::default(), Graph::new(Position::start(data.variant)));
    for example in examples {
        let Some(choice) = example.choice else { continue };
        let moves = graph.begin(data.position(example));
        let Some(chosen) = moves.iter().position(|&mv| mv == choice) else { continue };
        graph.forward(&moves, weights, head);
        guesses += Guesses::of(&mut graph.logits, chosen);
        if let Some(head_gradient) = &mut head_gradient {
            graph.backward(head, gradient, head_gradient, weight);
        }
    }
    guesses
}

/// The sum of the kernels that a tower would feel from all the others.
struct Field {
    tower: Piece,
    sum: Lanes,
    slope: Lanes,
    /// The latest term that reads it.
    term: Option<usize>,
}

/// What one event adds to a logit.
#[derive(Clone, Copy, PartialEq)]
struct Reading {
    row: usize,
    bias: usize,
    gone: Bitboard,
}

struct Term {
    field: usize,
    reading: Reading,
    clipped: Lanes,
    value: f32,
    slope: f32,
}

/// The sums that make up one position's logits.
struct Graph {
    position: Position,
    pressure: Pressure,
    towers: Vec<Piece>,
    fields: Vec<Field>,
    /// The place among `fields` of each tower, by its code and its cell.
    places: Vec<[Option<u16>; 64]>,
    terms: Vec<Term>,
    /// Each move's number with each of its terms.
    links: Vec<(u32, u32)>,
    logits: Vec<f32>,
}

impl Graph {
    fn new(position: Position) -> Graph {
        let (towers, fields, terms, links, logits) = Default::default();
        Graph { position, pressure: Pressure::NONE, towers, fields, places: vec![[None; 64]; 32], terms, links, logits }
    }

    /// Returns the legal moves.
    fn begin(&mut self, position: Position) -> Vec<Move> {
        (self.position, self.pressure) = (position, Pressure::new(&position));
        self.towers.clear();
        self.towers.extend(position.board().towers().map(|(cell, tower)| Piece::new(cell, Some(tower))));
        for field in self.fields.drain(..) {
            self.places[field.tower.code()][field.tower.cell.index()] = None;
        }
        self.terms.clear();
        self.links.clear();
        self.logits.clear();
        position.legal_moves()
    }

    #[inline(always)]
    fn forward(&mut self, moves: &[Move], weights: &[Lanes], head: &Values) {
        let position = self.position;
        for &mv in moves {
            describe(&position, mv, self);
            self.logits.push(0.0);
        }
        for Field { tower, sum, .. } in &mut self.fields {
            *sum = weights[tower.placement(position.variant())];
            for &source in self.towers.iter().filter(|source| source.cell != tower.cell) {
                add(sum, &weights[tower.kernel(source)], 1.0);
            }
        }
        for Term { field, reading, clipped, value, .. } in &mut self.terms {
            let Field { tower, mut sum, .. } = self.fields[*field];
            add(&mut sum, &weights[reading.bias], 1.0);
            for cell in reading.gone {
                add(&mut sum, &weights[tower.kernel(Piece::new(cell, position.board().tower(cell)))], -1.0);
            }
            *clipped = from_fn(|channel| sum[channel].clamp(0.0, 1.0));
            *value = total(&product(&product(clipped, clipped), &head.rows[reading.row])) + head.biases[reading.row];
        }
        for &(mv, term) in &self.links {
            self.logits[mv as usize] += self.terms[term as usize].value;
        }
    }

    /// `logits` now holds the loss's derivative by each.
    #[inline(always)]
    fn backward(&mut self, head: &Values, gradient: &mut [Lanes], head_gradient: &mut Values, weight: f32) {
        for &(mv, term) in &self.links {
            self.terms[term as usize].slope += self.logits[mv as usize];
        }
        for Term { field, reading, clipped, slope, .. } in &self.terms {
            add(&mut head_gradient.rows[reading.row], &product(clipped, clipped), *slope);
            head_gradient.biases[reading.row] += slope;
            if gradient.is_empty() {
                continue;
            }
            let (field, by_sum) = (&mut self.fields[*field], through_activation(&head.rows[reading.row], clipped));
            add(&mut field.slope, &by_sum, weight * slope);
            add(&mut gradient[reading.bias], &by_sum, weight * slope);
            for cell in reading.gone {
                let source = Piece::new(cell, self.position.board().tower(cell));
                add(&mut gradient[field.tower.kernel(source)], &by_sum, -weight * slope);
            }
        }
        for Field { tower, slope, .. } in if gradient.is_empty() { &[] } else { &self.fields[..] } {
            add(&mut gradient[tower.placement(self.position.variant())], slope, 1.0);
            for &source in self.towers.iter().filter(|source| source.cell != tower.cell) {
                add(&mut gradient[tower.kernel(source)], slope, 1.0);
            }
        }
    }

    /// Adds a term to the logit of the move that is being described.
    #[inline(always)]
    fn link(&mut self, tower: Piece, reading: Reading) {
        let zeros = [0.0; CHANNELS];
        let field = usize::from(*self.places[tower.code()][tower.cell.index()].get_or_insert_with(|| {
            self.fields.push(Field { tower, sum: zeros, slope: zeros, term: None });
            self.fields.len() as u16 - 1
        }));
        let term = self.fields[field].term.filter(|&term| self.terms[term].reading == reading).unwrap_or_else(|| {
            self.terms.push(Term { field, reading, clipped: zeros, value: 0.0, slope: 0.0 });
            self.terms.len() - 1
        });
        self.fields[field].term = Some(term);
        self.links.push((self.logits.len() as u32, term as u32));
    }
}

impl EventSink for Graph {
    #[inline(always)]
    fn standing(&mut self, event: Event, cell: Cell) {
        let (board, mover) = (self.position.board(), self.position.side_to_move());
        let (tower, side) =
            (Piece::new(cell, board.tower(cell)), if self.position.ours().has(cell) { mover } else { !mover });
        let (row, bias) = (event.row(board.mass(cell)), tower.bias(mover, side, &self.pressure));
        self.link(tower, Reading { row, bias, gone: Bitboard::EMPTY });
    }

    #[inline(always)]
    fn landing(&mut self, event: Event, cell: Cell, mass: u8, gone: Bitboard) {
        let mover = self.position.side_to_move();
        let tower = Piece::new(cell, Tower::new(mover, mass));
        let (row, bias) = (event.row(mass), tower.bias_on_arrival(mover, &self.pressure));
        self.link(tower, Reading { row, bias, gone: gone.without(cell) });
    }
}
