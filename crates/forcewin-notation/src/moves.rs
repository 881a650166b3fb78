//! Positions given as the moves that lead to them: `h8i9h9`, or with gravity `4453`.

use std::ops::Range;

use super::ReadError;
use super::board::with_turn_help;
use super::game::{any_game, choices};
use super::given::Given;
use super::list::{self, Item};
use super::remedy::{Remedy, Setting};
use super::text::{Line, count};
use forcewin_solver::WinRule;
use forcewin_solver::{Cell, Game, GameError, Move, MoveError, Player, Position};

pub(super) const PASS: &str = "is a pass, which only Renju has";

/// A position and the moves that led to it.
pub(super) struct Played {
    pub start: Position,
    pub moves: Vec<Move>,
    pub position: Position,
    /// The moves before a record's latest set-up, which is its start.
    pub earlier: usize,
    turn: Option<Player>,
}

impl Played {
    /// Refuses the position on `line` if it was to be Renju and cannot be, or if it is a bare board
    /// whose last move may have been an overline.
    pub fn check_renju(&self, given: Given, line: usize) -> Result<(), ReadError> {
        let (position, game) = (&self.position, self.position.game());
        if given.rule == Some(WinRule::Renju) && !game.is_renju() {
            return Err(ReadError::new(line, format!("{game} cannot be played as Renju"))
                .with_help(GameError::Renju.to_string()));
        }
        let is_bare = self.moves.is_empty() && given.stated.turn.is_none();
        if !game.is_renju() || !is_bare || position.turn() == Player::X || position.is_over() {
            return Ok(());
        }
        let black = position.stones().filter(|&(_, side)| side == Player::X);
        let freestyle = game.with_rule(WinRule::Freestyle).unwrap_or(game);
        let alone = Position::from_stones(freestyle, black, Some(Player::O));
        if alone.is_ok_and(|alone| alone.winner().is_some()) {
            let cause = "x has an overline, so the game might have ended with that foul";
            return Err(ReadError::new(line, cause).with_help(Remedy::new(
                "give the moves of the game or, to play on, pass %",
                [Setting::Turn(Some(Player::O))],
            )));
        }
        Ok(())
    }

    pub fn new(start: Position) -> Self {
        Self { position: start.clone(), start, moves: Vec::new(), earlier: 0, turn: None }
    }

    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.position = self.position.play(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    /// Notes the side that is to be handed the move, wherever the game is stopped.
    pub fn for_turn(self, turn: Option<Player>) -> Self {
        Self { turn, ..self }
    }

    /// Hands the move to that side. The error is for a game that starts on `line`.
    pub fn with_turn(self, line: usize) -> Result<Self, ReadError> {
        let Some(turn) = self.turn.filter(|&turn| turn != self.position.turn()) else {
            return Ok(self);
        };
        let position = self.position.with_turn(turn);
        position
            .map(Self::new)
            .map_err(|error| with_turn_help(ReadError::new(line, error.to_string()), &error))
    }

    /// The same game after `ply` moves. The error is for a game that starts on `line`.
    pub fn stop_at(self, ply: usize, line: usize) -> Result<Self, ReadError> {
        let length = self.earlier + self.moves.len();
        let moves = self.moves.get(..ply.saturating_sub(self.earlier)).ok_or_else(|| {
            let has = count(length, "move");
            ReadError::new(line, format!("there is no move {ply}: this game has {has}")).with_help(
                match length {
                    0 => Remedy::new(
                        "leave out %, which is for records and lists of moves",
                        [Setting::Ply(None)],
                    ),
                    _ => Remedy::new(
                        format!("pass % with a number from 0 to {length}"),
                        [Setting::Ply(None)],
                    ),
                },
            )
        })?;
        let mut played = Self::new(self.start).for_turn(self.turn);
        for &mv in moves {
            played.play(mv).expect("these moves have been played before");
        }
        Ok(played)
    }
}

/// Plays a list of cells or of columns. A number after the only blank between columns is a score.
pub(super) fn play(line: Line, given: Given) -> Result<Played, ReadError> {
    play_list(line, given, true)
}

/// Plays a list in which every number is a move.
pub(super) fn play_unscored(line: Line, given: Given) -> Result<Played, ReadError> {
    play_list(line, given, false)
}

fn play_list(line: Line, given: Given, may_have_score: bool) -> Result<Played, ReadError> {
    // So many items already hold a move after the end, whatever follows them.
    let mut items = list::items(line).take(2 * Game::MAX_CELLS).collect::<Result<Vec<_>, _>>()?;
    list::check_is_one_game(line, &items)?;
    // Only one named game can be Renju.
    let game = given.game().or((given.rule == Some(WinRule::Renju)).then_some(Game::RENJU));
    let played = match (items.first().map(|first| first.letter), game) {
        (None, _) => empty(line, given),
        (Some(Some(_)), None) => Err(ask_for_game(line, &items)),
        (Some(Some(_)), Some(game)) => play_cells(line, &items, game),
        (Some(None), _) => {
            let game = given.game_of_columns();
            if may_have_score {
                drop_score(line, game, &mut items)?;
            }
            play_columns(line, &items, game)
        }
    };
    Ok(played?.for_turn(given.stated.turn))
}

/// The empty board.
pub(super) fn empty(line: Line, given: Given) -> Result<Played, ReadError> {
    given
        .game()
        .map(|game| Played::new(Position::new(game)).for_turn(given.stated.turn))
        .ok_or_else(|| {
            line.error(line.content(), "an empty board fits several games").with_help(Remedy::new(
                "pass % with a name or COLUMNS,ROWS,K, such as %",
                [Setting::Game(None), Setting::game(Game::POJ1568)],
            ))
        })
}

/// Plays moves such as `h8i9h9`, whose rows count from 1 at the bottom.
fn play_cells(line: Line, items: &[Item], game: Game) -> Result<Played, ReadError> {
    let mut played = Played::new(Position::new(game));
    for Item { span, letter, number, is_pass, .. } in items {
        let cell = game.rows().checked_sub(*number).zip(*letter);
        let cell = cell
            .map(|(row, letter)| Cell::new(row, letter - 1))
            .filter(|&cell| game.contains(cell));
        let mv = if *is_pass { Some(Move::Pass) } else { cell.map(Move::Stone) };
        let span = span.clone();
        mv.ok_or(MoveError::OffBoard).and_then(|mv| played.play(mv)).map_err(
            |error| match error {
                MoveError::Occupied => line
                    .reject(span, "is played twice")
                    .with_help("each move goes on an empty cell"),
                MoveError::Floating => line
                    .reject(span, "would float above an empty cell")
                    .with_help("with gravity, give the columns by number, such as 4453"),
                MoveError::OffBoard if *is_pass => line
                    .reject(span, PASS)
                    .with_help(Remedy::new("give the board and %", [Setting::Turn(None)])),
                MoveError::OffBoard => {
                    let corner = game.coordinates(Cell::new(0, game.columns() - 1));
                    line.reject(span, "is off the board")
                        .with_help(format!("the cells of {game} are a1 to {corner}"))
                }
                _ => after_the_end(line, span, &played),
            },
        )?;
    }
    Ok(played)
}

/// Moves never tell the game: those that fit any named game fit all three of 15x15.
fn ask_for_game(line: Line, items: &[Item]) -> ReadError {
    let columns = items.iter().filter_map(|item| item.letter).fold(0, usize::max);
    let rows = items.iter().map(|item| item.number).fold(0, usize::max);
    match choices(|game| !game.has_gravity() && columns <= game.columns() && rows <= game.rows()) {
        Some(choices) => line
            .error(line.content(), "these moves fit several games")
            .with_help(choices.and(", or % for another", any_game())),
        None => line
            .error(line.content(), "these moves fit no named game")
            .with_help(Remedy::new("pass %, such as %", [any_game(), Setting::game("20,20,5")])),
    }
}

/// How a finished game has ended.
pub(super) fn ending(position: &Position) -> String {
    match (position.final_foul(), position.winner()) {
        (Some((cell, foul)), _) => {
            format!("x has lost by the {foul} on {}", position.game().coordinates(cell))
        }
        (_, Some(side)) => format!("{side} has won"),
        _ if position.empty_count() == 0 => "the board is full".into(),
        _ => "both sides have passed".into(),
    }
}

fn after_the_end(line: Line, span: Range<usize>, played: &Played) -> ReadError {
    let ending = ending(&played.position);
    line.reject(span, &format!("comes after the end of the game: {ending}"))
        .with_help(format!("stop after {}", count(played.moves.len(), "move")))
}

/// Plays columns such as `4453` or `4,11,5`.
fn play_columns(line: Line, items: &[Item], game: Game) -> Result<Played, ReadError> {
    if !game.has_gravity() {
        let cause = format!("column numbers are moves only with gravity, and {game} has none");
        let error = line.error(line.content(), cause).with_help("name the cells, such as a1b2");
        return Err(match play_columns(line, items, game.with_gravity()) {
            Ok(_) => error.with_help(Remedy::new(
                "to drop stones, pass %",
                [Setting::game(game.with_gravity())],
            )),
            Err(_) => error
                .with_help(Remedy::new("for a game with gravity, pass %", [Setting::Game(None)])),
        });
    }
    let mut played = Played::new(Position::new(game));
    match items {
        [digits] if game.columns() <= 9 && !list::is_numbered(line) => {
            for digit in line.symbols(digits.span.clone()) {
                let column = digit.char.to_digit(10).unwrap_or(0) as usize;
                drop_stone(line, digit.span, &mut played, column)?;
            }
        }
        _ => {
            for item in items {
                drop_stone(line, item.span.clone(), &mut played, item.number)?;
            }
        }
    }
    Ok(played)
}

/// Removes the score from `32164625 11`: the number after the only blank between numbers.
fn drop_score(line: Line, game: Game, items: &mut Vec<Item>) -> Result<(), ReadError> {
    let Some((last, moves)) = items.split_last() else { return Ok(()) };
    if !last.after_blank || moves.iter().any(|item| item.after_blank) {
        return Ok(());
    }
    // `5 002` is a row with its label.
    let is_padded = last.span.len() > 2 && line.text[last.span.clone()].starts_with('0');
    if last.size > game.area().div_ceil(2) || is_padded {
        let help = "a number after a blank is the position's score; set moves apart with commas";
        return Err(line.reject(last.span.clone(), "is too large for a score").with_help(help));
    }
    items.pop();
    Ok(())
}

fn drop_stone(
    line: Line,
    span: Range<usize>,
    played: &mut Played,
    column: usize,
) -> Result<(), ReadError> {
    let game = played.position.game();
    if !(1..=game.columns()).contains(&column) {
        let commas = if game.columns() > 9 { ", with commas between them" } else { "" };
        let help = format!("the columns of {game} are 1 to {}{commas}", game.columns());
        return Err(line
            .reject(span, "is not a column of the board")
            .with_help(help)
            .with_help(Remedy::new("for another board, pass %", [Setting::Game(None)])));
    }
    if played.position.is_over() {
        return Err(after_the_end(line, span, played));
    }
    let cell = played.position.move_in_column(column - 1).ok();
    cell.and_then(|cell| played.play(cell.into()).ok()).ok_or_else(|| {
        let help = format!("a column of {game} holds {}", count(game.rows(), "stone"));
        line.error(span, format!("column {column} is full")).with_help(help)
    })
}
