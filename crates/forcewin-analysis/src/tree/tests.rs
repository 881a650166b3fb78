use forcewin::{Outcome, Question, Solver, notation};

use super::*;

fn grown(
    game: Game,
    moves: &str,
    bytes: usize,
    threads: usize,
    playouts: u64,
) -> (Position, Tree<'static>) {
    let position = notation::parse(moves, Some(game), None).unwrap();
    let mut tree = Tree::new(game, bytes).unwrap();
    tree.turn_to(&position);
    tree.grow(threads, |made| made < playouts);
    (position, tree)
}

const QUIET: &str = "c3d4e3c5";

#[test]
fn it_never_returns_to_a_refuted_move() {
    let (mut refuted, (_, mut tree)) = (Vec::new(), grown(Game::GOMOKU, QUIET, 1 << 20, 1, 1));
    while let Some(best) = tree.opinion().moves.first().filter(|it| !it.loses) {
        assert!(!refuted.contains(&best.mv));
        refuted.push(best.mv);
        tree.refute(best.mv);
        tree.grow(1, |made| made < 50);
    }
    assert!(refuted.len() > 3);
    assert_eq!((tree.opinion().is_settled, tree.opinion().chance), (true, 0.0));
}

#[test]
fn it_backs_up_a_win_by_threes_that_the_solver_confirms() {
    for game in [Game::GOMOKU, Game::GOMOKU_STANDARD, Game::RENJU] {
        let (position, tree) = grown(game, "a1h8a5i8o1g9o5g10a15", 1 << 24, 1, 20_000);
        let opinion = tree.opinion();
        assert_eq!((opinion.is_settled, opinion.chance), (true, 1.0));
        let after = position.play(opinion.moves[0].mv).unwrap();
        assert_eq!(Solver::new().solve(&after, &Question::new()).outcome, Outcome::Loss);
    }
}

#[test]
fn it_keeps_what_it_knows_of_the_next_position() {
    let (position, mut tree) = grown(Game::GOMOKU, QUIET, 1 << 24, 1, 2000);
    let best = &tree.opinion().moves[0];
    tree.turn_to(&position.play(best.mv).unwrap());
    assert!(best.visits > 100 && tree.opinion().visits >= best.visits / 2);
}

#[test]
fn it_goes_on_when_its_memory_is_full_and_on_several_threads() {
    for (bytes, threads) in [(0, 1), (1 << 24, 3), (0, 3)] {
        let (position, tree) = grown(Game::RENJU, QUIET, bytes, threads, 3000);
        let opinion = tree.opinion();
        assert!(opinion.visits > 1000, "{}", opinion.visits);
        assert!(opinion.moves.iter().all(|it| position.play(it.mv).is_ok()));
        assert!(tree.nodes.edges(0).iter().all(|edge| edge.threads == 0));
    }
}
