//! Pasted text and dropped files, whose game has to be guessed.

use std::cmp::Reverse;

use forcewin::notation::{Entry, ReadError, Reader, Setting};
use forcewin::{Cell, Game};
use serde::Serialize;

use super::history::History;
use super::refusal::{Refusal, settings};
use super::view::View;
use crate::json::to_line;

#[derive(Serialize)]
struct Reading {
    #[serde(flatten)]
    view: View,
    /// How many positions the text has, good or bad, unless one was asked for by its number.
    count: Option<usize>,
    /// What was assumed to read it.
    warnings: Vec<Refusal>,
}

/// The first position of some text, if it is read as a game.
struct Attempt {
    game: Option<Game>,
    entry: Entry,
    is_next_unreadable: bool,
}

/// Reads a position in `bytes`. The `query` has the `game` that the page showed when it got them, and
/// perhaps the `number` of a position, from 1.
pub fn read(bytes: &[u8], query: &str) -> Result<String, Refusal> {
    let field = |name| form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name);
    let showing = field("game").and_then(|(_, game)| game.parse().ok());
    let number: Option<usize> = field("number").and_then(|(_, number)| number.parse().ok());
    let Attempt { game, entry: first, .. } = best_attempt(bytes, showing)?;
    let mut reader = Reader::new(bytes).likely(game);
    let (Entry { start, moves, warnings, .. }, count) = match number {
        Some(number) => (reader.nth(number.saturating_sub(1)).ok_or_else(nothing)??, None),
        None => (first, Some(reader.count())),
    };
    let warnings = warnings.into_iter().map(Refusal::warning).collect();
    Ok(to_line(&Reading { view: View::new(&History::new(start, moves)), count, warnings }))
}

fn best_attempt(bytes: &[u8], showing: Option<Game>) -> Result<Attempt, Refusal> {
    let (mut attempts, mut errors) = (Vec::new(), Vec::new());
    for game in guesses(bytes, showing) {
        let mut reader = Reader::new(bytes).likely(game);
        match reader.next() {
            Some(Ok(entry)) if is_stray_game(&entry, showing, game) => {}
            Some(Ok(entry)) => {
                let is_next_unreadable = reader.next().is_some_and(|next| next.is_err());
                attempts.push(Attempt { game, entry, is_next_unreadable });
            }
            Some(Err(error)) => errors.push(error),
            None => {}
        }
    }
    // The top of a diagram fits a game with fewer rows, but leaves the others over.
    let best = attempts.into_iter().min_by_key(|attempt| attempt.is_next_unreadable);
    best.ok_or_else(|| most_helpful(errors).map_or_else(nothing, Refusal::from))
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

fn nothing() -> Refusal {
    Refusal::bad_input("there is no position here")
        .help("give a board (o.../.ox./.xxx/xooo), moves (h8i9h9), columns (4453) or a record")
}
