//! Lines above a position that tell its game or its side to move.

use forcewin_solver::Player;

use crate::given::Stated;
use crate::text::{Line, folded};

/// Reads the heading that forcewin prints: `# Puzzle 1: 3,3,3 (tictactoe), x wins in 2 moves`.
pub(super) fn read(line: Line) -> Option<Stated> {
    let text = folded(if line.content().is_empty() { line.comment() } else { line.written() });
    let text = text.trim_start_matches(['#', ' ']);
    let puzzle = text.strip_prefix("puzzle ").and_then(|rest| rest.split_once(": "));
    let text = puzzle.map_or(text, |(_, rest)| rest);
    let (game, rest) = text.split_once(' ')?;
    let mut stated =
        Stated { game: Some(game.trim_end_matches(',').parse().ok()?), ..Stated::default() };
    let rest = rest.strip_prefix('(').map_or(Some(rest), |rest| Some(rest.split_once("),")?.1))?;
    for clause in rest.split(" #").next()?.split(',') {
        match Vec::from_iter(clause.split_whitespace())[..] {
            [side, "to", "move"] | [side, "wins", "in", _, "move" | "moves"] => {
                stated.turn = Some(side.parse().ok()?);
            }
            [side, "to", "move", "after", ref last @ ..] => {
                stated = Stated { turn: Some(side.parse().ok()?), ..stated }.after(last)?;
            }
            [_, "move" | "moves"] => {}
            _ => return None,
        }
    }
    Some(stated)
}

/// The side that a title such as `White to play and win` gives the move to.
pub(super) fn turn_in_title(line: Line) -> Option<Player> {
    let text: String = line.chars().collect();
    let words =
        Vec::from_iter(text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()));
    words.windows(3).find_map(|words| match *words {
        [name, "to", "move" | "play" | "win"] | [name, "s", "turn" | "move"] => side(name),
        _ => None,
    })
}

/// The side with this folded name.
pub(super) fn side(name: &str) -> Option<Player> {
    match name {
        "x" | "1" | "black" | "b" | "red" | "r" => Some(Player::X),
        "o" | "2" | "-1" | "white" | "w" | "yellow" | "y" => Some(Player::O),
        _ => None,
    }
}
