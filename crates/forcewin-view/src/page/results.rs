//! What is proved about positions, under keys by which the page keeps it for all its tools.

use forcewin::internal::Symmetry;
use forcewin::{Move, Outcome, Player, Position};
use forcewin_analysis::advice::Advice;
use itertools::Itertools;
use serde::Serialize;

/// Each position's [`key`], with `x` or `o` for the side that wins it, or `draw`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Results(#[cfg_attr(test, ts(type = "[string, Result][]"))] Vec<(String, String)>);

/// A text that a position shares with its mirror images, and with no other position. It starts with the side
/// to move. A finished game has only `=` and its result.
pub(super) fn key(position: &Position) -> String {
    if position.is_over() {
        return format!("={}", position.winner().map_or("draw".into(), |side| side.to_string()));
    }
    let (game, image) = (position.game(), Symmetry::canonical(position));
    let mut letters = vec![b'@'; game.area().div_ceil(3)];
    // Three cells make a letter, as its digits in base 3.
    for (index, side) in image.stones().map(|(cell, side)| (game.index(cell), side)) {
        letters[index / 3] += [1, 3, 9][index % 3] * if side == Player::X { 1 } else { 2 };
    }
    let pass = if position.is_after_pass() { "pass" } else { "" };
    [&position.turn().to_string(), pass, &game.to_string(), &String::from_utf8_lossy(&letters)]
        .into_iter()
        .join(" ")
}

/// The side that wins, `draw` or `unknown`, if `side` has this outcome.
pub(super) fn favours(side: Player, outcome: Outcome) -> String {
    match outcome {
        Outcome::Win => side.to_string(),
        Outcome::Loss => side.opponent().to_string(),
        other => other.to_string(),
    }
}

impl Results {
    /// Those of a position and its moves.
    pub fn of(advice @ Advice { position, .. }: &Advice) -> Self {
        let moves = advice.moves.iter().chain(&advice.others);
        let own = Self::default().with(position, advice.outcome);
        moves.fold(own, |all, it| all.after(position, Some(it.mv), it.outcome))
    }

    /// Adds the outcome for the side to move, unless it is unknown.
    pub fn with(self, position: &Position, outcome: Outcome) -> Self {
        self.add(position, position.turn(), outcome)
    }

    /// Adds the outcome that a move has for the side that makes it.
    pub fn after(self, position: &Position, mv: Option<Move>, outcome: Outcome) -> Self {
        match mv.and_then(|mv| position.play(mv).ok()) {
            Some(next) => self.add(&next, position.turn(), outcome),
            None => self,
        }
    }

    fn add(mut self, position: &Position, side: Player, outcome: Outcome) -> Self {
        if outcome.reason().is_none() && !position.is_over() {
            self.0.push((key(position), favours(side, outcome)));
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use forcewin::Game;

    use super::*;

    #[test]
    fn two_open_positions_have_one_key_just_if_they_are_images() {
        let games =
            [Game::TICTACTOE, "4,3,3,gravity".parse().unwrap(), "5,1,5,renju".parse().unwrap()];
        let (mut seen, mut waiting) = (HashMap::new(), Vec::from(games.map(Position::new)));
        while let Some(position) = waiting.pop() {
            let image = Symmetry::canonical(&position);
            match seen.insert(key(&position), image.clone()) {
                Some(earlier) => assert_eq!(earlier, image),
                None => {
                    waiting.extend(position.children().map(|it| it.1).filter(|it| !it.is_over()))
                }
            }
        }
        assert_eq!(seen.values().unique().count(), seen.len());
        assert_eq!(seen.values().filter(|it| it.game() == Game::TICTACTOE).count(), 627);
    }
}
