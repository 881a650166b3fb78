//! The scores of a plan's positions: finding them on several threads, and keeping them in a journal.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Instant;

use forcewin::internal::SolverPool;
use forcewin::{BookPlan, Reason};
use forcewin_run::{Error, Journal};
use indicatif::HumanDuration;

use crate::exit::fail;
use crate::{progress, report};

const MAGIC: &str = "forcewin-journal 1 ";

/// A position's place in the plan, its score, and a checksum of both and of the position itself.
type Record = [[u8; 4]; 3];

pub struct Scores<'a> {
    plan: &'a BookPlan,
    scores: Vec<Option<i32>>,
    journal: Journal,
    /// Where the journal is.
    pub path: PathBuf,
}

impl<'a> Scores<'a> {
    /// Opens or starts the journal beside `book`, whose head has the `options` that made the plan.
    pub fn open(book: &Path, plan: &'a BookPlan, options: String) -> io::Result<Self> {
        let (path, mut scores) = (book.with_added_extension("journal"), vec![None; plan.count()]);
        let journal = Journal::open(&path, format!("{MAGIC}{options}\n"), foreign);
        let journal = journal.map_err(|error| failure(&path, error))?;
        let replayed = journal.replay(|records| {
            let mut found = Record::default();
            match records.read_exact(found.as_flattened_mut()) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(false),
                read => read?,
            }
            let (index, score) =
                (u32::from_be_bytes(found[0]) as usize, i32::from_be_bytes(found[1]));
            if index < plan.count() && found == record(plan, index, score) {
                scores[index] = Some(score);
            }
            Ok(true)
        });
        replayed.map_err(|error| failure(&path, error))?;
        Ok(Self { plan, scores, journal, path })
    }

    /// The scores that are known, in the order of the plan.
    pub fn found(&self) -> impl Iterator<Item = i32> {
        self.scores.iter().flatten().copied()
    }

    /// Finds the scores that are missing. Only Ctrl-C can leave some of them unknown.
    pub fn fill(&mut self, mut pool: SolverPool) -> io::Result<()> {
        let (plan, workers, monitor) = (self.plan, pool.solvers().len(), pool.watched_by().clone());
        let missing = Vec::from_iter((0..plan.count()).filter(|&at| self.scores[at].is_none()));
        let mut queue = &missing[..];
        // Neighbours share much of the table. The runs shrink, so that all threads finish together.
        let next =
            |_| queue.split_off(..queue.len().div_ceil(8 * workers)).filter(|run| !run.is_empty());
        let bar = progress::line("{wide_bar} {human_pos} of {human_len} positions{msg}");
        let (start, shared) = (Instant::now(), Mutex::new((self, missing.len())));
        pool.for_each(next, |solver, run| {
            for &index in run.iter().take_while(|_| !monitor.is_interrupted()) {
                let score = match solver.score(&plan.position(index)) {
                    Ok(score) => score,
                    Err(Reason::Interrupted) => break,
                    Err(_) => return fail("the system refused memory"),
                };
                let (this, left) = &mut *shared.lock().expect("no other worker has panicked");
                let appended = this.journal.append(record(plan, index, score).as_flattened());
                appended.map_err(|error| failure(&this.path, error.into()))?;
                (this.scores[index], *left) = (Some(score), *left - 1);
                if start.elapsed() >= progress::DELAY {
                    bar.set_length(plan.count() as u64);
                    bar.set_position((plan.count() - *left) as u64);
                    // This goes by the whole run, since single positions differ a thousandfold.
                    let time =
                        start.elapsed().mul_f64(*left as f64 / (missing.len() - *left) as f64);
                    bar.set_message(format!(", about {} left", HumanDuration(time)));
                }
            }
            Ok(())
        })
    }
}

fn record(plan: &BookPlan, index: usize, score: i32) -> Record {
    let checksum = crc32fast::hash(format!("{index} {} {score}", plan.position(index)).as_bytes());
    [(index as u32).to_be_bytes(), score.to_be_bytes(), checksum.to_be_bytes()]
}

/// The error for a file with this `start` in the journal's place.
fn foreign(start: &str) -> Error {
    let cause = match start.strip_prefix(MAGIC).and_then(|it| it.split_once('\n')) {
        Some((options, _)) => format!("it belongs to {options}; resume that, or remove it"),
        None => "it is not a journal that this version can resume; move it away".into(),
    };
    Error::Folder(io::Error::other(cause))
}

fn failure(path: &Path, error: Error) -> io::Error {
    let cause = match error {
        Error::Folder(error) => report::cause(&error),
        _ => "another run is making this book".into(),
    };
    io::Error::other(format!("cannot use the journal {}: {cause}", report::name_of(path)))
}
