//! How the side that has just moved holds by always answering on top, with gravity.
//!
//! This is Allis's *before* (1988), for any K and any parity. The follower answers each move
//! directly on top of it, and makes a spare move where the mover has filled a column. So the mover
//! never gets a cell that is buried now unless the follower has the cell below. Three things follow.
//!
//! - The mover adds no more than one stone to a vertical line.
//! - He cannot fill a line directly above a live line of the follower, who has filled his first.
//! - He cannot play directly above a threat of the follower.
//!
//! Some columns never take a spare move. With an even number of cells left, these are the columns with
//! an even number, since another odd column is there whenever the mover fills one. Otherwise it is
//! the odd column if there is only one, since no spare move is due before that is full. In such a
//! column the follower gets every second cell, and nobody plays above a threat that he gets.

use crate::board::{Columns, Stacks, Word};

/// The first cells of the lines that the mover may still fill. If there is none, he cannot win.
#[inline(always)]
pub(crate) fn shadow<W: Word, const K: usize>(
    columns: &Columns<W, K>,
    stacks: &Stacks<W>,
    is_odd: bool,
) -> W {
    let (empty, playable) = (columns.cells & !stacks.all, columns.playable(stacks.all));
    let odd_starts = playable & columns.upper;
    let odd_columns = columns.columns_of(odd_starts);
    let gets = match is_odd {
        false => columns.upper & !odd_columns,
        true => (odd_columns & !columns.upper).only_if(odd_starts.rest() == W::NONE),
    };
    let in_play = columns.up_to(stacks.their_threats & gets) & empty;
    let reach = in_play & !gets & !(stacks.their_threats << 1);

    let mut open = columns.run_starts(stacks.own | (reach & playable), 1);
    for step in columns.sideways() {
        let live = columns.run_starts(columns.cells & !stacks.own, step);
        open = open | (columns.run_starts(stacks.own | reach, step) & !(live << 1));
    }
    open
}

#[cfg(test)]
mod tests {
    use forcewin_minimax::Value;

    use super::*;
    use crate::board::ANY_K;
    use crate::knowledge::follow_up::follow_up;
    use crate::testing::{for_each_case, game};

    #[test]
    fn under_a_shadow_the_mover_cannot_win() {
        // How often it has held where claim-even does not, with an even and an odd number of cells left.
        let mut holds = [0; 2];
        for game in [game(4, 4, 3), game(4, 4, 4), game(3, 5, 3), game(5, 3, 3), game(2, 7, 2)] {
            let columns = Columns::<u64, ANY_K>::new(game.with_gravity()).unwrap();
            for_each_case(columns.game, |case| {
                let stacks = columns.stacks(&case.position);
                let is_odd = case.position.empty_count() % 2 == 1;
                if shadow(&columns, &stacks, is_odd) == 0 {
                    assert!(!matches!(case.value(), Value::Win(_)), "{:?}", case.position);
                    holds[usize::from(is_odd)] +=
                        usize::from(follow_up(&columns, &stacks, is_odd).open != 0);
                }
            });
        }
        assert!(holds.iter().all(|&count| count > 100), "{holds:?}");
    }
}
