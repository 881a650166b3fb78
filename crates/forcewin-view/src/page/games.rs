//! What a file holds: how many positions, and its games for the explorer.

use forcewin::internal::Symmetry;
use forcewin::notation::Entry;
use forcewin::{Game, Outcome, Player, Position};
use forcewin_notation::reader::Kind;
use serde::Serialize;

use super::refusal::Refusal;
use super::source::Source;
use crate::json::to_line;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Contents {
    /// How many positions it has, good or bad. A library counts as one.
    count: usize,
    is_database: bool,
    /// How many of them could not be read, and why the first could not.
    unread: usize,
    problem: Option<Refusal>,
    shelves: Vec<Shelf>,
}

/// The games of one rule that start on the empty board. A cell is the letter whose code is [`FIRST_CELL`]
/// more than its index.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Shelf {
    game: String,
    #[serde(skip)]
    rules: Game,
    /// For each symmetry of the board, where each cell goes.
    symmetries: Vec<String>,
    count: usize,
    /// Each is a line: its result, as `x`, `o`, `=` or `?`, and then its moves up to the first pass.
    games: String,
}

const FIRST_CELL: u32 = 48;

pub fn games(bytes: &[u8], query: &str) -> Result<Vec<u8>, Refusal> {
    let (mut reader, mut contents) =
        (Source::new(bytes, query).fitting().reader(), Contents::default());
    while let Some(entry) = reader.next() {
        contents.count += 1;
        contents.is_database |= reader.kind() == Kind::Database;
        match (entry, reader.kind()) {
            (_, Kind::Library) => break,
            (Err(error), Kind::DamagedDatabase) => return Err(error.into()),
            (Err(error), _) => {
                contents.unread += 1;
                contents.problem.get_or_insert_with(|| error.into());
            }
            (Ok(entry), _) => contents.shelve(&entry),
        }
    }
    Ok(to_line(&contents).into())
}

impl Contents {
    fn shelve(&mut self, Entry { start, moves, position, result, .. }: &Entry) {
        let game = start.game();
        if moves.is_empty() || *start != Position::new(game) {
            return;
        }
        let result = match (result, position.winner()) {
            (Some(Outcome::Win), _) | (None, Some(Player::X)) => 'x',
            (Some(Outcome::Loss), _) | (None, Some(Player::O)) => 'o',
            _ if result.is_some() || position.is_over() => '=',
            _ => '?',
        };
        let cells = moves.iter().map_while(|mv| Some(letter(game.index(mv.cell()?))));
        let place =
            self.shelves.iter().position(|shelf| shelf.rules == game).unwrap_or_else(|| {
                self.shelves.push(Shelf::new(game));
                self.shelves.len() - 1
            });
        self.shelves[place].count += 1;
        self.shelves[place].games.extend([result].into_iter().chain(cells).chain(['\n']));
    }
}

impl Shelf {
    fn new(game: Game) -> Self {
        let images =
            |it: Symmetry| game.cells().map(|at| letter(game.index(it.cell(game, at)))).collect();
        let symmetries = Symmetry::all(game).map(images).collect();
        Self { game: game.to_string(), rules: game, symmetries, count: 0, games: String::new() }
    }
}

fn letter(index: usize) -> char {
    char::from_u32(FIRST_CELL + index as u32).expect("no board has so many cells")
}
