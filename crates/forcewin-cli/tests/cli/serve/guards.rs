use std::net::{Ipv4Addr, TcpListener};

use super::client::{Response, Server, spec};
use crate::harness::{SAMPLE, run};

#[test]
fn only_our_own_host_and_origin_are_answered() {
    let server = Server::start(&[]);
    let status = |headers: &[&str]| {
        let port = server.port.to_string();
        let headers: Vec<_> = headers.iter().map(|header| header.replace("PORT", &port)).collect();
        let [page, api] = ["GET /", "POST /api/view"].map(|request| {
            Response::read(server.send(request, &headers, spec("4,4,4", SAMPLE).as_bytes())).status
        });
        assert_eq!(page, api, "{headers:?}");
        page
    };
    let ours = "Host: 127.0.0.1:PORT";
    assert_eq!(status(&[ours]), 200);
    assert_eq!(status(&[ours, "Origin: http://127.0.0.1:PORT"]), 200);
    assert_eq!(status(&["Host: localhost:PORT", "Origin: http://localhost:PORT"]), 200);

    assert_eq!(status(&[]), 403);
    assert_eq!(status(&[ours, "Host: other.example:PORT"]), 403);
    for host in ["other.example:PORT", "localhost.example:PORT", "127.0.0.1", "localhost:1", ""] {
        assert_eq!(status(&[&format!("Host: {host}")]), 403, "{host}");
    }
    let origins = ["null", "http://other.example", "https://localhost:PORT", "http://localhost:1"];
    for origin in origins.into_iter().chain(["http://localhost:PORT.example", "é", ""]) {
        assert_eq!(status(&[ours, &format!("Origin: {origin}")]), 403, "{origin}");
    }
}

#[test]
fn every_response_carries_the_policy() {
    let server = Server::start(&[]);
    let get = |path| Response::read(server.send(&format!("GET {path}"), &[server.host()], b""));
    let responses = [
        (get("/"), 200, "text/html"),
        (get("/main.js"), 200, "text/javascript"),
        (get("/../Cargo.toml"), 404, "application/json"),
        (get("/api/view"), 405, "application/json"),
        (server.post("analyse", spec("3,3,3", "empty")), 200, "application/x-ndjson"),
        (server.post("proof", spec("3,3,3", "empty")), 200, "application/octet-stream"),
        (server.post("view", "<script>"), 400, "application/json"),
        (Response::read(server.send("GET /", &[], b"")), 403, "application/json"),
    ];
    for (Response { status, head, .. }, expected, kind) in responses {
        assert_eq!(status, expected, "{head}");
        let policy = ["default-src 'none'", "script-src 'self';", "frame-ancestors 'none'"];
        for part in policy.into_iter().chain(["nosniff", "no-store", kind]) {
            assert!(head.contains(part), "{part} in {head}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_only() {
    let server = Server::start(&[]);
    let tables = ["tcp", "tcp6"].map(|name| std::fs::read_to_string(format!("/proc/net/{name}")));
    let sockets = tables.iter().flatten().flat_map(|table| table.lines());
    let fields = sockets.map(|socket| socket.split_whitespace().collect::<Vec<_>>());
    let (port, listening) = (format!(":{:04X}", server.port), "0A");
    let ours = fields.filter(|fields| fields[3] == listening);
    let addresses: Vec<_> = ours.filter_map(|fields| fields[1].strip_suffix(&port)).collect();
    assert_eq!(addresses, [format!("{:08X}", u32::from_ne_bytes([127, 0, 0, 1]))]);
}

#[test]
fn a_port_in_use_gets_the_way_out() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let run = run(&["serve", "--port", &port]);
    assert_eq!((run.code, run.out.as_str()), (2, ""));
    assert!(run.err.contains(&format!("port {port}: it is in use")), "{}", run.err);
    assert!(run.err.contains("--port 0"), "{}", run.err);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_in_the_middle_of_a_search() {
    let mut server = Server::start(&["--time", "none", "--threads", "1"]);
    let _search = super::bounds::endless_analysis(&server);
    crate::signals::send("INT", server.child.id());
    assert_eq!(server.child.wait().unwrap().code(), Some(130));
}
