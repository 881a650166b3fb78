//! The stones of a position in the order of a game.

use forcewin::{Move, Player, Position};

/// Moves that lead from the empty board to `position`, the nearer to the centre the earlier. There
/// are none if the stones do not alternate, and may be none if most orders end the game too soon.
pub fn as_a_game(position: &Position) -> Option<Vec<Move>> {
    let (game, mut now, mut moves) = (position.game(), position.clone(), Vec::new());
    let mut stones = Vec::from_iter(position.stones());
    stones.sort_by_key(|&(cell, _)| game.distance_from_centre(cell));
    while !stones.is_empty() {
        let last = now.turn().opponent();
        let mut places = (0..stones.len()).rev().filter(|&place| stones[place].1 == last);
        let (place, before) = places.find_map(|place| {
            let others = stones.iter().copied().filter(|&stone| stone != stones[place]);
            let before = Position::from_stones(game, others, Some(last)).ok()?;
            before.after(&[stones[place].0.into()]).is_ok().then_some((place, before))
        })?;
        moves.push(stones.remove(place).0.into());
        now = before;
    }
    moves.reverse();
    (now.turn() == Player::X).then_some(moves)
}

#[cfg(test)]
mod tests {
    use forcewin::{Game, notation};

    use super::*;

    #[test]
    fn no_move_of_the_game_is_a_foul_and_stones_that_do_not_alternate_have_no_game() {
        let read = |moves, turn| notation::parse(moves, Some(Game::RENJU), turn).unwrap();
        // Played last, c3 would be a double three.
        let position = read("c3o1d3o3e3o5c4o7c5o9", None);
        let moves = as_a_game(&position).unwrap();
        assert_eq!(Position::new(Game::RENJU).after(&moves), Ok(position));
        assert_eq!(as_a_game(&read("h8i9", Some(Player::O))), None);
        assert_eq!(as_a_game(&read("h8 pass h9", None)), None);
    }
}
