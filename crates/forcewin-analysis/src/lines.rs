//! Small facts about positions and lines of play, which need no search.

use forcewin::{Cell, Foul, Move, Outcome, Player, Position};

/// The cells of the legal moves.
pub fn stone_moves(position: &Position) -> impl Iterator<Item = Cell> {
    position.legal_moves().filter_map(Move::cell)
}

/// The cells on which `player` would win at once, were it his turn.
pub fn wins_at_once(position: &Position, player: Player) -> Vec<Move> {
    let mut wins = winning_moves(position, player);
    wins.retain(|&mv| position.play(mv).is_ok());
    wins
}

/// The cells on which `player` would complete a line, whether or not a stone can rest there yet.
pub fn winning_moves(position: &Position, player: Player) -> Vec<Move> {
    let cells = position.game().cells();
    cells.filter(|&cell| position.would_win(player, cell)).map(Move::Stone).collect()
}

/// The foul that the side to move would commit with `mv`. Only Black can commit one.
pub fn foul_by(position: &Position, mv: Move) -> Option<Foul> {
    position.foul(mv.cell().filter(|_| position.turn() == Player::X)?)
}

/// Each move of a line of play, with the side that makes it.
pub fn with_players(first: Player, line: &[Move]) -> impl Iterator<Item = (Player, Move)> {
    [first, first.opponent()].into_iter().cycle().zip(line.iter().copied())
}

/// The `outcome` of a position as `side` sees it. A foul leaves the turn with the side that moved.
pub(crate) fn seen_by(side: Player, position: &Position, outcome: Outcome) -> Outcome {
    if position.turn() == side { outcome } else { outcome.opposite() }
}

/// The same stones with the other side to move, in a game that nobody has won.
pub(crate) fn passed(position: &Position) -> Position {
    position.with_turn(position.turn().opponent()).expect("nobody has won")
}
