//! Random positions that play can reach.
//!
//! ```
//! use forcewin::Game;
//! use forcewin_analysis::sample::sample;
//!
//! let positions = sample(Game::CONNECT4, 100, 10..=20, 1);
//! assert_eq!(positions.len(), 100);
//! assert_eq!(sample(Game::TICTACTOE, 100, 0..=1, 1).len(), 10);
//! ```

#[doc(hidden)]
pub mod played;

use std::collections::HashSet;
use std::iter;
use std::ops::RangeInclusive;

use forcewin::{Cell, Game, Position};

use crate::lines::stone_moves;
use crate::random::Random;

/// After so many games in a row that give nothing new, a layer is listed if it is small enough.
const SCARCE: usize = 64;

/// After so many such games, a layer that is too large to list is given up.
const BARREN: usize = 4096;

/// Up to `count` different positions of `game` that are not over, and have so many `stones`.
///
/// Each number of stones is as likely as any other, for as long as it has positions left. A position
/// comes from random play in which neither side takes a win. There are fewer than `count` only if no
/// more were found. The same arguments give the same positions on every machine.
pub fn sample(game: Game, count: usize, stones: RangeInclusive<usize>, seed: u64) -> Vec<Position> {
    samples(game, stones, seed).take(count).collect()
}

/// The positions of [`sample`] one by one, for a caller that may stop or need not keep them.
pub fn samples(
    game: Game,
    stones: RangeInclusive<usize>,
    seed: u64,
) -> impl Iterator<Item = Position> {
    let (mut random, mut seen) = (Random::new(seed), HashSet::new());
    let layers = stones.take_while(|&stones| stones < game.area());
    let mut layers: Vec<_> = layers.map(|stones| Layer { stones, found: 0, rest: None }).collect();
    iter::from_fn(move || {
        while !layers.is_empty() {
            let index = random.below(layers.len());
            if let Some(position) = layers[index].next(game, &seen, &mut random) {
                seen.insert(position.clone());
                return Some(position);
            }
            layers.swap_remove(index);
        }
        None
    })
}

/// The positions with one number of stones.
struct Layer {
    stones: usize,
    found: usize,
    /// The positions that have not been given yet, listed once new ones have become scarce.
    rest: Option<Vec<Position>>,
}

impl Layer {
    fn next(
        &mut self,
        game: Game,
        seen: &HashSet<Position>,
        random: &mut Random,
    ) -> Option<Position> {
        for misses in 0..BARREN {
            if misses == SCARCE {
                // Listing costs no more than a few times the work that has been done.
                self.rest = every_position(game, self.stones, 8 * self.found + BARREN);
                if let Some(rest) = &mut self.rest {
                    rest.retain(|position| !seen.contains(position));
                    random.shuffle(rest);
                }
            }
            if let Some(rest) = &mut self.rest {
                return rest.pop();
            }
            if let Some(new) = play(game, self.stones, random).filter(|new| !seen.contains(new)) {
                self.found += 1;
                return Some(new);
            }
        }
        None
    }
}

/// So many random moves that do not end the game, unless at some point every move would.
fn play(game: Game, stones: usize, random: &mut Random) -> Option<Position> {
    let mut position = Position::new(game);
    let mut free: Vec<Cell> = stone_moves(&position).collect();
    for _ in 0..stones {
        // The moves that end the game are swapped to the front, out of the way.
        let (index, next) = (0..free.len()).find_map(|index| {
            let other = random.between(index, free.len() - 1);
            free.swap(index, other);
            Some((index, position.play(free[index]).ok().filter(|next| !next.is_over())?))
        })?;
        let cell = free.swap_remove(index);
        free.extend(next.move_in_column(cell.column));
        position = next;
    }
    Some(position)
}

/// Every unfinished position with so many stones, unless some layer on the way has more than `most`.
fn every_position(game: Game, stones: usize, most: usize) -> Option<Vec<Position>> {
    let mut layer = vec![Position::new(game)];
    for _ in 0..stones {
        let mut seen = HashSet::new();
        let children = layer.iter().flat_map(|at| stone_moves(at).flat_map(|cell| at.play(cell)));
        let new = children.filter(|child| !child.is_over() && seen.insert(child.clone()));
        layer = Some(Vec::from_iter(new.take(most + 1))).filter(|layer| layer.len() <= most)?;
    }
    Some(layer)
}

#[cfg(test)]
mod tests {
    use forcewin_minimax::Rules;

    use super::*;

    #[test]
    fn asking_for_too_many_gives_each_reachable_position_once() {
        for gravity in [false, true] {
            let game = if gravity { Game::TICTACTOE.with_gravity() } else { Game::TICTACTOE };
            let rules = Rules { columns: 3, rows: 3, k: 3, gravity, exact: false };
            let mut expected = Vec::new();
            rules.for_each_reachable(|cells, _| {
                if cells.contains(&b'.') && !b"xo".iter().any(|&side| rules.has_won(cells, side)) {
                    expected.push(String::from_utf8_lossy(cells).into_owned());
                }
            });
            let found = sample(game, usize::MAX, 0..=usize::MAX, 3);
            let mut found: Vec<_> =
                found.iter().map(|at| at.to_string().replace('/', "")).collect();
            found.sort();
            expected.sort();
            assert_eq!(found, expected);
        }
    }

    #[test]
    fn every_phase_of_a_game_is_sampled_and_a_seed_repeats() {
        let positions = sample(Game::CONNECT4, 2000, 0..=41, 5);
        let phases: HashSet<_> = positions.iter().map(Position::stone_count).collect();
        assert_eq!((positions.len(), phases.len()), (2000, 42));
        assert!(positions.iter().all(|position| !position.is_over()));
        assert_eq!(positions, sample(Game::CONNECT4, 2000, 0..=41, 5));
        assert_ne!(positions, sample(Game::CONNECT4, 2000, 0..=41, 6));
    }
}
