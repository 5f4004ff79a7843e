//! The protocol on a system that has a clock and nothing else.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::Session;
use crate::engine::{Engine, EngineError, Job, Options, Scheduler, Setup};
use crate::host::Host;
use crate::search::StopHandle;

/// Each look at its clock takes a millisecond.
struct Bare(AtomicU64);

impl Host for Bare {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.fetch_add(1, Relaxed))
    }
}

/// Runs each job and gives its result before the next command is read, so only the handle can stop one.
struct AtOnce(Engine, StopHandle);

impl Scheduler for AtOnce {
    fn submit(&mut self, job: Job) {
        self.1.reset();
        let (_, run) = job.split(self.0.setup.options().host(), self.1.clone());
        run(&mut self.0)();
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

struct Client {
    session: Session<AtOnce>,
    replies: Receiver<String>,
}

impl Client {
    /// It stops any search that reaches depth 6.
    fn new() -> Client {
        let (host, stop, (sender, replies)) = (Box::leak(Box::new(Bare(0.into()))), StopHandle::default(), channel());
        let (host, handle): (&Bare, _) = (host, stop.clone());
        let scheduler = || AtOnce(Engine::new(Options::new(host)), handle.clone());
        let write = move |lines: &str| {
            if lines.starts_with("info depth 6 ") {
                stop.stop();
            }
            sender.send(lines.to_owned()).unwrap();
        };
        Client { session: Session::new(host, scheduler, write), replies }
    }

    fn say(&mut self, lines: &str) -> String {
        assert!(self.session.feed(lines.as_bytes()).unwrap());
        self.replies.try_iter().collect()
    }
}

#[test]
fn the_stop_handle_ends_one_search() {
    let mut client = Client::new();
    let said = client.say("go infinite");
    assert!(said.contains("bestmove R") && !said.contains("info depth 7"), "{said}");
    assert!(client.say("go depth 3").contains("info depth 3"));
}

#[test]
fn time_is_the_hosts() {
    let [first, second] = [(); 2].map(|()| Client::new().say("go movetime 10"));
    assert!(first.contains("bestmove R") && !first.contains("info depth 6"), "{first}");
    assert_eq!(first, second);
}

#[test]
fn without_threads_or_files_it_says_so_and_plays_on() {
    let mut client = Client::new();
    assert!(client.say("setoption name EvalFile value mine.dcn").contains("this system has no files"));
    assert!(client.say("setoption name Threads value 4\ngo depth 3").contains("bestmove R"));
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    let mut client = Client::new();
    assert_eq!(client.say("joho isready"), "readyok\n");
    assert_eq!(client.say("joho  foo position startpos moves Ra3a4\nquery p1turn"), "response false\n");
    let complaint = "info string error: unknown command 'positon' (did you mean position?)\n";
    assert_eq!(client.say("positon fen 7a/8/8/8/8/8/8/A7 w moves Ra1a2"), complaint);
}

#[test]
fn a_long_iteration_reports_every_second() {
    // Five hundred lines make the first iterations long, and the clock is read twice in 128 nodes.
    let said = Client::new()
        .say("setoption name MultiPV value 500\nposition fen 7a/d7/8/8/3C4/3A2B1/5DD1/4AA1A w\ngo movetime 3500");
    let reports = said.lines().filter(|line| line.contains(" multipv 1 "));
    let times: Vec<u32> =
        reports.filter_map(|line| line.split_once(" time ")?.1.split(' ').next()?.parse().ok()).collect();
    assert!(times.last() >= Some(&3500) && times.windows(2).all(|pair| pair[1] - pair[0] < 1100), "{times:?}");
}
