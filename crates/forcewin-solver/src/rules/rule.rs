//! The rules that a game can have, and the facts that follow from them.
//!
//! Code outside this module asks for a [fact](Facts), and never for a rule's name. So a new rule
//! fails to compile only here, and gets no shortcut until someone argues for it here.

use super::{Game, Player};

/// Which runs win, on whatever board. It prints and parses as `freestyle`, `exact` or `renju`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WinRule {
    /// K or more in a row.
    Freestyle,
    /// Exactly K.
    Exact,
    /// Black wins with exactly five and may play no [foul](super::Foul), White wins with five or more,
    /// and either may pass. It is only for five in a row without gravity.
    Renju,
}

/// Where a stone may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Placement {
    AnyEmptyCell,
    LowestInColumn,
}

/// What is true of a game, or of one side in it. Each shortcut is switched on by the fact that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facts {
    /// A stone falls to the lowest free cell of its column, so a move is named by its column.
    pub stones_fall: bool,
    /// An exact answer has a score, on the scale that Connect Four solvers use.
    pub has_scores: bool,
    /// Either side may pass, and two passes in a row draw.
    pub may_pass: bool,
    /// Some cells may be forbidden to x, so an attack by x differs from one by o.
    pub has_fouls: bool,
    /// A stone opens no cell to the other side, so a move far from the fight is like a pass.
    pub opens_no_cell: bool,
    /// Every empty cell is a legal move.
    pub may_take_any_cell: bool,
    /// Filling a line wins, whatever lies beyond its ends.
    pub any_full_line_wins: bool,
    /// One more stone on any empty cell leaves its owner no worse off, so a pass is his worst move.
    pub extra_stone_never_hurts: bool,
}

impl Facts {
    /// What is true of both sides, and so of an attacker or a defender of either colour.
    #[inline]
    pub const fn of(game: Game) -> Self {
        let (x, o) = (Self::of_side(game, Player::X), Self::of_side(game, Player::O));
        Self {
            may_take_any_cell: x.may_take_any_cell && o.may_take_any_cell,
            any_full_line_wins: x.any_full_line_wins && o.any_full_line_wins,
            ..x
        }
    }

    /// What is true of one side.
    #[inline]
    pub const fn of_side(game: Game, side: Player) -> Self {
        let is_white = matches!(side, Player::O);
        let on_any_cell = Self {
            stones_fall: false,
            has_scores: false,
            may_pass: false,
            has_fouls: false,
            opens_no_cell: true,
            may_take_any_cell: true,
            any_full_line_wins: false,
            extra_stone_never_hurts: false,
        };
        let facts = match game.rule() {
            // With an extra stone a player follows his old strategy, and takes any other cell when
            // it calls for that one.
            WinRule::Freestyle => {
                Self { any_full_line_wins: true, extra_stone_never_hurts: true, ..on_any_cell }
            }
            // A player's stone just beyond the end of his own line spoils that line.
            WinRule::Exact => on_any_cell,
            // A stone of either colour can make a foul, or lift one. The zones allow for that.
            WinRule::Renju => Self {
                may_pass: true,
                has_fouls: true,
                may_take_any_cell: is_white,
                any_full_line_wins: is_white,
                ..on_any_cell
            },
        };
        match game.placement() {
            Placement::AnyEmptyCell => facts,
            // A stone hands the cell above it to the other side.
            Placement::LowestInColumn => Self {
                stones_fall: true,
                has_scores: true,
                opens_no_cell: false,
                may_take_any_cell: false,
                extra_stone_never_hurts: false,
                ..facts
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Facts;
    use crate::bits::BitSet;
    use crate::testing::{all_games, for_each_case, game};

    #[test]
    fn an_extra_stone_can_hurt_under_exactly_the_rules_that_do_not_deny_it() {
        let narrow = game(4, 3, 3).with_gravity();
        let mut rules = std::collections::HashMap::new();
        for game in all_games().into_iter().chain([narrow, narrow.with_exact()]) {
            let has_hurt = rules.entry(Facts::of(game)).or_insert(false);
            for_each_case(game, |case| {
                let mover = case.position.turn();
                if case.wins(mover, game.area()) && case.position.empty_count() > 1 {
                    for (cell, _) in case.moves() {
                        *has_hurt |= !case.wins_with(BitSet::single(cell), mover, mover);
                    }
                }
            });
        }
        assert_eq!(rules.len(), 4);
        for (facts, has_hurt) in rules {
            assert_eq!(facts.extra_stone_never_hurts, !has_hurt, "{facts:?}");
        }
    }
}
