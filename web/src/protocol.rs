//! The text protocol. A message in holds any number of commands, and a message out holds one line.

use std::io;

use dualchess_core::protocol::Session;

use crate::executor::Inbox;
use crate::fiber;
use crate::imports::{self, Stream};
use crate::platform::Web;
use crate::scheduler::Fibers;

pub async fn speak(inbox: Inbox) {
    fiber::run(Box::new(|| converse(inbox).expect("bytes in memory can be read"))).await;
}

fn converse(mut inbox: Inbox) -> io::Result<()> {
    let write = |lines: &str| lines.lines().for_each(|line| imports::write(Stream::Messages, line));
    let mut session = Session::new(&Web, Fibers::new, write);
    while let Some(commands) = fiber::block_on(inbox.recv())
        && session.feed(commands.as_bytes())?
    {}
    session.serve(io::empty())
}
