//! `forcewin serve` under 100 requests that overlap or are abandoned: how soon it answers a new
//! one, how much memory it takes, and whether it goes idle. It needs Linux's `/proc`.
//!
//! `cargo bench -p forcewin-cli --bench serve`

#[expect(dead_code, reason = "only the tests read a response's head")]
#[path = "../tests/cli/serve/client.rs"]
mod client;

use std::net::TcpStream;
use std::time::{Duration, Instant};
use std::{fs, thread};

use client::{Server, spec};

const REQUESTS: usize = 100;

/// So little that the searches fill their tables.
const MEMORY_MB: u64 = 64;

/// What the process may take beyond `--memory`.
const ALLOWANCE_MB: u64 = 32;

/// The time for the searches to notice that their clients have gone.
const MOMENT: Duration = Duration::from_millis(100);

/// Positions whose searches outlast the benchmark.
const HARD: [&str; 4] = ["8,8,4,gravity", "9,7,4,gravity", "7,7,5", "gomoku"];

/// A load: how far apart its requests come, and how many of the latest stay open.
struct Load {
    name: &'static str,
    gap: Duration,
    kept: usize,
}

const LOADS: [Load; 4] = [
    Load { name: "At once, all kept open", gap: Duration::ZERO, kept: REQUESTS },
    Load { name: "100 ms apart, all kept open", gap: Duration::from_millis(100), kept: REQUESTS },
    Load { name: "At once, each abandoned", gap: Duration::ZERO, kept: 1 },
    Load { name: "100 ms apart, each abandoned", gap: Duration::from_millis(100), kept: 1 },
];

fn main() {
    if !cfg!(target_os = "linux") {
        return println!("This benchmark needs Linux.");
    }
    println!("| 100 requests | View (ms) | Fresh analysis (ms) | Peak (MB) | CPU after (ms) |");
    println!("|---|--:|--:|--:|--:|");
    LOADS.iter().for_each(measure);
}

fn measure(load: &Load) {
    let server = Server::start(&["--memory", &format!("{MEMORY_MB}M"), "--time", "none"]);
    let mut open = Vec::new();
    for number in 0..REQUESTS {
        open.drain(..(open.len() + 1).saturating_sub(load.kept));
        open.push(request(&server, number));
        thread::sleep(load.gap);
    }
    let (mut views, mut analyses) = (Vec::new(), Vec::new());
    for _ in 0..21 {
        views.push(latency(&server, "view"));
        analyses.push(latency(&server, "analyse"));
        thread::sleep(Duration::from_millis(250));
    }
    drop(open);
    thread::sleep(MOMENT);
    let before = cpu_time(&server);
    thread::sleep(Duration::from_secs(1));
    let (after, peak) = ((cpu_time(&server) - before).as_millis(), peak_megabytes(&server));
    println!("| {} | {} | {} | {peak} | {after} |", load.name, spread(views), spread(analyses));
    assert!(peak <= MEMORY_MB + ALLOWANCE_MB, "the server took more than --memory allows");
}

/// One of a mix of all that is costly. The last few are analyses.
fn request(server: &Server, number: usize) -> TcpStream {
    let hard = spec(HARD[number % HARD.len()], "empty");
    match number % 10 {
        0 => server.begin("read", format!("(;SZ[15]C[{}];B[hh])", " ".repeat(2_000_000))),
        1 => server.begin("trace", spec("4,4,4", "empty")),
        2 => server.begin("proof", spec("connect4", "4453")),
        3 => server.begin("reply", hard),
        4 => server.begin("why", hard),
        _ => server.begin("analyse", hard),
    }
}

/// The time to the whole answer about the contest's second sample.
fn latency(server: &Server, route: &str) -> Duration {
    let start = Instant::now();
    let response = server.post(route, spec("4,4,4", "o.../.ox./.xxx/xooo"));
    assert!(response.status == 200 && !response.body.contains("unknown"), "{}", response.body);
    start.elapsed()
}

/// The median and the worst, in milliseconds.
fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let [median, worst] = [times.len() / 2, times.len() - 1].map(|i| times[i].as_secs_f64() * 1e3);
    format!("{median:.1} / {worst:.1}")
}

fn about(server: &Server, file: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{file}", server.child.id())).expect("the server runs")
}

fn cpu_time(server: &Server) -> Duration {
    // After the name come eleven other fields, then user and system time in hundredths of a second.
    let stat = about(server, "stat");
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    let ticks: u64 = fields.skip(11).take(2).map(|field| field.parse::<u64>().unwrap()).sum();
    Duration::from_millis(10 * ticks)
}

fn peak_megabytes(server: &Server) -> u64 {
    let status = about(server, "status");
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix(" kB"));
    peak.and_then(|kilobytes| kilobytes.trim().parse::<u64>().ok()).expect("Linux gives it") >> 10
}
