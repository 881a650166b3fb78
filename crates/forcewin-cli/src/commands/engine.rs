//! `forcewin engine`: the lines of Gomocup's protocol, to and from standard input and output.
//!
//! A thread of its own reads them, so that `yxstop` and `END` are heard during a search.

use std::cmp::min_by_key;
use std::ffi::OsString;
use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use forcewin::Monitor;
use forcewin::internal::Stopwatch;
use forcewin_analysis::play::{Level, Opponent};
use forcewin_view::engine::{Command, Engine};

use crate::exit::Status;
use crate::report;

/// The one option that a manager passes, which is a newer Yixin-Board.
const FORCE_UTF8: &str = "--force-utf8";

const LONGEST_LINE: u64 = 4096;

/// So many lines may wait while the engine thinks.
const WAITING: usize = 4096;

/// A script sends `END` without waiting for the move, so a search gets this long to finish.
const GRACE: Duration = Duration::from_millis(300);

/// The number of the latest line that has asked for the searches before it to stop.
static STOPPED_AT: AtomicU64 = AtomicU64::new(0);

/// Play Gomoku or Renju for Piskvork, Yixin-Board or another manager of Gomocup's protocol
#[derive(clap::Args)]
#[command(
    after_help = "A copy of this program that is named Yixin or engine, or whose name starts with pbrain-, does so without arguments."
)]
pub struct Args {
    /// The strength, from 1 to 10
    #[arg(long, value_name = "N", default_value_t)]
    level: Level,

    /// Another seed gives a lower level other mistakes, and an opening rule other stones
    #[arg(long, value_name = "N", default_value_t = Opponent::default().seed)]
    seed: u64,

    /// The engine writes only ASCII, so this changes nothing
    #[arg(long, hide = true)]
    force_utf8: bool,
}

/// Whether a command line is how a manager starts an engine. Piskvork wants a prefix to the file's name,
/// and Yixin-Board a fixed name.
pub fn is_meant_by(arguments: &[OsString]) -> bool {
    let Some((program, options)) = arguments.split_first() else { return false };
    let name = Path::new(program).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.trim_end_matches(".exe");
    let is_named_so = name.starts_with("pbrain-") || name.starts_with("yixin") || name == "engine";
    (is_named_so || !options.is_empty()) && options.iter().all(|option| option == FORCE_UTF8)
}

pub fn run(Args { level, seed, .. }: Args) -> io::Result<Status> {
    let (monitor, (sender, commands)) = (Monitor::new(), mpsc::sync_channel(WAITING));
    // If the manager has gone, the answer that follows finds that out.
    let mut engine =
        Engine::new(monitor.clone(), Opponent { level, seed }, |lines| _ = report::result(lines));
    let searches = monitor.clone();
    let listener = thread::Builder::new().spawn(move || listen(&sender, &searches));
    listener.map_err(|error| io::Error::other(format!("cannot start a thread: {error}")))?;
    let mut answered = Stopwatch::start();
    for (number, (command, came)) in (1..).zip(commands) {
        if command == Command::End {
            break;
        }
        monitor.reset();
        if STOPPED_AT.load(SeqCst) > number {
            monitor.interrupt();
        }
        // A script may send a command before it has the answer to the last. Its time starts with that.
        let answer = engine.answer(command, min_by_key(came, answered, |it| it.elapsed()));
        report::result(&answer)?;
        if !answer.is_empty() {
            answered = Stopwatch::start();
        }
    }
    Ok(Status::Answered)
}

fn listen(sender: &SyncSender<(Command, Stopwatch)>, monitor: &Monitor) {
    let mut input = io::stdin().lock();
    for number in 1.. {
        let Ok(Some(command)) = read(&mut input) else { return };
        let wait = [(Command::Stop, Duration::ZERO), (Command::End, GRACE)];
        let wait = wait.into_iter().find(|(stop, _)| *stop == command);
        if sender.send((command, Stopwatch::start())).is_err() {
            return;
        } else if let Some((_, time)) = wait {
            thread::sleep(time);
            STOPPED_AT.store(number, SeqCst);
            monitor.interrupt();
        }
    }
}

fn read(input: &mut impl BufRead) -> io::Result<Option<Command>> {
    let mut line = Vec::new();
    Ok(match input.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
        0 => None,
        LONGEST_LINE if !line.ends_with(b"\n") => {
            input.skip_until(b'\n')?;
            Some(Command::Garbled("the line is too long"))
        }
        _ => Some(Command::read(&String::from_utf8_lossy(&line))),
    })
}
