//! Making the weights that order moves with gravity.

mod lessons;
mod net;

use std::path::PathBuf;

use fastrand::Rng;
use forcewin::internal::gravity::{BUILT_IN, Weights};
use lessons::Lesson;
use net::Net;

use crate::{Result, Searcher, Shelf, files_in, read, write};

const GAMES_IN_A_FILE: usize = 20;
const EXTENSION: &str = "lessons";
/// One lesson in so many is kept from the training, to test it on.
const HELD_OUT: usize = 12;

/// Solve random games with gravity, and keep what each move has cost. A second run goes on where the first stopped
#[derive(clap::Args)]
pub struct Data {
    #[command(flatten)]
    shelf: Shelf,
    /// The most nodes for one search
    #[arg(long, default_value_t = 60_000)]
    nodes: u32,
    #[command(flatten)]
    searcher: Searcher,
}

/// Train the order of moves with gravity, from random numbers
#[derive(clap::Args)]
pub struct Fit {
    /// Folders that `gravity-data` has filled
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// The file for the new weights
    #[arg(long, short)]
    output: PathBuf,
    #[arg(long, default_value_t = 6)]
    epochs: usize,
}

pub fn data(Data { shelf, nodes, searcher }: &Data) -> Result<()> {
    let given = searcher
        .bytes()?
        .map(|bytes| Weights::from_bytes(&bytes).ok_or("the weights have another layout"));
    let given = given.transpose()?;
    let weights = given.as_ref().unwrap_or(&BUILT_IN);
    shelf.fill(searcher, GAMES_IN_A_FILE, EXTENSION, |rng, _| {
        let mut bytes = Vec::new();
        for _ in 0..GAMES_IN_A_FILE {
            lessons::of_a_game(rng, weights, (*nodes).into())
                .iter()
                .for_each(|it| it.write(&mut bytes));
        }
        Ok(bytes)
    })
}

pub fn fit(args: &Fit) -> Result<()> {
    let mut lessons = Vec::new();
    for folder in &args.folders {
        for path in files_in(folder, EXTENSION)? {
            let file = Lesson::read_all(&read(&path)?);
            lessons.extend(file.ok_or_else(|| format!("{} is damaged", path.display()))?);
        }
    }
    if lessons.len() < HELD_OUT {
        return Err("there are too few lessons; make some with `gravity-data`".into());
    }
    let tests = lessons.split_off(lessons.len() - lessons.len() / HELD_OUT);
    let rng = &mut Rng::with_seed(1);
    let mut net = Net::new(rng);
    let before = net.waste(&tests);
    net.fit(&mut lessons, args.epochs, rng);
    eprintln!(
        "{} lessons; waste on others, before and after: {before:.3} {:.3}",
        lessons.len(),
        net.waste(&tests)
    );
    write(&args.output, &net.to_bytes())
}
