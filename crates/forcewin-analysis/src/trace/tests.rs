use forcewin::{Game, Monitor, Outcome};

use super::window::DRAW;
use super::*;
use crate::testing::positions;

/// The solver's value for the side to move.
fn solved(position: &Position, solver: &mut Solver) -> Value {
    match solver.solve(position, &Question::new()).outcome {
        Outcome::Win => WIN,
        Outcome::Loss => LOSS,
        _ => DRAW,
    }
}

/// Checks a node and all below it, and counts them.
fn check(node: &Node, solver: &mut Solver) -> u64 {
    let (low, high) = node.bounds;
    let value = solved(&node.position, solver) * if node.is_max { 1 } else { -1 };
    assert!((low..=high).contains(&value) && (low, high) != (LOSS, WIN), "{:?}", node.position);

    let searched = node.children.iter().filter_map(|child| child.mv);
    let moves: Vec<_> = searched.chain(node.cut.iter().copied()).collect();
    assert!(node.hidden > 0 || moves == node.position.legal_moves().collect::<Vec<_>>());
    assert_eq!(node.chosen().is_some(), low == high && !node.children.is_empty());
    if let Some(last) = node.children.last().filter(|_| !node.cut.is_empty()) {
        let Window { alpha, beta } = node.window;
        assert!(if node.is_max { last.bounds.0 >= beta } else { last.bounds.1 <= alpha });
    }
    1 + node.hidden + node.children.iter().map(|child| check(child, solver)).sum::<u64>()
}

#[test]
fn every_value_and_bound_of_a_trace_agrees_with_the_solver() {
    let mut solver = Solver::new();
    for (index, position) in positions(15).enumerate() {
        let trace = Trace::new(
            &solver,
            &position,
            Extent::Plies(index % 11, u64::MAX),
            [5_000_000; 2],
            None,
        );
        let root = trace.root.unwrap();
        assert_eq!(root.bounds.0, root.bounds.1);
        assert_eq!(check(&root, &mut solver), trace.costs[1].nodes);
    }
}

#[test]
fn minimax_and_the_table_give_the_solvers_value() {
    let mut solver = Solver::new();
    for position in positions(100) {
        let (max, meter) = (position.turn(), Meter::new(u64::MAX, None, Monitor::new(), 0));
        let mut search = Search { max, meter, table: HashMap::new(), table_size: 500 };
        let expected = Ok(solved(&position, &mut solver));
        assert_eq!(search.visit(None, &position, Window::WIDEST), expected, "{position:?}");
        if search.meter.nodes < 50 {
            assert_eq!(search.minimax(&position), expected, "{position:?}");
        }
    }
}

#[test]
fn tic_tac_toe_costs_the_well_known_number_of_nodes_unless_a_limit_stops_it() {
    let empty = Position::new(Game::TICTACTOE);
    let run = |nodes| Trace::new(&Solver::new(), &empty, Extent::Nodes(50), [nodes; 2], None);
    let nodes = run(u64::MAX).costs.map(|cost| cost.nodes);
    assert_eq!(nodes[0], 549_946);
    assert!(nodes.is_sorted_by(|more, fewer| more > fewer), "{nodes:?}");

    let stopped = run(1000);
    assert_eq!(stopped.root.err(), Some(Reason::Nodes));
    assert_eq!((stopped.costs[0].nodes, stopped.costs[0].stopped), (1000, Some(Reason::Nodes)));
}
