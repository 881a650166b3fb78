//! The parts of sentences that explanations share.

use forcewin::{Cell, Game, Player};
use forcewin_analysis::explain::Group;

use crate::picture::GLUE;
use crate::words::move_name;

/// A longer list gives its first few moves and a count.
const LONGEST_LIST: usize = 8;

/// `a1`, `a1 or b2`, `a1, b2 or c3`; with gravity `column 1, 2 or 3`.
pub fn list(game: Game, cells: &[Cell], conjunction: &str) -> String {
    let mut cells = cells.to_vec();
    cells.sort_by_key(|cell| (cell.column, std::cmp::Reverse(cell.row)));
    let mut names: Vec<String> = cells.iter().map(|&cell| game.move_name(cell)).collect();
    if names.len() > LONGEST_LIST + 1 {
        let rest = names.split_off(LONGEST_LIST).len();
        names.push(format!("{rest} more"));
    }
    let last = names.pop().unwrap_or_default();
    let noun = if game.has_gravity() { "column " } else { "" };
    match names.is_empty() {
        true => format!("{noun}{last}"),
        false => format!("{noun}{} {conjunction} {last}", names.join(", ")),
    }
}

/// `x b4, o c4, x d4`
pub fn line(game: Game, first: Player, cells: &[Cell]) -> String {
    let players = [first, first.opponent()].into_iter().cycle();
    let step = |(player, &cell)| format!("{player}{GLUE}{}", game.move_name(cell));
    players.zip(cells).map(step).collect::<Vec<_>>().join(", ")
}

/// `If o plays a1 or b2`, or `If o plays anything else` for the last and largest of the groups.
pub fn condition(game: Game, player: Player, group: &Group, place: Place) -> String {
    let moves = match place {
        Place::Only if group.mirrored.is_empty() && group.moves.len() > 1 => {
            return format!("Whatever {player} plays");
        }
        Place::Last if group.mirrored.is_empty() && group.moves.len() > 2 => "anything else".into(),
        _ => list(game, &group.moves, "or"),
    };
    if group.moves == [Cell::PASS] {
        format!("If {player} passes")
    } else {
        format!("If {player} plays {moves}")
    }
}

/// A group's place among those of its position.
#[derive(Clone, Copy)]
pub enum Place {
    Only,
    Last,
    Earlier,
}

impl Place {
    pub fn of(index: usize, count: usize) -> Self {
        match count - index {
            1 if index == 0 => Self::Only,
            1 => Self::Last,
            _ => Self::Earlier,
        }
    }
}

/// What is to be said of a group's mirror images, if it has any.
pub fn mirrored(game: Game, group: &Group) -> Option<String> {
    let cells: Vec<Cell> = group.mirrored.iter().map(|[cell, _]| *cell).collect();
    (!cells.is_empty())
        .then(|| format!("The same goes, mirrored, for {}.", list(game, &cells, "and")))
}

/// Which move of a group its board shows, if there is a choice.
pub fn shown(game: Game, group: &Group) -> Option<String> {
    (group.moves.len() > 1).then(|| format!("The board shows {}.", move_name(game, group.moves[0])))
}
