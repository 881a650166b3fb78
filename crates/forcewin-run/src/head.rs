//! The lines that name a position at the start of a proof, an outline and a journal.

use forcewin::{Game, Player, Position};

pub fn write(position: &Position) -> String {
    format!("game {}\nboard {position}\nturn {}\n", position.game(), position.turn_in_words())
}

/// The position that three such lines name, or else the place of the line that is wrong.
pub fn read([game, board, turn]: [&str; 3]) -> Result<Position, usize> {
    let game: Game = field(game, "game").and_then(|name| name.parse().ok()).ok_or(0_usize)?;
    let (turn, last) = turn.split_once(" after ").unwrap_or((turn, ""));
    let turn: Player = field(turn, "turn").and_then(|name| name.parse().ok()).ok_or(2_usize)?;
    let position = field(board, "board").and_then(|board| {
        let stone = |(mv, mark): (_, char)| Some((mv, mark.to_string().parse().ok()?));
        let stones = game.cells().zip(board.chars().filter(|&mark| mark != '/')).filter_map(stone);
        Position::from_stones(game, stones, Some(turn)).ok().filter(|it| it.to_string() == board)
    });
    let position = position.ok_or(1_usize)?;
    if last.is_empty() {
        return Ok(position);
    }
    let last = last.split_ascii_whitespace().map(|name| game.move_at(name));
    last.collect::<Option<Vec<_>>>().and_then(|last| position.closed_by(&last)).ok_or(2)
}

/// The value of a line with this name.
pub fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let mut words = line.split_ascii_whitespace();
    let (first, value) = (words.next()?, words.next()?);
    (first == name && words.next().is_none()).then_some(value)
}
