//! One of a match's concurrent slots: a thread's engines, and the games that it plays with them.

use std::sync::atomic::AtomicBool;
use std::time::SystemTime;

use anyhow::{Context, Result};
use dualchess_core::record::pgn::Record;
use dualchess_core::record::text;
use dualchess_core::rules::{Game, Side, Variant};

use super::schedule::Fixture;
use super::unit::Setup;
use crate::arena::client::{self, Client, Detail, Spec};
use crate::arena::openings;
use crate::arena::played::Ending;
use crate::arena::referee::Referee;
use dualchess_core::clock::{Clock, Clocks};

pub(super) struct Slot<'a> {
    setup: &'a Setup,
    stop: &'a AtomicBool,
    /// By engine; `None` until it is needed, and again after a fault.
    clients: Vec<Option<Client<'a>>>,
}

impl<'a> Slot<'a> {
    pub(super) fn new(setup: &'a Setup, stop: &'a AtomicBool) -> Slot<'a> {
        Slot { setup, stop, clients: setup.engines.iter().map(|_| None).collect() }
    }

    /// Starts every engine in every variant, so that one that cannot play is found before any game.
    /// Returns a different name for each.
    pub(super) fn check_engines(&mut self, variants: &[Variant]) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for (engine, spec) in self.setup.engines.iter().enumerate() {
            let mut client = self.take(engine, variants.first().copied().unwrap_or_default())?;
            variants.iter().try_for_each(|&variant| set_variant(&mut client, spec, variant))?;
            let given = spec.name.as_deref().or(client.own_name()).map(|name| text::clean(client::shortened(name)));
            let wanted = given.map(|name| name.trim().to_owned()).filter(|name| !matches!(&name[..], "" | "?"));
            names.push(wanted.unwrap_or_else(|| "engine".into()));
            self.clients[engine] = Some(client);
        }
        Ok(told_apart(names))
    }

    fn take(&mut self, engine: usize, variant: Variant) -> Result<Client<'a>> {
        let (spec, running) = (&self.setup.engines[engine], self.clients[engine].take());
        let start = || self.start(spec).with_context(|| format!("cannot start engine {}", spec.label()));
        let mut client = running.map_or_else(start, Ok)?;
        set_variant(&mut client, spec, variant)?;
        Ok(client)
    }

    fn start(&self, spec: &Spec) -> Result<Client<'a>> {
        let mut client = Client::spawn(spec, Detail::Moves, self.setup.timeouts, self.stop)?;
        client.greet(spec.protocol, self.setup.timeouts.ready)?;
        let settings = spec.options.iter().map(|(name, value)| client.options().command(name, value));
        client.configure(settings.collect::<Result<_>>()?)?;
        Ok(client)
    }

    pub(super) fn play(&mut self, fixture: Fixture, opening: Game, names: &[String]) -> Result<Record> {
        let Setup { seed, conditions, .. } = self.setup;
        let variant = *opening.start().variant();
        let mut clients = [self.take(fixture.engines[0], variant)?, self.take(fixture.engines[1], variant)?];
        let specs = fixture.engines.map(|engine| &self.setup.engines[engine]);
        let margin = |spec: &Spec| spec.time_margin.unwrap_or(conditions.time_margin);
        let clock = |spec: &Spec| spec.budget.control.map(|control| Clock::new(control, margin(spec)));
        let random_moves = openings::rng_for(!*seed, fixture.opening()).u64(..);
        let referee = Referee::new(opening, conditions, Clocks::new(specs.map(clock)), random_moves)
            .with_tablebase(self.setup.tablebase.as_ref());
        let played = match Side::BOTH.into_iter().find_map(|side| Some((side, clients[side.index()].new_game().err()?)))
        {
            Some((side, fault)) => referee.end(Ending::Forfeit(side, fault)),
            None => referee.play(|game, clocks| {
                let side = game.position().side_to_move().index();
                let (mv, note) = clients[side].search(game, &specs[side].budget, clocks, || false, drop)?;
                Ok((mv, Some(note)))
            }),
        };
        let mut record = played.record();
        for (side, client) in Side::BOTH.into_iter().zip(clients) {
            let engine = fixture.engines[side.index()];
            let is_at_fault = matches!(played.ending, Ending::Forfeit(loser, _) if loser == side);
            match (is_at_fault, self.setup.engines[engine].restarts) {
                (true, _) => drop(client),
                (false, true) => client.quit(),
                (false, false) => self.clients[engine] = Some(client),
            }
            record.tags.set(&side.to_string(), &names[engine]);
        }
        for (tag, limit) in self.setup.limit_tags(fixture) {
            record.tags.set(tag, limit);
        }
        record.tags.set("Event", super::storage::EVENT);
        record.tags.set("Date", date(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()));
        record.tags.set("Round", fixture.game + 1);
        Ok(record)
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.clients.drain(..).flatten().for_each(Client::quit);
    }
}

fn set_variant(client: &mut Client<'_>, spec: &Spec, variant: Variant) -> Result<()> {
    client.set_variant(variant).with_context(|| format!("engine {} cannot play the variant {variant}", spec.label()))
}

/// The names, each with its engine's number if any two are the same.
fn told_apart(names: Vec<String>) -> Vec<String> {
    if (0..names.len()).all(|index| !names[..index].contains(&names[index])) {
        return names;
    }
    (1..).zip(names).map(|(number, name)| format!("{name} #{number}")).collect()
}

/// The day in UTC, as PGN writes it.
fn date(unix_seconds: u64) -> String {
    let (mut year, mut month, mut day) = (1970_u32, 1, unix_seconds / (24 * 60 * 60));
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
        if day < length {
            return format!("{year}.{month:02}.{:02}", day + 1);
        }
        (year, month, day) = (year + u32::from(month == 12), month % 12 + 1, day - length);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_know_leap_years() {
        assert_eq!([0, 951_868_799, 4_107_542_400].map(super::date), ["1970.01.01", "2000.02.29", "2100.03.01"]);
    }
}
