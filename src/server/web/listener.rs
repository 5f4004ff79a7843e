//! Accepts a bounded number of connections, and drops those that fall silent.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use anyhow::{Context as _, Result};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, Sleep, sleep};

/// A fixed port keeps bookmarks, invitations and the browser's storage good over a restart.
const USUAL_PORT: u16 = 7464;
const PORTS_TRIED: u16 = 20;
const MOST_CONNECTIONS: usize = 512;
/// A connection is dropped after this much silence. An open page answers pings more often.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(60);

pub(crate) struct Listener {
    socket: TcpListener,
    address: SocketAddr,
    free_slots: Arc<Semaphore>,
}

impl Listener {
    pub async fn bind(host: &str, port: Option<u16>) -> Result<Listener> {
        let host = host.trim_matches(['[', ']']);
        let (mut port, last) = port.map_or((USUAL_PORT, USUAL_PORT + PORTS_TRIED), |port| (port, port));
        let socket = loop {
            match TcpListener::bind((host, port)).await {
                Err(error) if error.kind() == io::ErrorKind::AddrInUse && port < last => port += 1,
                bound => break bound.with_context(|| format!("cannot listen on {host}, port {port}"))?,
            }
        };
        Ok(Listener { address: socket.local_addr()?, socket, free_slots: Arc::new(Semaphore::new(MOST_CONNECTIONS)) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl axum::serve::Listener for Listener {
    type Io = Stream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Stream, SocketAddr) {
        loop {
            let (stream, peer) = axum::serve::Listener::accept(&mut self.socket).await;
            // Without this, a reply that follows another can wait 40 ms for an acknowledgement.
            stream.set_nodelay(true).ok();
            if let Ok(permit) = self.free_slots.clone().try_acquire_owned() {
                return (Stream { stream, silence: Box::pin(sleep(LONGEST_SILENCE)), _permit: permit }, peer);
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.address)
    }
}

pub(crate) struct Stream {
    stream: TcpStream,
    silence: Pin<Box<Sleep>>,
    _permit: OwnedSemaphorePermit,
}

impl AsyncRead for Stream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.stream).poll_read(context, buffer);
        if read.is_ready() {
            self.silence.as_mut().reset(Instant::now() + LONGEST_SILENCE);
            return read;
        }
        ready!(self.silence.as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncWrite for Stream {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
