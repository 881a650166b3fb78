//! Positions given as the moves that lead to them: `h8i9h9`, or with gravity `4453`.

use std::ops::Range;

use forcewin_solver::{
    Cell, Game, GameError, Move, MoveError, Outcome, Player, Position, SetupError, WinRule,
};

use crate::board::with_turn_help;
use crate::game::{any_game, choices};
use crate::given::Given;
use crate::list::{self, Item};
use crate::text::{Line, count};
use crate::{ReadError, Remedy, Result, Setting};

pub(super) const PASS: &str = "is a pass, which only Renju has";
pub(super) const FLOATS: &str = "would float above an empty cell";

/// A position and the moves that led to it.
pub(super) struct Played {
    pub start: Position,
    pub moves: Vec<Move>,
    pub position: Position,
    /// The moves before a record's latest set-up, which is its start.
    pub earlier: usize,
    /// The result for x, as a record gives it.
    pub result: Option<Outcome>,
    turn: Option<Player>,
}

impl Played {
    /// Refuses the position on `line` if it was to be Renju and cannot be, or if it is a bare board
    /// whose last move may have been an overline.
    pub fn check_renju(&self, given: Given, line: usize) -> Result<()> {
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
            let help = "give the moves of the game or, to play on, pass %";
            let turn = Setting::Turn(Some(Player::O));
            return Err(ReadError::new(line, cause).with_remedy(help, [turn]));
        }
        Ok(())
    }

    pub fn new(start: Position) -> Self {
        let position = start.clone();
        Self { position, start, moves: Vec::new(), earlier: 0, result: None, turn: None }
    }

    pub fn ending_in(self, result: Option<Outcome>) -> Self {
        Self { result, ..self }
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
    pub fn with_turn(self, line: usize) -> Result<Self> {
        let Some(turn) = self.turn.filter(|&turn| turn != self.position.turn()) else {
            return Ok(self);
        };
        let refuse =
            |error: SetupError| with_turn_help(ReadError::new(line, error.to_string()), &error);
        self.position.with_turn(turn).map(Self::new).map_err(refuse)
    }

    /// The same game after `ply` moves. The error is for a game that starts on `line`.
    pub fn stop_at(self, ply: usize, line: usize) -> Result<Self> {
        let length = self.earlier + self.moves.len();
        let moves = self.moves.get(..ply.saturating_sub(self.earlier)).ok_or_else(|| {
            let cause = format!("there is no move {ply}: this game has {}", count(length, "move"));
            let help = match length {
                0 => "leave out %, which is for records and lists of moves".into(),
                _ => format!("pass % with a number from 0 to {length}"),
            };
            ReadError::new(line, cause).with_remedy(&help, [Setting::Ply(None)])
        })?;
        let mut played = Self::new(self.start).for_turn(self.turn);
        for &mv in moves {
            played.play(mv).expect("these moves have been played before");
        }
        Ok(played)
    }
}

/// Plays a list of cells or of columns. A number after the only blank between columns is a score.
pub(super) fn play(line: Line, given: Given) -> Result<Played> {
    play_list(line, given, true)
}

/// Plays a list in which every number is a move.
pub(super) fn play_unscored(line: Line, given: Given) -> Result<Played> {
    play_list(line, given, false)
}

fn play_list(line: Line, given: Given, may_have_score: bool) -> Result<Played> {
    // A list of this length has gone past the end of any game, so the rest need not be read.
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
pub(super) fn empty(line: Line, given: Given) -> Result<Played> {
    let Some(game) = given.game() else {
        let words = "pass % with a name or COLUMNS,ROWS,K, such as %";
        let help = Remedy::new(words, [Setting::Game(None), Setting::game(Game::POJ1568)]);
        return Err(line.fault("an empty board fits several games", help));
    };
    Ok(Played::new(Position::new(game)).for_turn(given.stated.turn))
}

/// Plays moves such as `h8i9h9`, whose rows count from 1 at the bottom.
fn play_cells(line: Line, items: &[Item], game: Game) -> Result<Played> {
    let mut played = Played::new(Position::new(game));
    for Item { span, letter, number, is_pass, .. } in items {
        let cell = game.rows().checked_sub(*number).zip(*letter);
        let cell = cell.map(|(row, letter)| Cell::new(row, letter - 1));
        let stone = cell.filter(|&cell| game.contains(cell)).map(Move::Stone);
        let mv = if *is_pass { Some(Move::Pass) } else { stone };
        let Err(error) = mv.ok_or(MoveError::OffBoard).and_then(|mv| played.play(mv)) else {
            continue;
        };
        let (predicate, help) = match error {
            MoveError::Occupied => ("is played twice", "each move goes on an empty cell".into()),
            MoveError::Floating => {
                (FLOATS, "with gravity, give the columns by number, such as 4453".into())
            }
            MoveError::OffBoard if *is_pass => {
                (PASS, Remedy::new("give the board and %", [Setting::Turn(None)]))
            }
            MoveError::OffBoard => {
                let corner = game.coordinates(Cell::new(0, game.columns() - 1));
                ("is off the board", format!("the cells of {game} are a1 to {corner}").into())
            }
            _ => return Err(after_the_end(line, span.clone(), &played)),
        };
        return Err(line.reject(span.clone(), predicate, help));
    }
    Ok(played)
}

/// The error for moves without a game. They never identify one, as moves that fit any named game
/// also fit all three games of 15x15.
fn ask_for_game(line: Line, items: &[Item]) -> ReadError {
    let columns = items.iter().filter_map(|item| item.letter).fold(0, usize::max);
    let rows = items.iter().map(|item| item.number).fold(0, usize::max);
    let fits = |game: Game| !game.has_gravity() && columns <= game.columns() && rows <= game.rows();
    let Some(choices) = choices(fits) else {
        let help = Remedy::new("pass %, such as %", [any_game(), Setting::game("20,20,5")]);
        return line.fault("these moves fit no named game", help);
    };
    line.fault("these moves fit several games", choices.and(", or % for another", any_game()))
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
    line.reject(
        span,
        &format!("comes after the end of the game: {ending}"),
        format!("stop after {}", count(played.moves.len(), "move")),
    )
}

/// Plays columns such as `4453` or `4,11,5`.
fn play_columns(line: Line, items: &[Item], game: Game) -> Result<Played> {
    if !game.has_gravity() {
        let cause = format!("column numbers are moves only with gravity, and {game} has none");
        let help = match play_columns(line, items, game.with_gravity()) {
            Ok(_) => Remedy::new("to drop stones, pass %", [Setting::game(game.with_gravity())]),
            Err(_) => Remedy::new("for a game with gravity, pass %", [Setting::Game(None)]),
        };
        return Err(line.fault(cause, "name the cells, such as a1b2").with_help(help));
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
fn drop_score(line: Line, game: Game, items: &mut Vec<Item>) -> Result<()> {
    let Some((last, moves)) = items.split_last() else { return Ok(()) };
    if !last.after_blank || moves.iter().any(|item| item.after_blank) {
        return Ok(());
    }
    // `5 002` is a row with its label.
    let is_padded = last.span.len() > 2 && line.text[last.span.clone()].starts_with('0');
    if last.size > game.area().div_ceil(2) || is_padded {
        let help = "a number after a blank is the position's score; set moves apart with commas";
        return Err(line.reject(last.span.clone(), "is too large for a score", help));
    }
    items.pop();
    Ok(())
}

fn drop_stone(line: Line, span: Range<usize>, played: &mut Played, column: usize) -> Result<()> {
    let game = played.position.game();
    if !(1..=game.columns()).contains(&column) {
        let commas = if game.columns() > 9 { ", with commas between them" } else { "" };
        let help = format!("the columns of {game} are 1 to {}{commas}", game.columns());
        let error = line.reject(span, "is not a column of the board", help);
        return Err(error.with_remedy("for another board, pass %", [Setting::Game(None)]));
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
