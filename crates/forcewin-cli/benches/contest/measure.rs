//! The time and the memory that a process takes.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// A program runs again and again for this long in each round. One run of a few milliseconds
/// would mostly measure the processor waking up.
const TURN: Duration = Duration::from_millis(100);

/// Seconds from the start of a process to its end.
#[derive(Clone, Copy)]
pub struct Times {
    pub best: f64,
    pub median: f64,
}

/// Times the programs in turn, so that a busy spell of the machine hits both, and fails unless
/// every run prints the same.
pub fn race(mut programs: [Command; 2], input: &Path, rounds: usize) -> io::Result<[Times; 2]> {
    let output = input.with_extension("out");
    let mut seconds = [Vec::new(), Vec::new()];
    let mut expected = None;
    for _ in 0..rounds {
        for (program, seconds) in programs.iter_mut().zip(&mut seconds) {
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                program.stdin(File::open(input)?).stdout(File::create(&output)?);
                let start = Instant::now();
                let status = program.status()?;
                seconds.push(start.elapsed().as_secs_f64());

                if !status.success() {
                    return Err(io::Error::other(format!("{program:?} failed: {status}")));
                }
                let answers = fs::read(&output)?;
                if *expected.get_or_insert_with(|| answers.clone()) != answers {
                    return Err(io::Error::other(format!("{program:?} differs on {input:?}")));
                }
            }
        }
    }
    Ok(seconds.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        Times { best: seconds[0], median: seconds[seconds.len() / 2] }
    }))
}

/// The most memory that `program` has resident while it answers `input`, where Linux tells.
///
/// The figure from `wait4` would not do: it starts at the size of the parent. `VmHWM` starts afresh
/// with the new program but vanishes with it, so the closing `$` is held back until it is read.
pub fn peak_kilobytes(mut program: Command, input: &Path) -> io::Result<Option<u64>> {
    if !cfg!(target_os = "linux") {
        return Ok(None);
    }
    let text = fs::read(input)?;
    let cases = text.strip_suffix(b"$\n").expect("the inputs end in $");
    let count = cases.iter().filter(|&&byte| byte == b'?').count();

    let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut stdin = child.stdin.take().expect("it is piped");
    let mut stdout = BufReader::new(child.stdout.take().expect("it is piped"));
    thread::scope(|scope| {
        let writer = scope.spawn(|| stdin.write_all(cases));
        for _ in 0..count {
            if stdout.skip_until(b'\n')? == 0 {
                return Err(io::Error::other(format!("{program:?} left boards unanswered")));
            }
        }
        writer.join().expect("writing does not panic")
    })?;
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()));
    stdin.write_all(b"$\n")?;
    drop(stdin);
    child.wait()?;

    let peak = status?
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok());
    peak.map(Some).ok_or_else(|| io::Error::other("/proc gives no VmHWM"))
}
