//! The parts of sentences that explanations share.

use forcewin::internal::Facts;
use forcewin::{Game, Move, Player};
use forcewin_analysis::explain::Group;
use forcewin_analysis::lines::with_players;
use itertools::{Itertools, Position as Place};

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
    let step = |(player, mv)| format!("{player}{GLUE}{}", game.move_name(mv));
    with_players(first, moves).map(step).join(", ")
}

/// `If o plays a1 or b2`, or `If o plays anything else` for the last and largest of the groups.
pub fn condition(game: Game, player: Player, group: &Group, place: Place) -> String {
    let has_no_images = group.mirrored.is_empty();
    if place.is_exactly_one() && has_no_images && group.moves.len() > 1 {
        format!("Whatever {player} plays")
    } else if place.is_last && has_no_images && group.moves.len() > 2 {
        format!("If {player} plays anything else")
    } else if group.moves == [Move::Pass] {
        format!("If {player} passes")
    } else {
        format!("If {player} plays {}", list(game, &group.moves, "or"))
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
