//! The books that are part of the library.

use std::sync::OnceLock;

use super::Book;
use super::openings::Openings;
use crate::rules::Game;

/// Each game that has a book, with its file. `docs/books.md` tells how they are made.
const FILES: &[(Game, &[u8])] = &[(Game::CONNECT4, include_bytes!("../../books/connect4.book"))];

/// The outline of Gomoku's proof.
pub(crate) const GOMOKU: Openings =
    Openings { game: Game::GOMOKU, text: include_str!("../../books/gomoku.outline") };

/// The game's book, which is read when it is first asked for.
pub(crate) fn built_in(game: Game) -> Option<&'static Book> {
    static BOOKS: [OnceLock<Book>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    let ((_, file), book) = FILES.iter().zip(&BOOKS).find(|((own, _), _)| *own == game)?;
    Some(book.get_or_init(|| Book::read(*file).expect("a built-in book is whole")))
}
