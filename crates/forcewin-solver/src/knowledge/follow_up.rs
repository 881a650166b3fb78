//! What the side that has just moved can make sure of by following, with gravity.
//!
//! This is Allis's claim-even with his odd threats (1988). Say that an even number of cells is
//! left. The follower answers each move directly on top of it, and so gets every second cell,
//! counted from the top. The columns with an odd number of empty cells come in pairs, and he answers
//! the first move in one with the first move in another; both those cells count as lost to him.
//!
//! If the follower would get a cell that completes a run of his, the column ends at that cell. With
//! an odd number of cells left, he ends one column at a threat of the other parity, which makes the
//! number even. With an even number he ends two such columns if he can, which keeps the number
//! even.
//!
//! The mover can fill only lines with no cell that the follower gets, and none directly above a line
//! that the follower fills (Allis's after-even). If that leaves none, the follower cannot lose. He
//! wins if a column ends in a threat, or if the cells that he gets make a run.

use crate::board::{ANY_K, Columns, Pair, Stacks, Word};
use crate::rules::{Cell, Position};

/// The cells that the side not to move gets by claim-even alone, if they keep the mover from making
/// a run. It gives none for a board of over 128 bits.
///
/// The follower's own runs play no part, so this holds with `exact` too.
pub fn claim_even(position: &Position) -> Option<Vec<Cell>> {
    let columns = Columns::<Pair, ANY_K>::new(position.game())?;
    let stacks = Stacks { their_threats: Pair::NONE, ..columns.stacks(position) };
    let gets = follow_up(&columns, &stacks, position.empty_count() % 2 == 1).gets;
    let reach = stacks.own | (columns.cells & !stacks.all & !gets);
    let mut steps = columns.sideways().into_iter().chain([1]);
    let holds = steps.all(|step| columns.run_starts(reach, step) == Pair::NONE);
    holds.then(|| columns.cells_in(gets).collect())
}

/// What the follower achieves.
pub(crate) struct FollowUp<W> {
    /// The first cells of the lines that the mover may fill. The follower holds if there is none.
    pub open: W,
    /// The least score that the follower gets, if he holds.
    pub score: i32,
    /// The threats at which columns end.
    pub ends: W,
    /// The cells that the follower gets.
    pub gets: W,
}

/// With an odd number of empty cells and no threat to make it even, the follower gets no cell, and
/// holds only if the mover has no live line.
#[inline(always)]
pub(crate) fn follow_up<W: Word, const K: usize>(
    columns: &Columns<W, K>,
    stacks: &Stacks<W>,
    is_odd: bool,
) -> FollowUp<W> {
    let empty = columns.cells & !stacks.all;
    let buried = empty & !columns.playable(stacks.all);
    let threats = stacks.their_threats & buried;
    let odd_threats = threats & !columns.upper;
    let one = columns.columns_of(odd_threats.lowest());
    let other = columns.columns_of((odd_threats & !one).lowest());
    let turns = match is_odd {
        true => (columns.upper ^ one).only_if(one != W::NONE),
        false => columns.upper ^ (one | other).only_if(other != W::NONE),
    };
    let in_play = columns.up_to(threats & turns) & empty;
    let (ends, gets) = (threats & turns & in_play, turns & in_play & buried);

    let (reach, owned) = (stacks.own | (in_play & !gets), (stacks.all ^ stacks.own) | gets);
    let (mut open, mut sure) = (columns.run_starts(reach, 1), W::NONE);
    for step in columns.sideways() {
        let filled = columns.run_starts(owned, step);
        open = open | (columns.run_starts(reach, step) & !(filled << 1));
        sure = sure | filled;
    }
    // The mover can put the end off until only the last two cells of each such column are left.
    let to_spare = (((empty & !in_play) | ends) & turns).count();
    FollowUp { open, score: to_spare.max(i32::from(sure != W::NONE)), ends, gets }
}

#[cfg(test)]
mod tests {
    use forcewin_minimax::Value;

    use super::*;
    use crate::search::Score;
    use crate::testing::{for_each_case, game};

    #[test]
    fn against_claim_even_the_mover_cannot_win() {
        let mut claims = 0;
        let plain = game(4, 4, 3).with_gravity();
        for game in [plain, plain.with_exact(), game(4, 4, 4).with_gravity()] {
            for_each_case(game, |case| {
                if let Some(cells) = claim_even(&case.position) {
                    assert!(!matches!(case.value(), Value::Win(_)), "{:?}", case.position);
                    assert!(cells.iter().all(|cell| cell.row % 2 == 0), "{:?}", case.position);
                    claims += usize::from(!cells.is_empty());
                }
            });
        }
        assert!(claims > 100, "{claims}");
    }

    #[test]
    fn the_follower_scores_at_least_what_it_says() {
        // How often it has promised a draw and a win, with an even and an odd number of cells left.
        let mut promises = [[0; 2]; 2];
        for game in [game(4, 4, 3), game(4, 4, 4), game(3, 5, 3), game(5, 3, 3), game(2, 7, 2)] {
            let columns = Columns::<u64, ANY_K>::new(game.with_gravity()).unwrap();
            for_each_case(columns.game, |case| {
                let empty = case.position.empty_count();
                let found = follow_up(&columns, &columns.stacks(&case.position), empty % 2 == 1);
                let score = Score::of(case.value(), empty);
                assert!(found.open != 0 || -score.0 >= found.score, "{:?}", case.position);
                promises[usize::from(found.score > 0)][empty % 2] += usize::from(found.open == 0);
            });
        }
        assert!(promises.as_flattened().iter().all(|&count| count > 100), "{promises:?}");
    }
}
