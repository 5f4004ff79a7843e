//! Every way to make every move, one step at a time.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::board::{Board, Cell, Tower, name};

/// A cell of a move with its mark: `-` stand, `+` merge or `x` remove.
type Step = (Cell, char);

/// One legal move.
#[derive(Clone, Debug)]
pub struct SlowMove {
    /// Every order in which it can be made, in the marked spelling, the canonical one first.
    pub spellings: Vec<String>,
    /// The FEN afterwards.
    pub after: String,
}

/// One way to make a move.
struct Way {
    letter: char,
    origin: Cell,
    steps: Vec<Step>,
    /// The mass that arrives on each cell, and the mass that stays behind.
    part: i32,
    left: i32,
}

impl Board<'_> {
    /// Every legal move, by its canonical spelling.
    pub fn moves(&self) -> BTreeMap<String, SlowMove> {
        if [true, false].iter().any(|&white| self.towers.values().all(|tower| tower.white != white)) {
            return BTreeMap::new();
        }
        let mut ways = Vec::new();
        for (&origin, tower) in self.towers.iter().filter(|(_, tower)| tower.white == self.white_to_move) {
            self.journeys(origin, tower.mass, &mut ways);
            self.splits(origin, tower.mass, &mut ways);
            self.births(origin, tower.mass, &mut ways);
        }
        let mut same_moves = BTreeMap::<_, BTreeMap<Vec<Step>, Way>>::new();
        for way in ways {
            let end = way.steps.last().copied().filter(|_| way.letter == 'G');
            let identity = (way.letter, way.origin, way.part, BTreeSet::from_iter(way.steps.clone()), end);
            same_moves.entry(identity).or_default().insert(way.steps.clone(), way);
        }
        let gather = |orders: BTreeMap<Vec<Step>, Way>| {
            let spellings: Vec<String> = orders.values().map(Way::spell).collect();
            (spellings[0].clone(), SlowMove { spellings, after: self.after(orders.values().next().unwrap()).fen() })
        };
        same_moves.into_values().map(gather).collect()
    }

    fn journeys(&self, origin: Cell, mass: i32, ways: &mut Vec<Way>) {
        let mut end = |letter, eaten: &[Step], last: Step| {
            ways.push(Way { letter, origin, steps: [eaten, &[last]].concat(), part: mass, left: 0 });
        };
        let mut travellers = vec![(origin, mass.min(self.rule("max_range")), Vec::<Step>::new())];
        let mut seen = HashSet::new();
        while let Some(traveller) = travellers.pop() {
            if !seen.insert(traveller.clone()) {
                continue;
            }
            let (at, reserve, eaten) = traveller;
            for (cell, cost) in self.neighbours(at).into_iter().filter(|&(_, cost)| cost <= reserve) {
                let reserve = reserve - cost;
                let gone = cell == origin || eaten.contains(&(cell, 'x'));
                let Some(met) = self.towers.get(&cell).filter(|_| !gone).map(|tower| tower.mass) else {
                    if eaten.is_empty() && cell != origin {
                        end('R', &[], (cell, '-'));
                    }
                    travellers.push((cell, reserve, eaten.clone()));
                    continue;
                };
                if reserve >= met {
                    travellers.push((cell, reserve - met, eaten.clone()));
                }
                if mass + met <= self.rule("max_mass") {
                    end(if eaten.is_empty() { 'B' } else { 'G' }, &eaten, (cell, '+'));
                }
                if met % mass == 0 && (eaten.len() as i32) < self.rule("max_eats") {
                    end('G', &eaten, (cell, 'x'));
                    if mass > 1 {
                        travellers.push((cell, reserve + met, [&eaten[..], &[(cell, 'x')]].concat()));
                    }
                }
            }
        }
    }

    fn splits(&self, origin: Cell, mass: i32, ways: &mut Vec<Way>) {
        if mass >= self.rule("sow_min") {
            let units = (mass - 1).min(self.rule("sow_max"));
            for steps in self.drop_parts(origin, 1, units, |steps| steps.last().map_or(origin, |step| step.0)) {
                ways.push(Way { letter: 'T', origin, steps, part: 1, left: mass - units });
            }
        }
        for parts in (2..=4).filter(|parts| mass >= self.rule("burst_min") && mass % parts == 0) {
            for steps in self.drop_parts(origin, mass / parts, parts, |_| origin) {
                ways.push(Way { letter: 'S', origin, steps, part: mass / parts, left: 0 });
            }
        }
    }

    /// Every way to drop `count` parts on different cells, each beside the cell that `from` names.
    fn drop_parts(&self, origin: Cell, part: i32, count: i32, from: impl Fn(&[Step]) -> Cell) -> Vec<Vec<Step>> {
        let mut drops = vec![Vec::<Step>::new()];
        for _ in 0..count {
            for steps in std::mem::take(&mut drops) {
                for cell in self.beside(from(&steps)) {
                    if cell != origin && steps.iter().all(|step| step.0 != cell) {
                        drops.extend(
                            self.marks(cell, part).into_iter().map(|mark| [&steps[..], &[(cell, mark)]].concat()),
                        );
                    }
                }
            }
        }
        drops
    }

    fn marks(&self, cell: Cell, part: i32) -> Vec<char> {
        let Some(met) = self.towers.get(&cell) else { return vec!['-'] };
        let merges = met.mass + part <= self.rule("max_mass");
        let destroys = met.white != self.white_to_move && met.mass % part == 0;
        merges.then_some('+').into_iter().chain(destroys.then_some('x')).collect()
    }

    fn births(&self, parent: Cell, mass: i32, ways: &mut Vec<Way>) {
        let fertile = |mass: i32| mass >= 4 && mass % 2 == 0;
        for partner in self.beside(parent).iter().filter_map(|cell| self.towers.get(cell)) {
            if partner.white == self.white_to_move && fertile(mass) && fertile(partner.mass) {
                let part = (mass.max(partner.mass) / 2).min(self.rule("max_child"));
                for origin in self.beside(parent).into_iter().filter(|cell| !self.towers.contains_key(cell)) {
                    ways.push(Way { letter: 'N', origin, steps: Vec::new(), part, left: part });
                }
            }
        }
    }

    fn after(&self, way: &Way) -> Self {
        let (mut next, white) = (self.clone(), self.white_to_move);
        next.towers.remove(&way.origin);
        if way.left > 0 {
            next.towers.insert(way.origin, Tower { white, mass: way.left });
        }
        next.quiet_plies += 1;
        for (index, &(cell, mark)) in way.steps.iter().enumerate() {
            let met = next.towers.remove(&cell);
            if met.is_some_and(|tower| tower.white != white) {
                next.quiet_plies = 0;
            }
            let passes_on = way.letter == 'G' && index + 1 < way.steps.len();
            if !passes_on {
                let mass = way.part + if mark == '+' { met.unwrap().mass } else { 0 };
                next.towers.insert(cell, Tower { white, mass });
            }
        }
        next.white_to_move = !white;
        next.move_number += i32::from(!white);
        next
    }
}

impl Way {
    fn spell(&self) -> String {
        let steps: String = self.steps.iter().map(|&(cell, mark)| format!("{mark}{}", name(cell))).collect();
        let child = if self.letter == 'N' { format!("={}", self.part) } else { String::new() };
        format!("{}{}{steps}{child}", self.letter, name(self.origin))
    }
}
