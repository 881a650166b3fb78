use std::io::Read;
use std::net::TcpStream;

use serde_json::json;

use super::client::{Response, Server, spec};
use crate::harness::{ENDLESS, SAMPLE};

/// With no time limit, only the server's own housekeeping ends a search.
const UNLIMITED: &[&str] = &["--time", "none", "--threads", "1", "--memory", "64M"];

/// An analysis that has got its lane, and will never finish.
pub fn endless_analysis(server: &Server) -> TcpStream {
    let stream = server.begin("analyse", spec(ENDLESS, "empty"));
    stream.peek(&mut [0]).unwrap();
    stream
}

#[test]
fn large_requests_are_refused() {
    let server = Server::start(&[]);
    let padded = |text: &str, size: usize| text.to_owned() + &"\n".repeat(size - text.len());
    let sample = spec("4,4,4", SAMPLE);
    assert_eq!(server.post("view", padded(&sample, 256 << 10)).status, 200);
    server.post("view", padded(&sample, (256 << 10) + 1)).refusal(413, "at most 256 KB");
    assert_eq!(server.post("read", padded(SAMPLE, 3 << 20)).status, 200);
    server.post("read", vec![b'\n'; (200 << 20) + 1]).refusal(413, "at most 200 MB");
    Server::start(UNLIMITED).post("check", padded("", 5 << 20)).refusal(413, "at most 4 MB");
}

#[test]
fn idle_connections_give_way() {
    let server = Server::start(&[]);
    let mut idle: Vec<_> = (0..130).map(|_| server.connect()).collect();
    assert_eq!(server.ask("view", &spec("4,4,4", SAMPLE))["start"], SAMPLE);
    idle[0].set_nonblocking(true).unwrap();
    assert_eq!(idle[0].read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_fourth_search_takes_the_place_of_the_oldest() {
    let server = Server::start(UNLIMITED);
    let [oldest, _second, _third] = [(); 3].map(|()| endless_analysis(&server));
    assert_eq!(server.ask("analyse", &spec("4,4,4", SAMPLE))["outcome"], "win");
    let last = Response::read(oldest).lines().pop().unwrap();
    assert_eq!([&last["done"], &last["stopped"]], [&json!(true), &json!("interrupted")]);
}

#[test]
fn a_burst_of_quick_searches_is_answered_in_full() {
    let server = Server::start(&[]);
    let burst: Vec<_> = (0..20).map(|_| server.begin("reply", spec("4,4,4", SAMPLE))).collect();
    for stream in burst {
        assert_eq!(Response::read(stream).lines()[0]["move"]["name"], "d4");
    }
}

#[test]
fn the_newest_of_a_hundred_is_answered_and_the_queue_sheds_old_ones() {
    let server = Server::start(UNLIMITED);
    let mut crowd: Vec<_> = (0..100).map(|_| server.begin("why", spec(ENDLESS, "empty"))).collect();
    assert_eq!(server.ask("view", &spec("4,4,4", SAMPLE))["start"], SAMPLE);
    assert_eq!(server.ask("analyse", &spec("4,4,4", SAMPLE))["outcome"], "win");
    // It was turned away, unless the machine was so slow that it ran and was displaced.
    let old = Response::read(crowd.remove(20));
    assert!(old.body.contains(if old.status == 503 { "busy" } else { "interrupted" }));
}

#[cfg(target_os = "linux")]
#[test]
fn abandoned_searches_stop_whether_they_run_or_wait() {
    use std::time::{Duration, Instant};

    let server = Server::start(UNLIMITED);
    let threads =
        || std::fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap().count();
    let wait_until = |has_happened: &dyn Fn() -> bool| {
        let start = Instant::now();
        while !has_happened() {
            assert!(start.elapsed() < super::client::PATIENCE, "{} threads", threads());
            std::thread::sleep(Duration::from_millis(2));
        }
    };
    let at_rest = threads();
    for route in ["analyse", "why", "proof"] {
        let crowd: Vec<_> = (0..30).map(|_| server.begin(route, spec(ENDLESS, "empty"))).collect();
        wait_until(&|| threads() > at_rest);
        drop(crowd);
        // By the time of this answer, the server has seen them all go.
        server.ask("view", &spec("4,4,4", SAMPLE));
        wait_until(&|| threads() == at_rest);
    }
}

#[test]
fn the_time_limit_ends_every_kind_of_search() {
    let server = Server::start(&["--time", "50ms", "--threads", "1"]);
    let endless = spec(ENDLESS, "empty");
    for route in ["analyse", "why"] {
        let answer = server.ask(route, &endless);
        assert_eq!([&answer["outcome"], &answer["stopped"]], ["unknown", "time"]);
    }
    assert_eq!(server.ask("reply", &endless)["solved"], false);
    assert_eq!(server.ask("review", &endless)["places"][0]["favours"], "unknown");
    server.post("trace", &endless).refusal(422, "too large");
    let error = server.post("proof", &endless).refusal(422, "time ran out");
    let command = "forcewin solve --game 12,12,5,gravity --turn x --time none --proof";
    assert!(error["help"].as_str().unwrap().contains(command), "{error}");
}

#[test]
fn a_proof_that_passes_the_cap_is_not_sent_in_part() {
    let server = Server::start(&["--time", "none", "--threads", "1", "--memory", "32M"]);
    let error = server.post("proof", spec("8,7,5", "empty")).refusal(422, "larger than 2 MB");
    assert!(error["help"].as_str().unwrap().ends_with("proof.gz empty"), "{error}");
}
