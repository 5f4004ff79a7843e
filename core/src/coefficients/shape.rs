//! The shape of a kernel: positive as far as its tower reaches, and never rising with distance.

use super::kernels::*;
use super::{Coefficients, Id};
use crate::rules::MASS_LIMIT;

/// Each kernel's heights from its own cell outwards, each with its least value.
fn profiles() -> impl Iterator<Item = Vec<(Id, i32)>> {
    let tower = |index| vec![(KERNEL_PEAK.nth(index), 1), (KERNEL_RIM.nth(index), 1), (KERNEL_FRINGE.nth(index), 0)];
    let combinations = [vec![(CENTRE_PEAK, 1), (CENTRE_RIM, 1)], vec![(CATAPULT_PEAK, 1), (CATAPULT_RIM, 1)]];
    (0..MASS_LIMIT).map(tower).chain(combinations)
}

impl Coefficients {
    /// Moves the `free` heights until every kernel has its shape, as far as the other heights allow. Two free heights
    /// that are out of order meet half-way.
    pub fn shape_kernels(&mut self, free: &[Id]) {
        for heights in profiles() {
            let shaped: Vec<_> = (0..heights.len()).map(|place| self.shaped(&heights, place, free)).collect();
            self.extend(heights.iter().map(|&(id, _)| id).zip(shaped).filter(|(id, _)| free.contains(id)));
        }
    }

    fn shaped(&self, heights: &[(Id, i32)], place: usize, free: &[Id]) -> i32 {
        let (inner, outer) = (&heights[..=place], &heights[place..]);
        let values = |heights: &[(Id, i32)], with_free: bool| -> Vec<i32> {
            heights.iter().filter(|(id, _)| with_free || !free.contains(id)).map(|&(id, _)| self[id]).collect()
        };
        let least_inside = |with_free| values(inner, with_free).into_iter().fold(i32::MAX, i32::min);
        let most_outside = |with_free| values(outer, with_free).into_iter().fold(heights[place].1, i32::max);
        least_inside(true).midpoint(most_outside(true)).min(least_inside(false)).max(most_outside(false))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coefficients::Group;

    fn is_gradient(coefficients: &Coefficients) -> bool {
        profiles().all(|heights| {
            heights.iter().all(|&(id, least)| coefficients[id] >= least)
                && heights.is_sorted_by_key(|&(id, _)| -coefficients[id])
        })
    }

    #[test]
    fn the_built_in_kernels_are_gradients_and_any_change_is_brought_back_to_one() {
        let (mut random, mut bent) = (fastrand::Rng::with_seed(3), 0);
        let kernels = Id::all().filter(|id| id.declaration().group == Group::Kernels);
        let mut unchanged = Coefficients::default();
        unchanged.shape_kernels(&Vec::from_iter(kernels.clone()));
        assert!(is_gradient(&unchanged) && unchanged == Coefficients::default());
        for _ in 0..200 {
            let free: Vec<Id> = kernels.clone().filter(|_| random.bool()).collect();
            let mut coefficients = Coefficients::default();
            coefficients.extend(free.iter().map(|&id| (id, random.i32(-20..120))));
            bent += usize::from(!is_gradient(&coefficients));
            coefficients.shape_kernels(&free);
            assert!(is_gradient(&coefficients) && coefficients.changed().all(|id| free.contains(&id)));
        }
        assert!(bent > 150);
    }
}
