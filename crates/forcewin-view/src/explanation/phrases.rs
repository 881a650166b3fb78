//! The parts of sentences that explanations share.

use forcewin::internal::Facts;
use forcewin::{Game, Move, Player};
use forcewin_analysis::explain::Group;

use crate::picture::GLUE;
use crate::words::move_name;

/// A longer list gives its first few moves and a count.
const LONGEST_LIST: usize = 8;

/// `a1`, `a1 or b2`, `a1, b2 or c3`; with gravity `column 1, 2 or 3`.
pub fn list(game: Game, moves: &[Move], conjunction: &str) -> String {
    let mut moves = moves.to_vec();
    moves.sort_by_key(|&mv| {
        (mv == Move::Pass, mv.cell().map(|cell| (cell.column, std::cmp::Reverse(cell.row))))
    });
    let mut names: Vec<String> = moves.iter().map(|&mv| game.move_name(mv)).collect();
    if names.len() > LONGEST_LIST + 1 {
        let rest = names.split_off(LONGEST_LIST).len();
        names.push(format!("{rest} more"));
    }
    let last = names.pop().unwrap_or_default();
    let noun = if Facts::of(game).stones_fall { "column " } else { "" };
    match names.is_empty() {
        true => format!("{noun}{last}"),
        false => format!("{noun}{} {conjunction} {last}", names.join(", ")),
    }
}

/// `x b4, o c4, x d4`
pub fn line(game: Game, first: Player, moves: &[Move]) -> String {
    let players = [first, first.opponent()].into_iter().cycle();
    let step = |(player, &mv)| format!("{player}{GLUE}{}", game.move_name(mv));
    players.zip(moves).map(step).collect::<Vec<_>>().join(", ")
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
    if group.moves == [Move::Pass] {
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
    let moves: Vec<Move> = group.mirrored.iter().map(|[mv, _]| *mv).collect();
    (!moves.is_empty())
        .then(|| format!("The same goes, mirrored, for {}.", list(game, &moves, "and")))
}

/// Which move of a group its board shows, if there is a choice.
pub fn shown(game: Game, group: &Group) -> Option<String> {
    (group.moves.len() > 1).then(|| format!("The board shows {}.", move_name(game, group.moves[0])))
}
