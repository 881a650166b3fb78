//! A run's outcome, move and proof are right however it is split.

use fastrand::Rng;
use forcewin::{Outcome, Position, Question, Solver};
use forcewin_analysis::tree::KeptTree;
use forcewin_minimax::{Minimax, Rules, Value};

use crate::{position, proof, settled, solver, verify};

pub fn random_position(game: &str, empty: usize, random: &mut Rng) -> Position {
    let mut position = position(game, "empty");
    for _ in empty..position.game().cells().count() {
        let next = position.legal_moves().map(|cell| position.play(cell).unwrap());
        // A position with a win in one would leave nothing to split.
        let is_quiet = |next: &Position| {
            !next.is_over() && next.legal_moves().all(|cell| !next.would_win(next.turn(), cell))
        };
        position = random.choice(Vec::from_iter(next.filter(is_quiet))).unwrap_or(position);
    }
    position
}

pub fn minimax(position: &Position) -> Outcome {
    let game = position.game();
    let (columns, rows, k) = (game.columns(), game.rows(), game.k());
    let rules = Rules { columns, rows, k, gravity: game.has_gravity(), exact: game.is_exact() };
    let (board, turn) = (position.to_string().replace('/', ""), position.turn().to_string());
    match Minimax::new(rules).value(board.as_bytes(), turn.as_bytes()[0]) {
        Value::Win(_) => Outcome::Win,
        Value::Draw => Outcome::Draw,
        Value::Loss(_) => Outcome::Loss,
    }
}

/// Gives the number of citations in the proof.
fn compare(
    position: &Position,
    job_nodes: u64,
    threads: usize,
    truth: fn(&Position) -> Outcome,
) -> usize {
    let mut run = settled(position, None, job_nodes, threads);
    let answer = run.answer(None);
    assert_eq!(answer.outcome, truth(position), "{position:?}");
    let after = position.play(answer.best_move.unwrap()).unwrap();
    assert_eq!(truth(&after).opposite(), answer.outcome, "{position:?}");
    let (proof, claim) = (proof(&mut run), (position.to_string(), answer.outcome.to_string()));
    assert_eq!(verify(&proof).unwrap_or_else(|why| panic!("{position:?} {why:?}")), claim);
    proof.matches("cite").count()
}

#[test]
fn small_games_under_every_rule_have_their_minimax_values() {
    let (random, mut citations) = (&mut Rng::with_seed(1), 0);
    let games = ["4,3,3", "4,4,4", "5,4,4", "4,4,3,exact", "5,4,4,gravity", "5,3,3,gravity,exact"];
    for (round, game) in games.repeat(24).into_iter().enumerate() {
        let position = random_position(game, random.usize(1..=11), random);
        citations += compare(&position, random.u64(4..30), 1 + round % 3, minimax);
    }
    assert!(citations > 50, "{citations}");
}

#[test]
fn larger_games_have_the_values_that_one_search_finds() {
    let solved = |position: &Position| Solver::new().solve(position, &Question::new()).outcome;
    let cases = [
        ("6,4,4", "empty", 200),
        ("6,5,4", "empty", 1000),
        ("5,5,4,exact", "c3b2", 1000),
        ("5,5,4,gravity", "empty", 2000),
        ("gomoku", "j5g7h6i7d9h8i9f7h7g9j6", 400),
        ("gomoku-standard", "h8a1i9a5g9o1", 400),
        ("renju", "h8a1i9a5g9o1", 400),
        ("renju", "h8a1i9a5g9", 400),
        ("7,2,5,renju", "a1b2 pass", 40),
        ("6,3,5,renju", "a1b2c3d2e1b1", 20),
    ];
    for (game, moves, job_nodes) in cases {
        // A win may have leads in place of its citations.
        let position = position(game, moves);
        let citations = compare(&position, job_nodes, 2, solved);
        assert!(citations > 0 || position.game().k() == 5, "{game}");
    }
}

#[test]
fn a_finished_game_needs_no_job() {
    let mut run = settled(&position("3,3,3", "xxx/oo./..."), None, 10, 1);
    assert_eq!((run.outcome(), run.answer(None).best_move), (Some(Outcome::Loss), None));
    assert_eq!(verify(&proof(&mut run)).unwrap().1, "loss");
}

#[test]
fn jobs_may_come_back_in_any_order_or_never() {
    let (root, random) = (position("6,4,4", "empty"), &mut Rng::with_seed(2));
    let (mut run, mut out, mut most) = (crate::open(&root, None, 100).unwrap(), Vec::new(), 0);
    while run.outcome().is_none() {
        out.extend((out.len()..16).map_while(|worker| run.next_job(worker)));
        most = most.max(out.len());
        let job = out.swap_remove(random.usize(..out.len()));
        match job.work(&root, (&mut solver(1), &mut KeptTree::default()), &Question::new(), false) {
            (Some(report), None) if random.u8(..8) > 0 => run.record(report).unwrap(),
            _ => run.give_back(&job),
        }
    }
    assert_eq!((run.outcome(), most), (Some(Outcome::Draw), 16));
}

#[test]
fn a_board_near_the_solved_draws_is_split_for_a_hold_and_gomoku_for_a_win() {
    for (game, split) in [("9,8,5", " all "), ("gomoku", " any ")] {
        let root = position(game, "empty");
        let job = crate::open(&root, None, 2000).unwrap().next_job(0).unwrap();
        let line = job
            .work(&root, (&mut solver(1), &mut KeptTree::default()), &Question::new(), false)
            .0
            .unwrap()
            .write(root.game());
        assert!(line.starts_with("x - ") && line.contains(split), "{line}");
    }
}
