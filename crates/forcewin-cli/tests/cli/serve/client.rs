//! A server on a free port and a bare client for it, for the tests and the benchmark.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::json;

/// Only keeps a fault from hanging the run.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    pub child: Child,
    pub port: u16,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

/// A request for the position that `start` gives.
pub fn spec(game: &str, start: &str) -> String {
    json!({"game": game, "start": start, "turn": null, "moves": [], "ply": null}).to_string()
}

impl Server {
    pub fn start(options: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_forcewin"));
        command.args(["serve", "--port", "0"]).args(options).stdout(Stdio::piped());
        let mut server = Self { child: command.spawn().unwrap(), port: 0 };
        let mut line = String::new();
        BufReader::new(server.child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (_, rest) = line.split_once("http://127.0.0.1:").expect(&line);
        server.port = rest.split_once('/').unwrap().0.parse().unwrap();
        server
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// Sends a request such as `GET /`. With HTTP/1.0 the response does not come in chunks.
    pub fn send(&self, request: &str, headers: &[String], body: &[u8]) -> TcpStream {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let head = format!("{request} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        let mut stream = self.connect();
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream
    }

    pub fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}", self.port)
    }

    /// Sends a request to a route under `/api`, and leaves the response unread.
    pub fn begin(&self, route: &str, body: impl AsRef<[u8]>) -> TcpStream {
        self.send(&format!("POST /api/{route}"), &[self.host()], body.as_ref())
    }

    pub fn post(&self, route: &str, body: impl AsRef<[u8]>) -> Response {
        Response::read(self.begin(route, body))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Response {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").expect("the server answers");
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        Self { status, head: head.into(), body: body.into() }
    }
}
