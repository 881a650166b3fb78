//! The books that are part of the library. `docs/books.md` tells how they are made.

use super::Book;
use super::openings::Openings;
use crate::rules::Game;
use crate::system::{BuiltIn, own_file};

/// The game's book of scores.
pub(crate) fn built_in(game: Game) -> Option<&'static Book> {
    static CONNECT4: BuiltIn<Book> =
        BuiltIn::new(own_file!("books/connect4.book"), |file| Book::read(file).ok());
    (game == Game::CONNECT4).then(|| CONNECT4.get())?
}

/// The outline of the game's proof.
pub(crate) fn openings(game: Game) -> Option<&'static Openings> {
    static GOMOKU: BuiltIn<Openings> = BuiltIn::new(own_file!("books/gomoku.outline"), |file| {
        Some(Openings(str::from_utf8(file).ok()?.split_once("\noutline 1\n")?.1))
    });
    (game == Game::GOMOKU).then(|| GOMOKU.get())?
}
