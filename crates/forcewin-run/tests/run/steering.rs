//! What steers a run in five in a row, and what it foresees.

use forcewin::{Outcome, Position, Question};

use forcewin_analysis::tree::KeptTree;
use forcewin_run::{Limits, Run, Via};

use crate::{position, proof, solver, verify};

fn run_via(root: &Position, moves: &str) -> Run {
    let mut via = Via::default();
    assert!(via.add(root, &position("renju", moves)));
    let mut run = crate::open(root, None, 50).unwrap().via(via);
    run.search(&solver(1), &Limits::new(None, None), &|_| ()).unwrap();
    run
}

#[test]
fn a_run_wins_with_the_move_that_it_is_sent_through_or_with_its_mirror_image() {
    let root = position("renju", "h8a1i9a5g9o1");
    for (moves, name) in [("h8a1i9a5g9o1h9", "h9"), ("h8o1g9o5i9a1h10", "h10")] {
        let mut run = run_via(&root, moves);
        let answer = run.answer(None);
        assert_eq!(root.game().move_name(answer.best_move.unwrap()), name);
        assert_eq!(verify(&proof(&mut run)).unwrap().1, "win");
    }
}

#[test]
fn a_losing_move_that_it_is_sent_through_changes_no_result() {
    let root = position("renju", "h8c3i9d3g9e3a15o15h10o13o1b3");
    let answer = run_via(&root, "h8c3i9d3g9e3a15o15h10o13o1b3a1").answer(None);
    assert_eq!(answer.outcome, solver(1).solve(&root, &Question::new()).outcome);
    assert_ne!(answer.outcome, Outcome::Win);
}

#[test]
fn a_win_steers_a_run_on_its_shifted_mirror_image_on_another_board() {
    for (name, image) in [("h9", "j10"), ("h10", "k10")] {
        let root = position("renju", "h8a1i9a5g9o1");
        let outline = run_via(&root, &format!("h8a1i9a5g9o1{name}")).outline().unwrap();
        let (root, mut via) = (position("17,17,5", "i10b3j11f3j9b17"), Via::default());
        via.add_patterns(&outline);
        let mut run = crate::open(&root, None, 50).unwrap().via(via);
        run.search(&solver(1), &Limits::new(None, None), &|_| ()).unwrap();
        assert_eq!(root.game().move_name(run.answer(None).best_move.unwrap()), image);
        assert_eq!(verify(&proof(&mut run)).unwrap().1, "win");
    }
}

#[test]
fn a_position_that_does_not_follow_is_refused() {
    let root = position("renju", "h8h9");
    for moves in ["h8h9", "h8", "h8i9i7"] {
        assert!(!Via::default().add(&root, &position("renju", moves)), "{moves}");
    }
}

#[test]
fn the_jobs_of_an_appraised_run_are_small_and_its_progress_gets_a_forecast() {
    let root = position("renju", "h8h9i9");
    let (mut run, mut solver) = Run::open(&root, None, solver(1)).unwrap();
    let (tree, mut sizes) = (&mut KeptTree::default(), Vec::new());
    for _ in 0..2 {
        let job = run.next_job(0).unwrap();
        sizes.push(job.write(root.game()).rsplit(' ').next().unwrap().to_owned());
        run.record(job.work(&root, (&mut solver, tree), &Question::new(), false).0.unwrap())
            .unwrap();
    }
    assert_eq!(sizes, ["262144", "32768"]);
    assert!(!run.progress().unwrap().to_string().contains("left"));
    assert!(run.search(&solver, &Limits::new(None, Some(1_900_000)), &|_| ()).is_err());
    let progress = run.progress().unwrap().to_string();
    assert!(progress.contains(" moves, with likely "), "{progress}");
}

#[test]
fn idle_workers_are_not_spent_on_the_win_of_the_side_that_is_behind() {
    let root = position("renju", "h8h9i9");
    let (mut run, mut solver) = Run::open(&root, None, solver(1)).unwrap();
    let (tree, mut sides) = (&mut KeptTree::default(), String::new());
    for job in Vec::from_iter((0..2).map_while(|worker| run.next_job(worker))) {
        run.record(job.work(&root, (&mut solver, tree), &Question::new(), false).0.unwrap())
            .unwrap();
    }
    while let Some(job) = run.next_job(sides.len()) {
        sides += &job.write(root.game())[..1];
    }
    assert!(sides.len() > 100 && !sides.contains('o'), "{sides}");
}
