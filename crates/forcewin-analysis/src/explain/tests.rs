use forcewin::internal::live_lines;
use forcewin::{Game, Move, Player, Question, Solver, notation};
use forcewin_minimax::Value;

use super::*;
use crate::testing::{positions, value};

fn explain(position: &Position, tried: Option<Move>, depth: Option<usize>) -> Explanation {
    super::explain(&mut Solver::new(), position, &Request::new().tried(tried).depth(depth)).unwrap()
}

fn outcome(value: Value) -> Outcome {
    match value {
        Value::Win(_) => Outcome::Win,
        Value::Draw => Outcome::Draw,
        Value::Loss(_) => Outcome::Loss,
    }
}

fn assert_cover<'a>(position: &Position, groups: impl Iterator<Item = &'a Group>) {
    let mut moves: Vec<Move> = groups.flat_map(Group::exchanges).map(|[mv, _]| mv).collect();
    moves.sort();
    // A second pass is neither a defence that fails nor a try.
    let expected =
        position.legal_moves().filter(|&it| it != Move::Pass || !position.is_after_pass());
    assert_eq!(moves, Vec::from_iter(expected), "{position:?}");
}

/// Checks all that a tree claims. `loses_in` gives a lost position's plies, or 0 if it cannot tell.
fn check_win(tree: &WinTree, loses_in: &mut impl FnMut(&Position) -> usize) {
    let position = &tree.position;
    let (game, winner) = (position.game(), position.turn().opponent());
    let plies = loses_in(position);
    assert!(plies == 0 || tree.plies == Some(plies), "{position:?}");
    if position.is_over() {
        return assert_eq!(position.winner(), Some(winner));
    }
    let stones = game.cells().filter_map(|mv| Some((mv, position.stone(mv)?)));
    let passed = Position::from_stones(game, stones, Some(winner)).unwrap();
    for &mv in tree.threat.cells() {
        let (after, claimed) = (played(&passed, &[mv]), &tree.threat);
        assert_eq!(after.is_over(), matches!(claimed, Threat::AtOnce(_)));
        if let (plies @ 1.., Threat::Later(_, Some(claimed))) = (loses_in(&after), claimed) {
            assert_eq!(plies + 1, *claimed, "{position:?}");
        }
    }
    if tree.is_cut() {
        assert_eq!(played(position, &tree.line).winner(), Some(winner), "{position:?}");
        return assert!(tree.plies.is_none_or(|plies| plies == tree.line.len()));
    }
    assert_cover(position, tree.defences.iter().map(|defence| &defence.group));
    for defence in &tree.defences {
        for exchange in defence.group.exchanges() {
            let plies = loses_in(&played(position, &exchange));
            assert!(plies == 0 || defence.plies == Some(plies + 1), "{position:?} {exchange:?}");
        }
        assert_eq!(defence.next.position, defence.group.played_on(position));
        check_win(&defence.next, loses_in);
    }
}

fn by_minimax(position: &Position) -> usize {
    let Value::Loss(plies) = value(position) else { panic!("{position:?} is not lost") };
    plies
}

fn assert_cannot_win(position: &Position, attacker: Player) {
    let lost = if position.turn() == attacker { Outcome::Win } else { Outcome::Loss };
    assert_ne!(outcome(value(position)), lost, "{attacker} wins {position:?}");
}

fn check_draw(tree: &DrawTree) {
    assert_cannot_win(&tree.position, tree.attacker);
    tree.sequels().for_each(check_draw);
    if !tree.tries.is_empty() {
        assert_cover(&tree.position, tree.tries.iter().map(|attempt| &attempt.group));
    }
    for attempt in &tree.tries {
        for after in attempt.group.exchanges().map(|moves| played(&tree.position, &moves)) {
            assert_cannot_win(&after, tree.attacker);
            assert!(!attempt.backfires || outcome(value(&after)) == Outcome::Loss);
        }
    }
}

#[test]
fn all_that_is_said_of_a_position_or_a_move_agrees_with_minimax() {
    let (mut wins, mut draws) = (0, 0);
    for (index, position) in positions(60).enumerate() {
        let tried = position.legal_moves().nth(index % 5);
        let explanation = explain(&position, tried, [None, Some(0), Some(9)][index % 3]);
        let expected = match tried.map(|mv| outcome(value(&played(&position, &[mv])))) {
            None => outcome(value(&position)),
            Some(Outcome::Win) => Outcome::Loss,
            Some(Outcome::Loss) => Outcome::Win,
            Some(draw) => draw,
        };
        assert_eq!((explanation.outcome, explanation.stopped), (expected, None), "{position:?}");
        let best = Some(outcome(value(&position))).filter(|&best| best != expected);
        assert_eq!(explanation.better.as_ref().map(|better| better.outcome), best);
        match &explanation.story {
            Story::Nothing => assert!(played(&position, tried.as_slice()).is_over()),
            Story::Win { moves, tree, .. } => {
                assert_eq!(tree.position, played(&position, moves));
                check_win(tree, &mut by_minimax);
                wins += 1;
            }
            Story::Draw(trees) => {
                trees.iter().for_each(check_draw);
                draws += 1;
            }
        }
    }
    assert!(wins > 100 && draws > 50, "{wins} {draws}");
}

#[test]
fn a_reason_is_never_found_for_a_side_that_wins_and_its_cells_meet_every_live_line() {
    let mut found = [0; 3];
    for position in positions(300) {
        for attacker in [Player::X, Player::O] {
            let Some(reason) = DrawReason::find(&position, attacker) else { continue };
            assert_cannot_win(&position, attacker);
            match reason {
                DrawReason::Blocked | DrawReason::Passes => found[0] += 1,
                DrawReason::ClaimEven(claimed) => {
                    for gaps in live_lines(&position, attacker) {
                        assert!(gaps.iter().any(|at| claimed.contains(at)));
                    }
                    found[1] += 1;
                }
                DrawReason::Pairs(pairs) => {
                    for gaps in live_lines(&position, attacker) {
                        assert!(pairs.iter().any(|pair| pair.iter().all(|at| gaps.contains(at))));
                    }
                    found[2] += 1;
                }
            }
        }
    }
    assert!(found.iter().all(|&count| count > 20), "{found:?}");
}

#[test]
fn wins_on_large_boards_hold_against_every_defence() {
    let cases = [(Game::GOMOKU, "h8a1i8a5g9o1g10o5"), (Game::CONNECT4, "5777131474464")];
    for (game, moves) in cases {
        let position = notation::parse(moves, Some(game), None).unwrap();
        let Story::Win { tree, .. } = explain(&position, None, None).story else {
            panic!("{moves}")
        };
        let mut solver = Solver::new();
        check_win(&tree, &mut |position| {
            assert_eq!(solver.solve(position, &Question::new()).outcome, Outcome::Loss);
            0
        });
    }
}

#[test]
fn a_groups_distance_holds_for_each_of_its_moves_where_quickest_answers_are_too_dear() {
    let (mut solver, mut timed) = (Solver::new(), 0);
    for (game, moves) in [(Game::GOMOKU, "h8a1i8a3j8"), (Game::CONNECT4, "44551")] {
        let position = notation::parse(moves, Some(game), None).unwrap();
        let request = Request::new().depth(1).without_lines();
        let explanation = super::explain(&mut solver, &position, &request).unwrap();
        let Story::Win { tree, .. } = explanation.story else { panic!("{moves}") };
        for defence in tree.defences.iter().filter(|defence| defence.plies.is_some()) {
            for after in defence.group.exchanges().map(|exchange| played(&tree.position, &exchange))
            {
                let exact = solver.solve(&after, &Question::new().shortest(true).nodes(50_000_000));
                assert_eq!(exact.plies.map(|plies| plies + 1), defence.plies, "{after:?}");
                timed += 1;
            }
        }
    }
    assert!(timed > 200, "{timed}");
}

#[test]
fn a_node_limit_at_any_point_leaves_a_true_explanation() {
    let position = notation::parse("empty", Some("4,3,3".parse().unwrap()), None).unwrap();
    let stops = (0..400).step_by(3).filter(|&nodes| {
        let request = Request::new().nodes(nodes);
        let explanation = super::explain(&mut Solver::new(), &position, &request).unwrap();
        match &explanation.story {
            Story::Win { tree, .. } => assert!(by_minimax(&tree.position) > 0),
            _ => assert_eq!(explanation.outcome, Outcome::Unknown(Reason::Nodes)),
        }
        explanation.stopped == Some(Reason::Nodes)
    });
    assert!(stops.count() > 10);
}
