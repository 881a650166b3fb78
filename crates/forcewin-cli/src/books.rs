//! `--book` and `--no-book`.

use std::fs::File;
use std::path::PathBuf;

use forcewin::{Book, BookError, Game, Solver};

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

/// The book that each solver of a command gets.
#[derive(Clone, Default)]
pub enum BookChoice {
    #[default]
    BuiltIn,
    Given(Option<Book>),
}

impl BookArgs {
    /// Reads the book, if one was named. It must be for `game`, if that was named.
    pub fn load(&self, game: Option<Game>) -> Result<BookChoice, Failure> {
        let Some(path) = &self.book else {
            return Ok(if self.no_book { BookChoice::Given(None) } else { BookChoice::BuiltIn });
        };
        let cause = match (File::open(path).map_err(BookError::Read).and_then(Book::read), game) {
            (Ok(book), Some(game)) if book.game() != game => {
                format!("it is for {}, not for {game}", book.game())
            }
            (Ok(book), _) => return Ok(BookChoice::Given(Some(book))),
            (Err(BookError::Read(error)), _) => report::cause(&error),
            (Err(error), _) => error.to_string(),
        };
        Err(Failure::Other(format!("cannot use the book {}: {cause}", input::name_of(path))))
    }
}

impl BookChoice {
    /// The game of a book that the user named.
    pub fn game(&self) -> Option<Game> {
        match self {
            Self::Given(Some(book)) => Some(book.game()),
            _ => None,
        }
    }

    /// A new solver with this book.
    pub fn solver(&self) -> Solver {
        match self {
            Self::BuiltIn => Solver::new(),
            Self::Given(book) => Solver::new().book(book.clone()),
        }
    }
}
