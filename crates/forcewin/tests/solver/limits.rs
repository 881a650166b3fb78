//! A search that is stopped says so, and leaves the solver fit for the next one.

use std::thread;
use std::time::Duration;

use forcewin::{Answer, Game, Monitor, Outcome, Position, Question, Reason, Solver};

/// A position that no search will finish.
fn hopeless() -> Position {
    Position::new(Game::GOMOKU)
}

fn assert_stopped(answer: &Answer, reason: Reason) {
    assert_eq!(answer.outcome, Outcome::Unknown(reason));
    assert_eq!(answer.proved, Outcome::Unknown(reason));
    assert_eq!(answer.stopped, Some(reason));
    assert_eq!((answer.best_move, answer.plies, answer.score), (None, None, None));
    assert!(answer.line.is_empty());
}

#[test]
fn a_limit_gives_unknown_and_does_not_outlast_its_question() {
    let limits = [
        (Question::new().nodes(1000), Reason::Nodes),
        (Question::new().time(Duration::from_millis(1)), Reason::Time),
    ];
    for threads in [1, 3] {
        let mut solver = Solver::new().book(None).threads(threads);
        for (question, reason) in limits.clone() {
            assert_stopped(&solver.solve(&hopeless(), &question.line(true)), reason);
            let next = solver.solve(&Position::new(Game::POJ1568), &Question::new());
            assert_eq!((next.outcome, next.stopped), (Outcome::Draw, None));
        }
    }
}

#[test]
fn an_interrupt_before_the_search_gives_unknown() {
    let monitor = Monitor::new();
    let mut solver = Solver::new().book(None).monitor(monitor.clone());
    monitor.interrupt();
    assert_stopped(&solver.solve(&hopeless(), &Question::new()), Reason::Interrupted);
    assert_eq!(solver.first_win(&hopeless()), Err(Reason::Interrupted));
}

#[test]
fn an_interrupt_during_the_search_gives_unknown() {
    for threads in [1, 3] {
        let monitor = Monitor::new();
        let mut solver = Solver::new().book(None).threads(threads).monitor(monitor.clone());
        let search = thread::spawn(move || solver.solve(&hopeless(), &Question::new()));
        while monitor.nodes() == 0 && !search.is_finished() {
            thread::yield_now();
        }
        monitor.interrupt();
        assert_stopped(&search.join().unwrap(), Reason::Interrupted);
    }
}
