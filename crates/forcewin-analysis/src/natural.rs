//! The moves that look natural to a person, without any search. Their order proves nothing.

use forcewin::internal::by_promise;
use forcewin::{Cell, Move, Player, Position};

use crate::lines::winning_moves;

/// The legal moves by their promise for the lines of these `sides`, and then from the centre outwards.
pub(crate) fn moves_for(position: &Position, sides: &[Player]) -> Vec<Move> {
    let distance = |cell| position.game().distance_from_centre(cell);
    let mut moves = Vec::from_iter(position.legal_moves());
    moves.sort_by_key(|mv| mv.cell().map_or(usize::MAX, distance));
    by_promise(position, sides, moves)
}

/// The legal moves by their promise for both sides. The mover's lines count double, since he is a
/// move ahead on them.
pub(crate) fn all_moves(position: &Position) -> Vec<Move> {
    let mover = position.turn();
    moves_for(position, &[mover, mover, mover.opponent()])
}

/// The same with any win at once first, and without the moves that allow one, unless all do.
pub(crate) fn sensible_moves(position: &Position) -> Vec<Move> {
    let (mover, mut moves) = (position.turn(), all_moves(position));
    let threats = winning_moves(position, mover.opponent());
    let loses_at_once =
        |mv| position.play(mv).is_ok_and(|next| threats.iter().any(|&mv| next.play(mv).is_ok()));
    if !threats.is_empty() && !moves.iter().all(|&mv| loses_at_once(mv)) {
        moves.retain(|&mv| !loses_at_once(mv));
    }
    moves.sort_by_cached_key(|&mv| !position.would_win(mover, mv));
    moves
}

/// All legal moves, with the sensible ones first.
pub(crate) fn sensible_first(position: &Position) -> Vec<Move> {
    let mut moves = sensible_moves(position);
    let others = Vec::from_iter(position.legal_moves().filter(|mv| !moves.contains(mv)));
    moves.extend(others);
    moves
}

/// The stone that looks best at a glance, for a side that may not pass. It is a foul if all are.
pub fn stone(position: &Position, barred: &[Move]) -> Option<Cell> {
    let empty = position.game().cells().filter(|&cell| position.play(cell).is_ok());
    let mut stones = sensible_first(position).into_iter().filter_map(Move::cell).chain(empty);
    stones.find(|&cell| !barred.contains(&cell.into()))
}
