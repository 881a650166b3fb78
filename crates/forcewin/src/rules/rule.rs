//! The rules that a game can have, and what each lets a search take for granted.

use super::Player;

/// What decides a game, beside the size of its board and the length of a winning run.
///
/// Match it exhaustively. A new rule then fails to compile wherever it needs thought, and gets no
/// shortcut until someone argues for it in [`Self::facts_for`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// A stone goes on any empty cell, and K or more in a row win.
    Freestyle,
    /// A stone goes on any empty cell, and exactly K in a row win.
    Exact,
    /// A stone falls to the lowest free cell of its column, and K or more in a row win.
    Gravity,
    /// A stone falls, and exactly K in a row win.
    GravityExact,
    /// Black wins with exactly five and may play no [foul](super::Foul), White wins with five or more,
    /// and either may pass.
    Renju,
}

/// What is true of a side under some rule. Each shortcut is switched on by the fact that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    /// A stone opens no cell to the other side, so a move far from the fight is like a pass.
    pub opens_no_cell: bool,
    /// Every empty cell is a legal move.
    pub may_take_any_cell: bool,
    /// Filling a line wins, whatever lies beyond its ends.
    pub any_full_line_wins: bool,
    /// One more stone on any empty cell leaves its owner no worse off, so a pass is his worst move.
    pub extra_stone_never_hurts: bool,
}

impl Rule {
    /// What is true of one side.
    pub const fn facts_for(self, side: Player) -> Facts {
        match (self, side) {
            // He plays on as before, and takes any other cell when he needs the one that he has.
            (Self::Freestyle, Player::X | Player::O) => Facts {
                opens_no_cell: true,
                may_take_any_cell: true,
                any_full_line_wins: true,
                extra_stone_never_hurts: true,
            },
            // A stone beyond the end of his own line spoils it.
            (Self::Exact, Player::X | Player::O) => Facts {
                opens_no_cell: true,
                may_take_any_cell: true,
                any_full_line_wins: false,
                extra_stone_never_hurts: false,
            },
            // A stone hands the cell above it to the other side.
            (Self::Gravity, Player::X | Player::O) => Facts {
                opens_no_cell: false,
                may_take_any_cell: false,
                any_full_line_wins: true,
                extra_stone_never_hurts: false,
            },
            (Self::GravityExact, Player::X | Player::O) => Facts {
                opens_no_cell: false,
                may_take_any_cell: false,
                any_full_line_wins: false,
                extra_stone_never_hurts: false,
            },
            // A stone of either colour can make a foul, or lift one. The zones allow for that.
            (Self::Renju, Player::X | Player::O) => Facts {
                opens_no_cell: true,
                may_take_any_cell: matches!(side, Player::O),
                any_full_line_wins: matches!(side, Player::O),
                extra_stone_never_hurts: false,
            },
        }
    }

    /// What is true of both sides, and so of an attacker or a defender of either colour.
    pub const fn facts(self) -> Facts {
        let (x, o) = (self.facts_for(Player::X), self.facts_for(Player::O));
        Facts {
            opens_no_cell: x.opens_no_cell && o.opens_no_cell,
            may_take_any_cell: x.may_take_any_cell && o.may_take_any_cell,
            any_full_line_wins: x.any_full_line_wins && o.any_full_line_wins,
            extra_stone_never_hurts: x.extra_stone_never_hurts && o.extra_stone_never_hurts,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::bits::BitSet;
    use crate::testing::{all_games, for_each_case, game};

    #[test]
    fn an_extra_stone_can_hurt_under_exactly_the_rules_that_do_not_deny_it() {
        let narrow = game(4, 3, 3).with_gravity();
        let mut rules = std::collections::HashMap::new();
        for game in all_games().into_iter().chain([narrow, narrow.with_exact()]) {
            let has_hurt = rules.entry(game.rule()).or_insert(false);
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
        for (rule, has_hurt) in rules {
            assert_eq!(rule.facts().extra_stone_never_hurts, !has_hurt, "{rule:?}");
        }
    }
}
