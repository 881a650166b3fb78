//! The books that are part of the library. `docs/books.md` tells how they are made.

use super::Book;
use super::wins::Wins;
use crate::rules::{Cell, Game, Player, Position};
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

/// Black's first move in the proofs of Gomoku and Renju.
const CENTRE: Cell = Cell::new(7, 7);

/// The book of wins that may have this position.
pub(crate) fn built_in_wins(position: &Position) -> Option<&'static Wins<'static>> {
    static FREESTYLE: BuiltIn<Wins> =
        BuiltIn::new(own_file!("books/gomoku.wins"), |file| Wins::read(Game::GOMOKU, file));
    static EXACT: BuiltIn<Wins> = BuiltIn::new(own_file!("books/gomoku-standard.wins"), |file| {
        Wins::read(Game::GOMOKU_STANDARD, file)
    });
    static RENJU: BuiltIn<Wins> =
        BuiltIn::new(own_file!("books/renju.wins"), |file| Wins::read(Game::RENJU, file));
    let book = match position.game() {
        Game::GOMOKU => &FREESTYLE,
        Game::GOMOKU_STANDARD => &EXACT,
        Game::RENJU => &RENJU,
        _ => return None,
    };
    (position.stone_count() == 0 || position.stone(CENTRE) == Some(Player::X))
        .then(|| book.get())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn connect_fours_book_is_asked_as_deep_as_it_goes() {
        assert_eq!(built_in(&Position::new(Game::CONNECT4)).unwrap().plies(), CONNECT4_PLIES);
    }
}
