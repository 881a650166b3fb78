//! One run of the program, with bounded time and output.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read, Write};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{mem, thread};

use forcewin_contest::stress::{Capture, End, Halt, Run};

use super::family::{self, Family};

/// A hundred times as much as the answers to the longest input.
const MOST_OUT: usize = 1 << 20;

/// Standard error may carry a good deal of debugging output, of which only the end is kept.
const MOST_ERR: usize = 64 << 20;
const KEPT_ERR: usize = 4 << 10;

/// How long to wait for a pipe to close, in case a process that could not be ended holds it.
const LINGER: Duration = Duration::from_millis(500);

pub struct Program {
    words: Vec<OsString>,
    is_stop_requested: Arc<AtomicBool>,
}

impl Program {
    pub fn new(words: Vec<OsString>) -> Self {
        Self { words, is_stop_requested: family::stop_requests() }
    }

    pub fn run(&self, input: String, limit: Option<Duration>) -> Result<Run, Halt> {
        let ((stdin, mut feed), (out, stdout), (err, stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let (mut leftovers, size) = (stdin.try_clone()?, input.len() as u64);
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(stdin).stdout(stdout).stderr(stderr);
        let started = Instant::now();
        let mut family = Family::start(command)?;
        thread::Builder::new().spawn(move || feed.write_all(input.as_bytes()))?;
        let out = Listener::start(out, MOST_OUT, usize::MAX)?;
        let err = Listener::start(err, MOST_ERR, KEPT_ERR)?;

        let end = loop {
            if self.is_stop_requested.load(Ordering::SeqCst) {
                return Err(Halt::Interrupted);
            } else if let Some(status) = family.status()? {
                break family::ending(status);
            } else if out.is_flooded() || err.is_flooded() {
                break End::Flooded;
            } else if let Some(limit) = limit.filter(|&limit| started.elapsed() > limit) {
                break End::TimedOut(limit);
            }
            let nap = started.elapsed() / 16;
            thread::sleep(nap.clamp(Duration::from_micros(200), Duration::from_millis(10)));
        };
        let elapsed = started.elapsed();
        drop(family);
        // This also frees the thread that writes the input.
        let has_read = io::copy(&mut leftovers, &mut io::sink())? < size;
        Ok(Run { end, out: out.finish(), err: err.finish(), has_read, elapsed })
    }
}

/// A thread that reads one of the program's streams.
struct Listener {
    capture: Arc<Mutex<Capture>>,
    /// Hung up when the thread ends.
    alive: mpsc::Receiver<()>,
}

impl Listener {
    /// Keeps the last `keep` bytes, and throws away all that comes after `most`.
    fn start(mut pipe: PipeReader, most: usize, keep: usize) -> io::Result<Self> {
        let (sender, alive) = mpsc::channel();
        let capture = Arc::new(Mutex::new(Capture::default()));
        let shared = capture.clone();
        thread::Builder::new().spawn(move || {
            let (_sender, mut buffer) = (sender, vec![0; 1 << 16]);
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let capture = &mut *shared.lock().expect("no holder panics");
                if !capture.is_flooded {
                    capture.kept.extend(&buffer[..count]);
                    capture.kept.drain(..capture.kept.len().saturating_sub(keep));
                    capture.total += count;
                    capture.is_flooded = capture.total > most;
                }
            }
        })?;
        Ok(Self { capture, alive })
    }

    fn is_flooded(&self) -> bool {
        self.capture.lock().expect("no holder panics").is_flooded
    }

    fn finish(self) -> Capture {
        let _ = self.alive.recv_timeout(LINGER);
        mem::take(&mut self.capture.lock().expect("no holder panics"))
    }
}
