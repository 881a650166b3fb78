use super::*;
use crate::search::Monitor;
use crate::system::Deadline;
use crate::testing::{for_each_case, game, open_games};

/// With the table shared by all positions of a game, a key that confuses two of them shows too.
#[test]
fn agrees_with_minimax_and_holds_without_the_cells_outside_its_zone() {
    let (monitor, mut zones) = (Monitor::new(), 0);
    for game in open_games().into_iter().chain([game(7, 2, 4)]) {
        let (table, scratch) = (&Table::new(1 << 20).unwrap(), &mut Scratch::default());
        for_each_case(game, |case| {
            let (geometry, mover) = (case.geometry, case.position.turn());
            let budget = &mut Budget::new(&monitor, None, Deadline::NEVER);
            budget.allow(u64::MAX);
            let mut hold = BreakerSearch { geometry, table, busy: None, scratch, budget };
            if !case.board(mover).threats(geometry, Attacker).is_empty() {
                return;
            }
            for (attacker, side) in [(mover, Attacker), (mover.opponent(), Defender)] {
                let position = MakerBreaker::new(geometry, &case.board(attacker));
                match hold.root(&position, side).unwrap() {
                    Decision::Held(cell) => assert!(
                        !case.wins_after(cell, attacker, game.area()),
                        "{:?}",
                        case.position
                    ),
                    Decision::Won(_, cell)
                        if crate::rules::Facts::of(game).extra_stone_never_hurts =>
                    {
                        assert!(
                            case.wins_after(cell, attacker, game.area()),
                            "{:?}",
                            case.position
                        );
                    }
                    Decision::Won(..) => {}
                }
            }
            let board = case.board(mover);
            if let Some(node) = Node::new(geometry, MakerBreaker::new(geometry, &board), None)
                && let found = hold.search(&node, UNLIMITED).unwrap()
                && found.is_held()
                && crate::rules::Facts::of(game).extra_stone_never_hurts
            {
                let spare = board.empty() - found.zone - node.paired;
                assert!(!case.wins_with(spare, mover, mover), "{:?}", case.position);
                zones += spare.len();
            }
        });
    }
    assert!(zones > 100_000, "{zones}");
}
