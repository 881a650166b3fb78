//! The lines with which a side can still win, and how a move looks to a person because of them.

use super::{Cell, Line, Move, Player, Position};

/// The empty cells of each line that `player` could still win with.
pub fn live_lines(position: &Position, player: Player) -> Vec<Vec<Cell>> {
    let live = Line::all(position.game()).filter(|line| line.is_live(position, player));
    live.map(|line| line.cells().filter(|&cell| position.stone(cell).is_none()).collect()).collect()
}

/// Puts those `moves` first that lie on the fullest live lines of these sides. Those of equal
/// promise keep their order.
///
/// This is a guess at their worth, and proves nothing.
pub fn by_promise(position: &Position, sides: &[Player], mut moves: Vec<Move>) -> Vec<Move> {
    let game = position.game();
    // A pass has the last weight, which stays at nothing.
    let mut weights = vec![0.0; game.area() + 1];
    for gaps in sides.iter().flat_map(|&side| live_lines(position, side)) {
        gaps.iter().for_each(|&cell| weights[game.index(cell)] += 0.25_f64.powi(gaps.len() as i32));
    }
    moves.sort_by(|&a, &b| weights[game.index(b)].total_cmp(&weights[game.index(a)]));
    moves
}

/// The weight of the mover's live lines after half a move, as a multiple of his opponent's.
///
/// This too is a guess: above 1, he is likelier to win than to lose.
pub(crate) fn advantage(position: &Position) -> f64 {
    let [ours, theirs] = [position.turn(), position.turn().opponent()].map(|side| {
        let lines = live_lines(position, side);
        let mut by_cell = vec![0.0; position.game().area()];
        let weight = |gaps: &Vec<Cell>| 0.5_f64.powi(gaps.len() as i32);
        for gaps in &lines {
            gaps.iter().for_each(|&cell| by_cell[position.game().index(cell)] += weight(gaps));
        }
        (lines.iter().map(weight).sum::<f64>(), by_cell.into_iter().fold(0.0, f64::max))
    });
    (ours.0 + ours.1 / 2.0) / (theirs.0 - theirs.1 / 2.0)
}

/// The legal moves as a person on the defensive would try them: a block of a win at once, and then
/// those that are most in the opponent's way.
pub(crate) fn natural_defences(position: &Position) -> Vec<Move> {
    let opponent = position.turn().opponent();
    let mut moves = by_promise(position, &[opponent], position.legal_moves().collect());
    moves.sort_by_cached_key(|&mv| !position.would_win(opponent, mv));
    moves
}
