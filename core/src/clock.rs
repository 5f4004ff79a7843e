//! Time controls, and the clock of a game, in a match or on the board.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::rules::Side;

/// No span of time that a user gives may be longer, which keeps all sums of them in range.
pub const LONGEST_TIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// `[MOVES/]SECONDS[+INCREMENT]`, as in `10+0.1` or `40/900`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct TimeControl {
    /// The base time is given again after each period of this many moves.
    pub period: Option<u32>,
    pub base: Duration,
    pub increment: Duration,
}

/// Reads seconds, or minutes and seconds as in `1:30`, to the millisecond.
pub fn parse_seconds(text: &str) -> Option<Duration> {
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

/// One side's time.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    control: TimeControl,
    /// How far the player may overdraw before it loses. An overdraft is taken from later increments.
    margin: Duration,
    granted: Duration,
    spent: Duration,
    moves: u32,
}

impl Clock {
    pub fn new(control: TimeControl, margin: Duration) -> Clock {
        let granted = if control.base.is_zero() { control.increment } else { control.base };
        Clock { control, margin, granted, spent: Duration::ZERO, moves: 0 }
    }

    /// What the player is told that it has.
    pub fn remaining(&self) -> Duration {
        self.granted.saturating_sub(self.spent)
    }

    /// The longest that the next move may take.
    pub fn allowance(&self) -> Duration {
        (self.granted + self.margin).saturating_sub(self.spent)
    }

    pub fn increment(&self) -> Duration {
        self.control.increment
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.control.period.map(|period| period - self.moves % period)
    }
}

/// A game's clock. It reads no time itself, but is charged what its owner has measured. By default neither side is on
/// the clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clocks {
    sides: [Option<Clock>; 2],
}

impl Clocks {
    /// White's and Black's.
    pub fn new(sides: [Option<Clock>; 2]) -> Clocks {
        Clocks { sides }
    }

    pub fn of(&self, side: Side) -> Option<Clock> {
        self.sides[side.index()]
    }

    /// Takes time off a side's clock. False if that was more than it could spend.
    pub fn charge(&mut self, side: Side, used: Duration) -> bool {
        let Some(clock) = &mut self.sides[side.index()] else { return true };
        let is_in_time = used <= clock.allowance();
        clock.spent += used;
        is_in_time
    }

    /// Gives a side what it earns by a move: the increment, and the next period's time if that is due.
    pub fn add_increment(&mut self, side: Side) {
        let Some(clock) = &mut self.sides[side.index()] else { return };
        if clock.moves_to_go() == Some(1) {
            clock.granted += clock.control.base;
        }
        clock.granted += clock.control.increment;
        clock.moves += 1;
    }

    /// The same control for both sides, with the milliseconds that each has left if the game has begun.
    pub fn resume(control: TimeControl, left: Option<[u32; 2]>) -> Clocks {
        let clock = Clock::new(control, Duration::ZERO);
        let with = |ms: u32| Some(Clock { granted: Duration::from_millis(ms.into()), ..clock });
        Clocks::new(left.map_or([Some(clock); 2], |left| left.map(with)))
    }

    /// Undoes [`Clocks::add_increment`] for a move that is taken back, but leaves the time to make another.
    pub fn take_back_increment(&mut self, side: Side) {
        const LEAST: Duration = Duration::from_secs(1);
        let Some(clock) = &mut self.sides[side.index()] else { return };
        clock.spent += clock.control.increment.min(clock.remaining().saturating_sub(LEAST));
        clock.moves = clock.moves.saturating_sub(1);
    }

    pub fn left(&self, side: Side) -> Duration {
        self.of(side).map_or(LONGEST_TIME, |clock| clock.remaining())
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
        let mut clocks = Clocks::new([Some(Clock::new("2/1+0.1".parse().unwrap(), ms(50))), None]);
        let mut after = |used| {
            assert!(clocks.charge(Side::White, ms(used)));
            clocks.add_increment(Side::White);
            clocks.of(Side::White).map(|clock| (clock.remaining(), clock.allowance(), clock.moves_to_go())).unwrap()
        };
        assert_eq!(after(1040), (ms(60), ms(110), Some(1)));
        assert_eq!(after(10), (ms(1150), ms(1200), Some(2)));
        assert!(!clocks.charge(Side::White, ms(1201)) && clocks.charge(Side::Black, ms(1201)));
    }
}
