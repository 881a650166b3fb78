//! A work folder loses nothing that it has recorded.

use std::fs;
use std::path::Path;

use forcewin::{Outcome, Position, Reason};
use forcewin_run::{Error, Limits, Report, Run};
use tempfile::tempdir;

use crate::{open, position, proof, settled, solver, verify};

const JOB: u64 = 300;

fn root() -> Position {
    position("6,4,4", "empty")
}

fn lines(folder: &Path) -> usize {
    fs::read(folder.join("journal")).unwrap().iter().filter(|&&byte| byte == b'\n').count()
}

#[test]
fn a_folder_of_version_1_opens_whole() {
    let folder = crate::copy_of("version-1");
    let (before, mut run) =
        (lines(folder.path()), open(&root(), Some(folder.path()), JOB).unwrap());
    assert_eq!((run.outcome(), run.damaged_lines()), (Some(Outcome::Draw), 0));
    assert_eq!(verify(&proof(&mut run)).unwrap().1, "draw");
    assert_eq!(lines(folder.path()), before);
}

#[test]
fn a_journal_of_version_1_keeps_its_leads() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("journal"), include_str!("../data/version-1-leads.journal"))
        .unwrap();
    let run = open(&position("7,7,5", "empty"), Some(folder.path()), JOB).unwrap();
    assert_eq!((run.outcome(), run.damaged_lines()), (Some(Outcome::Draw), 0));
    assert!(run.outline().unwrap().to_string().contains("\n+0 "));
}

#[test]
fn a_run_goes_on_from_a_journal_that_is_cut_anywhere() {
    let (folder, copy) = (tempdir().unwrap(), tempdir().unwrap());
    drop(settled(&root(), Some(folder.path()), JOB, 1));
    let journal = fs::read(folder.path().join("journal")).unwrap();
    for length in (0..journal.len()).step_by(journal.len() / 40) {
        fs::write(copy.path().join("journal"), &journal[..length]).unwrap();
        let run = settled(&root(), Some(copy.path()), JOB, 2);
        assert_eq!((run.outcome(), run.damaged_lines()), (Some(Outcome::Draw), 0));
        let whole = journal[..length].iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
        assert!(fs::read(copy.path().join("journal")).unwrap().starts_with(&journal[..whole]));
    }
}

#[test]
fn limits_only_pause_the_search_and_the_proof() {
    let (folder, root, mut pauses) = (tempdir().unwrap(), position("7,4,4", "empty"), [0; 2]);
    let text = loop {
        let (mut run, limits) =
            (open(&root, Some(folder.path()), 2000).unwrap(), Limits::new(None, Some(30_000)));
        let proof = run.search(&solver(1), &limits, &drop).and_then(|()| {
            let mut proof = Vec::new();
            run.prove(&solver(1), &limits, &mut proof, &drop).map(|()| proof)
        });
        match proof {
            Err(Error::Stopped(Reason::Nodes)) => pauses[usize::from(run.outcome().is_some())] += 1,
            proof => break String::from_utf8(proof.unwrap()).unwrap(),
        }
        assert!(pauses[0] + pauses[1] < 100);
    };
    assert!(pauses[1] > 0);
    assert_eq!(verify(&text).unwrap().1, "draw");
}

#[test]
fn a_limit_below_one_job_still_gets_somewhere() {
    let (folder, root) = (tempdir().unwrap(), position("7,4,4", "empty"));
    let is_settled = |_| {
        let mut run = open(&root, Some(folder.path()), 1 << 20).unwrap();
        run.search(&solver(1), &Limits::new(None, Some(4000)), &drop).is_ok()
    };
    assert!((0..100).position(is_settled).is_some_and(|runs| runs > 2));
}

#[test]
fn damage_costs_only_the_work_that_it_hits() {
    let folder = tempdir().unwrap();
    proof(&mut settled(&root(), Some(folder.path()), JOB, 1));
    for name in ["journal", "parts"] {
        let mut bytes = fs::read(folder.path().join(name)).unwrap();
        bytes[100] ^= 1;
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let before = lines(folder.path());
    let mut run = settled(&root(), Some(folder.path()), JOB, 1);
    assert_eq!(run.damaged_lines(), 1);
    assert_eq!(verify(&proof(&mut run)).unwrap().1, "draw");
    assert!((before + 1..2 * before).contains(&lines(folder.path())));
}

#[test]
fn a_folder_that_is_not_free_is_refused_and_left_as_it_is() {
    let folder = tempdir().unwrap();
    let (path, refusal) =
        (folder.path(), |root| open(&root, Some(folder.path()), JOB).err().unwrap());
    let run = settled(&root(), Some(path), JOB, 1);
    let journal = fs::read(path.join("journal")).unwrap();
    assert!(matches!(refusal(root()), Error::InUse));
    drop(run);
    assert!(
        matches!(refusal(position("6,4,4", "a1")), Error::OtherPosition(other) if *other == root())
    );
    assert_eq!(fs::read(path.join("journal")).unwrap(), journal);

    fs::write(path.join("journal"), &journal[1..]).unwrap();
    assert!(matches!(refusal(root()), Error::Damaged("journal")));
    fs::rename(path.join("journal"), path.join("notes")).unwrap();
    assert_eq!(refusal(root()).to_string(), "it has other files, and no journal");
}

#[test]
fn leads_never_make_a_folder_too_large_to_open() {
    let (folder, root) = (tempdir().unwrap(), position("9,8,5", "empty"));
    let open = || Run::open(&root, Some(folder.path()), solver(1).memory(16 << 20)).unwrap().0;
    let (mut run, leads) = (open(), " +0 a1".repeat(8000));
    for cell in root.legal_moves().map(|cell| root.game().coordinates(cell)).filter(|it| it != "a1")
    {
        let line = format!("x {cell} 1000 succeeds a1{leads}");
        run.record(Report::read(&line, &root).unwrap()).unwrap();
        let line = format!("o {cell} 1000 succeeds a1{leads}");
        run.record(Report::read(&line, &root).unwrap()).unwrap();
    }
    drop(run);
    assert_eq!(open().answer(None).nodes, 2 * 71 * 1000);
}

#[test]
fn a_settled_run_with_transpositions_is_settled_as_soon_as_it_is_opened_again() {
    for (game, moves, job_nodes) in [("5,4,4", "empty", 5), ("renju", "h8a1i9a5", 100)] {
        let (folder, root) = (tempfile::tempdir().unwrap(), position(game, moves));
        let outcome = settled(&root, Some(folder.path()), job_nodes, 1).outcome();
        assert_eq!(open(&root, Some(folder.path()), job_nodes).unwrap().outcome(), outcome);
    }
}
