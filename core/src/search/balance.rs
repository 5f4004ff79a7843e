//! Iterations that look for the most level move instead of the best one.
//!
//! Alpha-beta cannot rank moves by their distance from zero, so each gets an exact score of its own. The further down the
//! ranking a move is, the more its depth is reduced; one that climbs is searched deeper before it is believed.

use super::picker::REST_LIMIT;
use super::root::{Root, RootLine};
use super::worker::Worker;
use crate::rules::Move;
use crate::rules::movegen::generate_about;

/// So many moves beyond the lines wanted are searched to the full depth.
const RIVALS: usize = 2;

/// A move at the root, and what is known of it.
pub(super) struct RootMove {
    mv: Move,
    line: Option<RootLine>,
    depth: i32,
    /// Its distance from level, with weight on the search before too: a score that only passes through zero is not level.
    imbalance: i32,
}

impl Worker<'_> {
    pub(super) fn root_moves(&self, root: &Root) -> Vec<RootMove> {
        let mut moves = root.only.clone();
        if moves.is_empty() {
            generate_about(&self.frames[0].position, REST_LIMIT, &mut moves);
        }
        moves.retain(|mv| root.excluded.binary_search(mv).is_err());
        // If the first iteration is cut short, the moves that even out the mass have had their turn.
        let position = &self.frames[0].position;
        moves.sort_by_cached_key(|&mv| (position.lead() + position.swing(mv)).abs());
        moves
            .into_iter()
            .take(REST_LIMIT)
            .map(|mv| RootMove { mv, line: None, depth: 0, imbalance: i32::MAX })
            .collect()
    }

    /// Searches until each move has the depth that its rank calls for. If it is stopped, the last iteration's lines stand.
    pub(super) fn iterate_balance(&mut self, root: &mut Root, depth: i32) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) && !self.stopped {
            for (rank, entry) in root.moves.iter_mut().enumerate() {
                let due = (depth - reduction(rank.saturating_sub(root.wanted_lines + RIVALS - 1))).max(1);
                if entry.depth < due && !self.stopped {
                    self.search_root_move(entry, due);
                    has_changed = true;
                }
            }
            root.moves.sort_by_key(|entry| entry.imbalance);
        }
        if !self.stopped || root.lines.is_empty() {
            root.lines = root.moves.iter().filter_map(|entry| entry.line.clone()).take(root.wanted_lines).collect();
        }
        if !self.stopped {
            root.depth = depth;
        }
    }

    fn search_root_move(&mut self, entry: &mut RootMove, depth: i32) {
        let alone = Root { only: vec![entry.mv], wanted_lines: 1, ..Root::default() };
        let line = self.aspiration_search(&alone, depth, entry.line.as_ref(), &[]);
        if self.stopped {
            // It ranks last, and serves only if no move has been searched at all.
            entry.line = entry.line.take().or(line);
        } else if let Some(line) = line {
            let earlier = entry.line.as_ref().filter(|_| entry.depth > 0).unwrap_or(&line).value;
            (entry.imbalance, entry.depth) = (2 * line.value.abs() + earlier.abs(), depth);
            entry.line = Some(line);
        }
    }
}

/// Two plies less for each doubling of the rank, so that all the reduced moves together cost about as much as the leaders.
fn reduction(places_behind: usize) -> i32 {
    (places_behind + 1).pow(2).ilog2() as i32
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::rules::{Game, Spelling, Variant, samples};
    use crate::search::{Limits, Report, Score, Searcher, Settings, Signals};

    fn search(game: &Game, limits: &Limits, multipv: usize, threads: usize) -> Report {
        let (mut searcher, settings) =
            (Searcher::new(), Settings { multipv, threads, ..Settings::new(Arc::default()) });
        searcher.resize(2).unwrap();
        searcher.search(game, limits, &settings, &Signals::default(), &mut |_| ())
    }

    #[test]
    fn at_one_ply_it_is_the_move_nearest_zero_among_all_lines() {
        for game in samples::scattered(3, 40).filter(|position| (1..200).contains(&position.perft(1))).map(Game::new) {
            let distance = |score: Score| score.value().abs();
            let all = search(&game, &Limits::depth(1), 1000, 1).lines;
            let level = search(&game, &Limits::depth(1).balanced(), 1, 1).lines[0].score;
            assert_eq!(Some(distance(level)), all.iter().map(|line| distance(line.score)).min(), "{game:?}");
        }
    }

    #[test]
    fn it_declines_a_win_and_avoids_a_loss_on_any_number_of_threads() {
        // Either 3 can take the other, and so win.
        let game = Game::parse("8/8/8/8/3Cc3/8/8/8 w", Variant::default()).unwrap();
        assert_eq!(search(&game, &Limits::depth(5), 1, 1).lines[0].score, Score::Mate(1));
        for threads in [1, 3] {
            let lines = search(&game, &Limits::depth(5).balanced(), 2, threads).lines;
            let text = game.position().spell(lines[0].pv[0], Spelling::Marked);
            assert!(matches!(lines[0].score, Score::Cp(-150..=150)), "{text}: {lines:?}");
            assert!(lines.len() == 2 && lines[0].pv[0] != lines[1].pv[0]);
        }
    }

    #[test]
    fn any_limit_gives_a_legal_move_among_those_allowed() {
        for (position, nodes) in samples::scattered(4, 30).zip([1, 10, 3000].into_iter().cycle()) {
            let (game, limits) = (Game::new(position), Limits::nodes(nodes).balanced());
            let report = search(&game, &limits, 1, 1);
            // The line of takes that is under way is played to its end.
            let most = nodes + u64::from(report.seldepth);
            assert!(position.is_legal(report.best_move().unwrap()) && report.nodes <= most, "{report:?}");
            let only = crate::rules::movegen::find_move(&position, Some).unwrap();
            assert_eq!(search(&game, &limits.among(vec![only]), 1, 1).best_move(), Some(only));
        }
    }
}
