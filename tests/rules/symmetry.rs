//! No rule has a direction or a colour.

use fastrand::Rng;

use crate::random;

#[test]
fn turning_the_board_or_swapping_colours_changes_no_count() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..300 {
        let variant = random::variant(&mut rng);
        let rows = random::rows(&mut rng, variant);
        let original = random::from_rows(&rows, "w", variant);
        let depth = if original.perft(1) < 300 { 2 } else { 1 };
        let paths = |rows: &[Vec<char>], side| random::from_rows(rows, side, variant).perft(depth);
        let expected = original.perft(depth);

        let upside_down: Vec<_> = rows.iter().rev().cloned().collect();
        assert_eq!(paths(&upside_down, "w"), expected, "{original:?}");
        let mirrored: Vec<Vec<_>> = rows.iter().map(|row| row.iter().rev().copied().collect()).collect();
        assert_eq!(paths(&mirrored, "w"), expected, "{original:?}");
        if rows.len() == rows[0].len() {
            let transposed: Vec<Vec<_>> = (0..rows.len()).map(|i| rows.iter().map(|row| row[i]).collect()).collect();
            assert_eq!(paths(&transposed, "w"), expected, "{original:?}");
        }
        let swap = |c: &char| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
        let swapped: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(swap).collect()).collect();
        assert_eq!(paths(&swapped, "b"), expected, "{original:?}");
    }
}
