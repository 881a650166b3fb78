use super::*;
use crate::bits::Bits;
use crate::search::Monitor;
use crate::system::Deadline;
use crate::testing::{for_each_case, open_games};

#[test]
fn agrees_with_minimax_and_wins_against_every_extra_stone_that_its_zone_allows() {
    let (monitor, mut extras) = (Monitor::new(), 0);
    for game in open_games() {
        let (mut table, scratch) = (Table::new(64 << 20).unwrap(), &mut Scratch::default());
        table.reserve(u64::MAX);
        let (table, precedents) = (&table, &Precedents::new(1 << 20, 1));
        for_each_case(game, |case| {
            let (geometry, mover) = (case.geometry, case.position.turn());
            let budget = &mut Budget::new(&monitor, None, Deadline::NEVER);
            budget.allow(1 << 20);
            let mut win = ThreatSearch {
                geometry,
                threats: None,
                asked: None,
                model: None,
                table,
                precedents,
                busy: None,
                scratch,
                budget,
            };
            for (attacker, side) in [(mover, Attacker), (mover.opponent(), Defender)] {
                let board = case.board(attacker);
                match win
                    .root(&board, side)
                    .unwrap_or_else(|_| panic!("stuck on {:?}", case.position))
                {
                    Decision::Held(cell) => {
                        assert!(
                            !(crate::rules::Facts::of(game).extra_stone_never_hurts
                                && case.wins_after(cell, attacker, game.area())),
                            "{:?}",
                            case.position
                        );
                        continue;
                    }
                    Decision::Won(stones, cell) => {
                        assert!(
                            case.wins_after(cell, attacker, stones.into()),
                            "{:?}",
                            case.position
                        );
                    }
                }
                let Zone(sets) = win.search(&board, side, UNLIMITED).unwrap().zone;
                let spare = (board.empty() - sets[0]).0[0];
                let subsets = std::iter::successors(Some(spare), |&subset| {
                    Some(subset.checked_sub(1)? & spare)
                });
                for extra in subsets.map(|subset| Bits([subset])) {
                    let is_borne = |line| {
                        let on_line = extra & geometry.cells_of(line);
                        on_line.len() <= 4 && (1..4).all(|n| (on_line & sets[n]).len() <= n as u32)
                    };
                    if !extra.is_empty() && geometry.all_lines.iter().all(is_borne) {
                        assert!(
                            case.wins_with(extra, attacker.opponent(), attacker),
                            "{:?} {extra:?}",
                            case.position
                        );
                        extras += 1;
                    }
                }
            }
        });
    }
    assert!(extras > 100_000, "{extras}");
}
