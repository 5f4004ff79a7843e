//! A tower's worth as people are shown it.

use crate::eval::{TowerWorth, Worth};

/// A tower's share, in percent, of what all its side's towers are worth to the evaluation. The score that it
/// accounts for is no amount of mass, and often exceeds all there is.
pub fn share_of_side(worth: &Worth, tower: &TowerWorth) -> i32 {
    let total: i32 = worth.towers.iter().filter(|other| other.side == tower.side).map(|other| other.worth.max(0)).sum();
    (100 * tower.worth.max(0) + total / 2) / total.max(1)
}
