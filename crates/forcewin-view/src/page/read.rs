//! Pasted text and dropped files, whose game has to be guessed.

use std::cmp::Reverse;

use forcewin::notation::{Entry, ReadError, Reader, Setting};
use forcewin::{Cell, Game};
use serde::Serialize;

use super::history::History;
use super::refusal::Refusal;
use super::view::View;
use crate::json::to_line;

#[derive(Serialize)]
struct Reading {
    #[serde(flatten)]
    view: View,
    /// Whether the text goes on after this position.
    more: bool,
    /// What was assumed to read it.
    warnings: Vec<Refusal>,
}

/// The first position of some text, and what follows it.
struct Attempt {
    entry: Entry,
    rest: Rest,
}

#[derive(PartialEq)]
enum Rest {
    Nothing,
    Position,
    Unreadable,
}

/// Reads the first position in `bytes`, for a page that shows the game `showing`.
pub fn read(bytes: &[u8], showing: Option<Game>) -> Result<String, Refusal> {
    let (mut attempts, mut errors) = (Vec::new(), Vec::new());
    for game in guesses(bytes, showing) {
        match attempt(bytes, game) {
            Some(Ok(attempt)) if is_stray_game(&attempt.entry, showing, game) => {}
            Some(Ok(attempt)) => attempts.push(attempt),
            Some(Err(error)) => errors.push(error),
            None => {}
        }
    }
    // The top of a diagram fits a game with fewer rows, but leaves the others over.
    let Some(Attempt { entry, rest }) =
        attempts.into_iter().min_by_key(|attempt| attempt.rest == Rest::Unreadable)
    else {
        return Err(most_helpful(errors).map_or_else(nothing, Refusal::from));
    };
    let Entry { start, moves, position, warnings, .. } = entry;
    let view = View::new(&History { start, ply: moves.len(), moves, position });
    let warnings = warnings.into_iter().map(Refusal::from).collect();
    Ok(to_line(&Reading { view, more: rest != Rest::Nothing, warnings }))
}

/// The games to try, the likeliest first. `None` leaves it to the text.
fn guesses(bytes: &[u8], showing: Option<Game>) -> Vec<Option<Game>> {
    // Where the command would ask whether it is Gomoku, the page takes it that it is.
    let error = Reader::new(bytes).next().and_then(Result::err);
    let gomoku = Setting::Game(Game::GOMOKU.name().map(String::from));
    if error.is_some_and(|error| settings(&error).any(|setting| *setting == gomoku)) {
        vec![showing, Some(Game::GOMOKU)]
    } else {
        vec![showing, None]
    }
}

fn attempt(bytes: &[u8], game: Option<Game>) -> Option<Result<Attempt, ReadError>> {
    let mut reader = Reader::new(bytes).likely(game);
    Some(reader.next()?.map(|entry| {
        let rest = match reader.next() {
            None => Rest::Nothing,
            Some(Ok(_)) => Rest::Position,
            Some(Err(_)) => Rest::Unreadable,
        };
        Attempt { entry, rest }
    }))
}

/// Whether moves that were read as Gomoku all lie on the board that is showing. They are then a
/// faulty game on that board, such as one that goes on after its end.
fn is_stray_game(entry: &Entry, showing: Option<Game>, tried: Option<Game>) -> bool {
    let (Some(showing), Some(tried)) = (showing, tried) else { return false };
    // Rows are numbered from the bottom.
    let is_on_show =
        |cell: &Cell| cell.column < showing.columns() && tried.rows() - cell.row <= showing.rows();
    showing != tried
        && !showing.has_gravity()
        && !entry.moves.is_empty()
        && entry.moves.iter().all(is_on_show)
}

/// An error that blames the text rather than the guess at its game, or else the latest in the text.
fn most_helpful(errors: Vec<ReadError>) -> Option<ReadError> {
    errors.into_iter().min_by_key(|error| {
        let blames_game =
            settings(error).any(|setting| matches!(setting, Setting::Game(_) | Setting::Rule(_)));
        (blames_game, Reverse((error.line(), error.column())))
    })
}

/// The settings that might mend an error.
fn settings(error: &ReadError) -> impl Iterator<Item = &Setting> {
    error.remedies().iter().flat_map(|remedy| remedy.settings())
}

fn nothing() -> Refusal {
    Refusal::bad_input("there is no position here")
        .help("give a board (o.../.ox./.xxx/xooo), moves (h8i9h9), columns (4453) or a record")
}
