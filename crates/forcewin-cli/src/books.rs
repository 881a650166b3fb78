//! `--book` and `--no-book`.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;

use forcewin::{Book, BookError, Game, Solver};
use forcewin_view::words;

use crate::exit::Failure;
use crate::{input, report};

#[derive(clap::Args)]
pub struct BookArgs {
    /// Use this opening book in place of the built-in one
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    book: Option<PathBuf>,

    /// Use no opening book
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
}

impl BookArgs {
    /// The file that is read, if one was named.
    pub fn input(&self) -> Option<OsString> {
        self.book.clone().map(PathBuf::into_os_string)
    }

    /// A solver with the book, and the game to read positions as: `game`, for which a book that was
    /// named must then be, or else the game of that book. That has to fit the user's `memory`.
    pub fn solver(
        &self,
        game: Option<Game>,
        memory: Option<usize>,
    ) -> Result<(Solver, Option<Game>), Failure> {
        let Some(path) = &self.book else {
            return Ok((if self.no_book { Solver::new().book(None) } else { Solver::new() }, game));
        };
        let refusal = |cause| {
            Failure::Other(format!("cannot use the book {}: {cause}", input::name_of(path)))
        };
        let most = memory.map_or(usize::MAX, Solver::most_beside);
        if let Some(file) = path.metadata().ok().filter(|file| file.len() > most as u64) {
            let size = words::size(file.len() as usize);
            return Err(refusal(format!("its {size} do not fit the memory; raise --memory")));
        }
        let cause = match (File::open(path).map_err(BookError::Read).and_then(Book::read), game) {
            (Ok(book), Some(game)) if book.game() != game => {
                format!("it is for {}, not for {game}", book.game())
            }
            (Ok(book), _) => return Ok((Solver::new().book(book.clone()), Some(book.game()))),
            (Err(BookError::Read(error)), _) => report::cause(&error),
            (Err(error), _) => error.to_string(),
        };
        Err(refusal(cause))
    }
}
