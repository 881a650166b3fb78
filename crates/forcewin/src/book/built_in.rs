//! The books that are part of the library. `docs/books.md` tells how they are made.

use super::Book;
use super::openings::Openings;
use crate::rules::{Game, Position};
use crate::system::{BuiltIn, own_file};

/// The most stones in Connect Four's book. Opening it takes longer than most later searches.
const CONNECT4_PLIES: usize = 9;

/// The book of scores that may have this position.
pub(crate) fn built_in(position: &Position) -> Option<&'static Book> {
    static CONNECT4: BuiltIn<Book> =
        BuiltIn::new(own_file!("books/connect4.book"), |file| Book::read(file).ok());
    let is_early = position.game() == Game::CONNECT4 && position.stone_count() <= CONNECT4_PLIES;
    is_early.then(|| CONNECT4.get())?
}

/// The outline of the game's proof.
pub(crate) fn openings(game: Game) -> Option<&'static Openings> {
    static GOMOKU: BuiltIn<Openings> = BuiltIn::new(own_file!("books/gomoku.outline"), |file| {
        Some(Openings(str::from_utf8(file).ok()?.split_once("\noutline 1\n")?.1))
    });
    (game == Game::GOMOKU).then(|| GOMOKU.get())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn connect_fours_book_is_asked_as_deep_as_it_goes() {
        assert_eq!(built_in(&Position::new(Game::CONNECT4)).unwrap().plies(), CONNECT4_PLIES);
    }
}
