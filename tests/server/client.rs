//! A server of our own, and just enough of HTTP and WebSocket to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

const HANDSHAKE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                         Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

pub struct Server {
    child: Child,
    /// The host and the port.
    pub address: String,
    /// What follows them in the printed address.
    pub entrance: String,
}

pub fn gui(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dualchess"));
    command.args(["gui", "--no-open", "--json", "--data"]).arg(data);
    command
}

impl Server {
    pub fn start(data: &Path, options: &[&str]) -> Server {
        let limit: &[&str] = if options.contains(&"--nodes") { &[] } else { &["--nodes", "500"] };
        let mut child =
            gui(data).args(["--port", "0"]).args(limit).args(options).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let printed: Value = serde_json::from_str(&line).unwrap();
        let (address, rest) =
            printed["url"].as_str().unwrap().strip_prefix("http://").unwrap().split_once('/').unwrap();
        Server { child, address: address.into(), entrance: format!("/{rest}") }
    }

    /// Presses Ctrl-C, and waits for the server to end.
    #[cfg(unix)]
    pub fn interrupt(&mut self) -> std::process::ExitStatus {
        assert!(Command::new("sh").arg("-c").arg(format!("kill -INT {}", self.child.id())).status().unwrap().success());
        self.child.wait().unwrap()
    }

    /// The head of the response, and the rest of the connection.
    pub fn get(&self, path: &str, headers: &str) -> (String, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.address) };
        stream.write_all(format!("GET {path} HTTP/1.1\r\n{host}{headers}\r\n").as_bytes()).unwrap();
        let mut stream = BufReader::new(stream);
        let head: Vec<_> = stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        (head.join("\n"), stream)
    }

    pub fn status(&self, path: &str, headers: &str) -> u16 {
        self.get(path, headers).0.split(' ').nth(1).unwrap().parse().unwrap()
    }

    pub fn socket_status(&self, query: &str, headers: &str) -> u16 {
        self.status(&format!("/socket{query}"), &format!("{HANDSHAKE}{headers}"))
    }

    /// Without a query, as the owner.
    pub fn connect(&self, query: &str) -> Page {
        let query = if query.is_empty() { &self.entrance[1..] } else { query };
        let mut page = Page { stream: self.get(&format!("/socket{query}"), HANDSHAKE).1, last_id: 0 };
        assert!(page.receive().unwrap()["greeting"].is_object());
        page
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

pub struct Page {
    stream: BufReader<TcpStream>,
    last_id: u64,
}

impl Page {
    /// A text frame with a mask of zeros. The server may hang up on it.
    pub fn send_text(&mut self, text: &str) {
        let length: Vec<u8> = match text.len() {
            length @ ..126 => vec![0x80 | length as u8],
            length @ ..0x1_0000 => [&[0xfe][..], &(length as u16).to_be_bytes()].concat(),
            length => [&[0xff][..], &(length as u64).to_be_bytes()].concat(),
        };
        self.stream.get_mut().write_all(&[&[0x81], &length[..], &[0; 4], text.as_bytes()].concat()).ok();
    }

    pub fn send(&mut self, kind: &str, mut request: Value) -> u64 {
        self.last_id += 1;
        (request["id"], request["type"]) = (self.last_id.into(), kind.into());
        self.send_text(&request.to_string());
        self.last_id
    }

    /// The next text message; `None` once the connection has ended.
    pub fn receive(&mut self) -> Option<Value> {
        loop {
            let head = self.bytes(2)?;
            let length = match head[1] {
                126 => self.bytes(2)?,
                127 => self.bytes(8)?,
                length => vec![length],
            };
            let payload = self.bytes(length.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))?;
            if head[0] == 0x81 {
                return Some(serde_json::from_slice(&payload).unwrap());
            }
        }
    }

    fn bytes(&mut self, count: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; count];
        self.stream.read_exact(&mut bytes).ok().map(|()| bytes)
    }

    pub fn wait_for(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.receive().unwrap()).find(wanted).unwrap()
    }

    /// The result, the first progress, or the error.
    pub fn ask(&mut self, kind: &str, request: Value) -> Result<Value, String> {
        let id = self.send(kind, request);
        let mut reply = self.wait_for(|reply| reply["id"] == id);
        match reply["error"].as_str() {
            Some(error) => Err(error.into()),
            None if reply.get("progress").is_some() => Ok(reply["progress"].take()),
            None => Ok(reply["result"].take()),
        }
    }

    pub fn create(&mut self, white: Value, black: Value) -> Result<Value, String> {
        let setup =
            json!({ "variant": "standard", "start": "startpos", "white": white, "black": black, "party": false });
        self.ask("create", json!({ "setup": setup }))
    }

    pub fn watch(&mut self, game: &Value) -> Result<Value, String> {
        self.ask("watch", json!({ "game": game }))
    }

    pub fn act(&mut self, game: &Value, revision: u64, action: &str, mv: &str) -> Result<Value, String> {
        self.ask("act", json!({ "game": game, "revision": revision, "action": action, "move": mv }))
    }
}

pub fn seat(kind: &str) -> Value {
    json!({ "kind": kind })
}

pub fn engine(name: &str) -> Value {
    json!({ "kind": "engine", "engine": name, "level": 1, "plan": "auto", "risk": 0 })
}
