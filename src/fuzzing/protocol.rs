//! The protocol's commands, read by a session that never searches.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use dualchess_core::engine::{Engine, EngineError, Job, Options, Scheduler, Setup};
use dualchess_core::host::Host;
use dualchess_core::protocol::Session;
use dualchess_core::search::StopHandle;

/// The questions that search or score, and so would take all the time. None has a reader of its own.
const SLOW_QUESTIONS: [&str; 12] = [
    "analysis", "balance", "compare", "dangers", "eval", "explain", "extrema", "field", "plan", "ratings", "threats",
    "worth",
];

/// A system without files or threads, so that no option can do harm.
struct Bare;

impl Host for Bare {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

/// Runs questions at once, and drops searches.
struct Runner {
    is_for_questions: bool,
}

impl Scheduler for Runner {
    fn submit(&mut self, job: Job) {
        // Making an engine takes longer than most inputs do.
        thread_local!(static ENGINE: RefCell<Engine> = Engine::new(Options::new(&Bare)).into());
        if self.is_for_questions {
            let (_, run) = job.split(&Bare, StopHandle::default());
            let deliver = ENGINE.with_borrow_mut(run);
            deliver();
        }
    }

    fn stop(&mut self) {}

    fn ponderhit(&mut self) {}

    fn stop_endless(&mut self) {}

    fn wait(&mut self, _: Duration) -> bool {
        true
    }

    fn prepare(&mut self, _: &Setup) -> Result<(), EngineError> {
        Ok(())
    }
}

/// Lines of the protocol. No reply holds a control character, with which a client could be misled.
pub fn protocol(data: &[u8]) -> bool {
    let is_quick = |line: &&[u8]| {
        let line = String::from_utf8_lossy(line).to_ascii_lowercase();
        // As a question, `moves` may list millions.
        let is_slow = |word| SLOW_QUESTIONS.contains(&word) || word == "moves";
        line.starts_with("position ")
            || line.starts_with("setoption ")
            || line.starts_with("go ")
            || !line.split_whitespace().any(is_slow)
    };
    let lines: Vec<&[u8]> = data.split_inclusive(|byte| b"\r\n".contains(byte)).filter(is_quick).collect();
    let is_sound = Arc::new(AtomicBool::new(true));
    let noted = Arc::clone(&is_sound);
    let write = move |reply: &str| {
        assert!(!reply.contains(|c: char| c.is_control() && c != '\n'), "{reply:?}");
        noted.fetch_and(!reply.contains("error"), Ordering::Relaxed);
    };
    // A session's first scheduler is for searches, and its second for questions.
    let is_for_questions = Cell::new(false);
    let runner = || Runner { is_for_questions: is_for_questions.replace(true) };
    Session::new(&Bare, runner, write).serve(&lines.concat()[..]).expect("reading from memory cannot fail");
    !lines.is_empty() && is_sound.load(Ordering::Relaxed)
}
