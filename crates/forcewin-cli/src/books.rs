//! `--book` and `--no-book`.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::PathBuf;

use forcewin::internal::most_beside;
use forcewin::{Book, BookError, Game, Solver};
use forcewin_view::words;

use crate::exit::fail;
use crate::{interrupt, report};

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

    /// Gives `solver` the book, which has to fit the user's `memory`. Also gives the game to read
    /// positions as: `game`, for which a book that was named must then be, or else that of the book.
    pub fn apply(
        &self,
        solver: Solver,
        game: Option<Game>,
        memory: Option<usize>,
    ) -> io::Result<(Solver, Option<Game>)> {
        let Some(path) = &self.book else {
            return Ok((if self.no_book { solver.book(None) } else { solver }, game));
        };
        let size = path.metadata().map_or(0, |file| file.len() as usize);
        let read = || File::open(path).map_err(BookError::Read).and_then(Book::read);
        let fits = memory.is_none_or(|memory| size <= most_beside(memory));
        let cause = match (fits.then(|| interrupt::without_grace(read)), game) {
            (None, _) => format!("its {} do not fit the memory; raise --memory", words::size(size)),
            (Some(Ok(book)), Some(game)) if book.game() != game => {
                format!("it is for {}, not for {game}", book.game())
            }
            (Some(Ok(book)), _) => return Ok((solver.book(book.clone()), Some(book.game()))),
            (Some(Err(BookError::Read(error))), _) => report::cause(&error),
            (Some(Err(error)), _) => error.to_string(),
        };
        fail(format!("cannot use the book {}: {cause}", report::name_of(path)))
    }
}
