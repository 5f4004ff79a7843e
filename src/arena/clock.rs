//! Time controls, and a player's clock.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// No span of time that a user gives may be longer, which keeps all sums of them in range.
pub(crate) const LONGEST_TIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// `[MOVES/]SECONDS[+INCREMENT]`, as in `10+0.1` or `40/900`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeControl {
    /// The base time is given again after each period of this many moves.
    pub(crate) period: Option<u32>,
    pub(crate) base: Duration,
    pub(crate) increment: Duration,
}

/// Reads seconds, or minutes and seconds as in `1:30`, to the millisecond.
pub(crate) fn parse_seconds(text: &str) -> Option<Duration> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let seconds: f64 = seconds.trim().trim_end_matches('s').parse().ok().filter(|seconds| *seconds >= 0.0)?;
    let total = 60.0 * f64::from(minutes.trim().parse::<u32>().ok()?) + seconds;
    Some(Duration::from_millis((total * 1000.0).round() as u64)).filter(|&time| time <= LONGEST_TIME)
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<TimeControl, &'static str> {
        let read = || {
            let (period, times) = match text.split_once('/') {
                Some((moves, times)) => (Some(moves.trim().parse().ok().filter(|&moves| moves > 0)?), times),
                None => (None, text),
            };
            let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
            let control = TimeControl { period, base: parse_seconds(base)?, increment: parse_seconds(increment)? };
            (!(control.base + control.increment).is_zero()).then_some(control)
        };
        read().ok_or("expected [MOVES/]SECONDS[+INCREMENT], as in 10+0.1 or 40/900, from 1 ms to 30 days")
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        if let Some(moves) = self.period {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", seconds(self.base))?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(self.increment)) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    control: TimeControl,
    /// How far the player may overdraw before it loses. An overdraft is a debt, and is not forgiven.
    margin: Duration,
    granted: Duration,
    spent: Duration,
    moves: u32,
}

impl Clock {
    pub(crate) fn new(control: TimeControl, margin: Duration) -> Clock {
        let granted = if control.base.is_zero() { control.increment } else { control.base };
        Clock { control, margin, granted, spent: Duration::ZERO, moves: 0 }
    }

    /// What the player is told that it has.
    pub(crate) fn remaining(&self) -> Duration {
        self.granted.saturating_sub(self.spent)
    }

    /// The longest that the next move may take.
    pub(crate) fn allowance(&self) -> Duration {
        (self.granted + self.margin).saturating_sub(self.spent)
    }

    pub(crate) fn increment(&self) -> Duration {
        self.control.increment
    }

    pub(crate) fn moves_to_go(&self) -> Option<u32> {
        self.control.period.map(|period| period - self.moves % period)
    }

    /// Books a move that was made in time.
    pub(crate) fn press(&mut self, used: Duration) {
        if self.moves_to_go() == Some(1) {
            self.granted += self.control.base;
        }
        self.granted += self.control.increment;
        self.spent += used;
        self.moves += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_and_written() {
        for (text, written) in
            [("10+0.1", "10+0.1"), ("40/900", "40/900"), ("40/1:30+2", "40/90+2"), ("0.5+0.005", "0.5+0.005")]
        {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), written);
        }
        for text in ["", "0", "0/10", "-1+2", "nan", "inf", "1e30", "10+", "1+1+1"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_period_renews_the_time_and_an_overdraft_is_repaid() {
        let ms = Duration::from_millis;
        let mut clock = Clock::new("2/1+0.1".parse().unwrap(), ms(50));
        clock.press(ms(1040));
        assert_eq!((clock.remaining(), clock.allowance(), clock.moves_to_go()), (ms(60), ms(110), Some(1)));
        clock.press(ms(10));
        assert_eq!((clock.remaining(), clock.moves_to_go()), (ms(1150), Some(2)));
    }
}
