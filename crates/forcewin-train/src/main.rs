//! Makes the weights that steer the search for wins, the best try and the search with gravity.
//! `docs/training.md` is its manual.

mod five;
mod gravity;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

use clap::Parser;
use fastrand::Rng;
use forcewin::internal::{cores, search_thread};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Parser)]
enum Command {
    #[command(flatten)]
    Five(five::Command),
    GravityData(gravity::Data),
    GravityFit(gravity::Fit),
}

/// A folder of samples, in files of a few games each.
#[derive(clap::Args)]
struct SampleFolder {
    /// The folder for the samples
    folder: PathBuf,
    #[arg(long, default_value_t = 1000)]
    games: usize,
    /// Another seed gives other games
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

impl SampleFolder {
    /// Makes each file that is not there yet. `make` gets its random numbers and its path.
    fn fill(
        &self,
        threads: Threads,
        games_in_a_file: usize,
        extension: &str,
        make: impl Fn(&mut Rng, &Path) -> Result<Vec<u8>> + Sync,
    ) -> Result<()> {
        fs::create_dir_all(&self.folder)?;
        let make_file = |number: usize| {
            let path = self.folder.join(format!("{}-{number}.{extension}", self.seed));
            if path.exists() {
                return Ok(());
            }
            let seed = u64::from(self.seed) << 32 | number as u64;
            write(&path, &make(&mut Rng::with_seed(seed), &path)?)
        };
        threads.each(self.games.div_ceil(games_in_a_file), make_file).map(drop)
    }
}

#[derive(Clone, Copy, clap::Args)]
struct Threads {
    #[arg(long, default_value_t = cores(), value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    threads: usize,
}

impl Threads {
    /// Does the jobs numbered below `count`, and gives their results in order.
    fn each<T: Send>(
        self,
        count: usize,
        job: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let next = AtomicUsize::new(0);
        let work = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            Vec::from_iter(
                numbers.take_while(|&number| number < count).map(|number| (number, job(number))),
            )
        };
        let mut results: Vec<_> = thread::scope(|scope| {
            let others = Vec::from_iter((1..self.threads).map(|_| {
                search_thread().spawn_scoped(scope, work).expect("there is room for a thread")
            }));
            let others = others.into_iter().flat_map(|it| it.join().expect("no job panics"));
            work().into_iter().chain(others).collect()
        });
        results.sort_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

/// The files of one kind, in the order of their names.
fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)
        .map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()).into())
}

/// Writes a whole file or none, so that a run can be stopped at any moment.
fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_extension("part");
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}

fn main() -> std::process::ExitCode {
    let result = match Command::parse() {
        Command::Five(command) => command.run(),
        Command::GravityData(args) => gravity::data(&args),
        Command::GravityFit(args) => gravity::fit(&args),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            2.into()
        },
        |()| 0.into(),
    )
}
