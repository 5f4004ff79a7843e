//! The ratings and the cross table of three or more players.

use std::fmt;

use serde_json::{Value, json};

use crate::arena::stats::{Player, Rating, ratings};

/// A cross table of more players would be too wide to read.
const MOST_COLUMNS: usize = 24;

pub(super) struct Standings<'a> {
    players: &'a [Player],
    /// Each player's index and rating: group by group, best first.
    ranking: Vec<(usize, Rating)>,
}

impl Standings<'_> {
    pub(super) fn new(players: &[Player]) -> Standings<'_> {
        let mut ranking: Vec<_> = ratings(players).into_iter().enumerate().collect();
        ranking.sort_by(|(_, a), (_, b)| a.group.cmp(&b.group).then(b.elo.total_cmp(&a.elo)));
        Standings { players, ranking }
    }

    pub(super) fn json(&self) -> Value {
        let row = |&(index, rating): &(usize, Rating)| {
            let player = &self.players[index];
            let total = player.against_the_field().all;
            let opponents = player.opponents.iter().map(|(&opponent, results)| {
                let [losses, draws, wins] = results.all.games;
                let results = json!({"wins": wins, "losses": losses, "draws": draws, "pentanomial": results.all.pairs});
                (&self.players[opponent].name, results)
            });
            json!({
                "name": player.name,
                "elo": rating.elo,
                "elo_error": rating.error,
                "group": rating.group + 1,
                "games": total.count(),
                "points": total.points(),
                "against": opponents.collect::<Value>(),
            })
        };
        self.ranking.iter().map(row).collect()
    }
}

impl fmt::Display for Standings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups: Vec<_> = self.ranking.chunk_by(|(_, a), (_, b)| a.group == b.group).collect();
        if let [only] = groups[..] {
            return self.write_table(f, only);
        }
        writeln!(f, "There are {} groups that never met, so a rating holds only within its group.", groups.len())?;
        (1..).zip(groups).try_for_each(|(number, group)| {
            writeln!(f, "\nGroup {number}")?;
            self.write_table(f, group)
        })
    }
}

impl Standings<'_> {
    fn write_table(&self, f: &mut fmt::Formatter<'_>, ranking: &[(usize, Rating)]) -> fmt::Result {
        let width = self.players.iter().map(|player| player.name.chars().count()).fold("Engine".len(), usize::max);
        let columns = if ranking.len() <= MOST_COLUMNS { ranking } else { &[] };
        write!(f, "    {:width$} {:>7} {:>6} {:>7} {:>8}", "Engine", "Elo", "±", "Games", "Points")?;
        (1..=columns.len()).try_for_each(|rank| write!(f, " {rank:>7}"))?;
        for (rank, &(index, Rating { elo, error, .. })) in (1..).zip(ranking) {
            let player @ Player { name, opponents, .. } = &self.players[index];
            let total = player.against_the_field().all;
            let error = if error.is_finite() { format!("{error:.1}") } else { "?".into() };
            write!(f, "\n{rank:>3} {name:width$} {elo:>+7.1} {error:>6} {:>7} {:>8.1}", total.count(), total.points())?;
            for (opponent, _) in columns {
                match opponents.get(opponent) {
                    Some(results) => write!(f, " {:>7.1}", results.all.points())?,
                    None => write!(f, " {:>7}", "·")?,
                }
            }
        }
        writeln!(f)
    }
}
