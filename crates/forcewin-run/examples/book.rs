//! Makes the built-in book of a game from the outline of x's win on its empty board:
//! `cargo run --release -p forcewin-run --example book -- gomoku.outline gomoku.wins`.

use std::error::Error;
use std::fs;

use forcewin::Solver;
use forcewin_run::Outline;

/// A branch that leads to fewer others is left to the search.
const LEAST_WEIGHT: u32 = 2000;

const MEMORY: usize = 3 << 30;

fn main() -> Result<(), Box<dyn Error>> {
    let [outline, book] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("name an outline, and the file for its book".into());
    };
    let outline =
        Outline::read(&mut &fs::read(outline)?[..], MEMORY).map_err(|it| format!("{it:?}"))?;
    let (branches, file) = outline.book(&mut Solver::new().memory(MEMORY), LEAST_WEIGHT)?;
    println!("{branches} branches, {} bytes", file.len());
    Ok(fs::write(book, file)?)
}
