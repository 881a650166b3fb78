//! `solve --work`, `solve --outline`, and `verify` of an outline.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use tempfile::{TempDir, tempdir};

use crate::harness::{ENDLESS, command, feed, run};

fn inside(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().into()
}

#[test]
fn a_run_that_is_killed_goes_on_to_a_proof_and_an_outline() {
    let folder = tempdir().unwrap();
    let [work, proof, outline] =
        ["work", "a.proof.gz", "a.outline"].map(|name| inside(&folder, name));
    let args = [
        "solve",
        "--game=8,4,4",
        "--time=none",
        "--work",
        &work,
        "--proof",
        &proof,
        "--outline",
        &outline,
        "empty",
    ];
    let mut child = command(&args).stdout(Stdio::null()).spawn().unwrap();
    let journal = || fs::read_to_string(format!("{work}/journal")).unwrap_or_default();
    while journal().lines().count() < 6 {
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let (before, resumed) = (journal(), run(&args));
    assert!(resumed.code == 0 && resumed.out.contains("Wrote the outline to"), "{resumed:?}");
    assert!(journal().starts_with(before.rsplit_once('\n').unwrap().0));
    for file in [proof, outline] {
        assert_eq!(run(&["verify", "--json", &file]).json()[0]["outcome"], "draw");
    }
}

#[test]
fn a_limit_pauses_a_run_and_says_how_far_it_has_got() {
    let folder = tempdir().unwrap();
    let args = [
        "solve",
        "--game=8,8,5",
        "--nodes=20000",
        "--threads=1",
        "--json",
        "--work",
        &inside(&folder, "work"),
        "empty",
    ];
    let [first, second] = [run(&args), run(&args)];
    assert_eq!((first.code, &first.json()[0]["reason"]), (3, &"nodes".into()));
    assert!(first.err.contains("paused at 0 of 10 moves; the same command goes on"), "{first:?}");
    assert_eq!(second.json()[0]["nodes"], 40_000);
}

#[test]
fn a_folder_or_a_file_that_cannot_be_used_is_named() {
    let folder = tempdir().unwrap();
    let work = inside(&folder, "work");
    let solve = |more: &[&str]| run(&[&["solve", "--game=3,3,3", "--work", &work], more].concat());
    assert_eq!(solve(&["b2"]).code, 0);
    let journal = format!("{work}/journal");
    for (more, cause) in [
        (&["a1"][..], "it holds the work on another position: 3,3,3 .../.x./..., o to move"),
        (&["b2", "a1"], "--work"),
        (&["b2", "--all"], "cannot be used with"),
        (&["b2", "--proof", &journal], "it is the input file"),
    ] {
        let refused = solve(more);
        assert!(refused.code == 2 && refused.err.contains(cause), "{refused:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_a_run_and_loses_nothing() {
    let folder = tempdir().unwrap();
    let [work, proof] = ["work", "a.proof"].map(|name| inside(&folder, name));
    let args = ["solve", "--game=7,4,4", "--work", &work, "--proof", &proof, "empty"];
    let mut capped = std::process::Command::new("sh");
    capped.args(["-c", "ulimit -f 1; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_forcewin")]);
    capped.args(args);
    let stopped = crate::harness::finish(capped, &[][..]);
    assert!(
        stopped.code == 2 && stopped.err.to_lowercase().contains("file too large"),
        "{stopped:?}"
    );
    assert_eq!((run(&args).err, run(&["verify", &proof]).code), (String::new(), 0));
}

#[test]
fn an_outline_with_a_false_claim_fails_and_a_hard_one_reaches_its_limit() {
    let outline = run(&["solve", "--game=5,5,4", "--outline=/dev/stdout", "empty"]).out;
    assert_eq!(feed(&["verify", "-"], &outline).code, 0);
    let refused = feed(&["verify", "-"], outline.replace("draw", "win"));
    assert!(refused.code == 1 && refused.err.contains("<stdin>:5"), "{refused:?}");

    let board = vec![".".repeat(12); 12].join("/");
    let hard = format!(
        "forcewin-proof 2\ngame {ENDLESS}\nboard {board}\nturn x\noutcome win\noutline 1\n"
    );
    let stopped = feed(&["verify", "--json", "--time=50ms", "-"], hard);
    assert_eq!((stopped.code, &stopped.json()[0]["valid"]), (3, &().into()));
}

#[test]
fn a_check_that_is_killed_goes_on_and_emits_the_whole_proof() {
    let folder = tempdir().unwrap();
    let [work, outline] = ["work", "a.outline"].map(|name| inside(&folder, name));
    assert_eq!(
        run(&["solve", "--game=8,4,4", "--time=none", "--outline", &outline, "empty"]).code,
        0
    );
    let args = ["verify", "--threads=1", "--work", &work, &outline];
    let mut child = command(&args).stdout(Stdio::null()).spawn().unwrap();
    let journal = || fs::read_to_string(format!("{work}/journal")).unwrap_or_default();
    while !journal().contains("packed") {
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let (before, resumed) = (journal(), run(&[&args[..], &["--emit", "-"]].concat()));
    assert!(resumed.code == 0 && resumed.err.contains("The proof is valid"), "{}", resumed.err);
    assert!(journal().starts_with(before.rsplit_once('\n').unwrap().0));
    assert!(!resumed.out.contains("outline"));
    assert_eq!(feed(&["verify", "--json", "-"], resumed.out).json()[0]["outcome"], "draw");
}

#[test]
fn the_main_lines_of_an_outline_are_saved_once_it_has_passed() {
    let folder = tempdir().unwrap();
    let [work, outline, sgf, lib] =
        ["w", "a.outline", "a.sgf", "a.lib"].map(|it| inside(&folder, it));
    let solve =
        ["solve", "--game=renju", "--job-nodes=1024", "--work", &work, "--outline", &outline];
    assert_eq!(run(&[&solve[..], &["h8a1i9a5"]].concat()).code, 0);
    let wrong = fs::read_to_string(&outline).unwrap().replace("outcome win", "outcome loss");
    assert_eq!(feed(&["verify", "--sgf", &sgf, "-"], wrong).code, 1);
    assert!(fs::metadata(&sgf).is_err());

    assert_eq!(run(&["verify", "--sgf", &sgf, "--lib", &lib, &outline]).code, 0);
    assert!(fs::read_to_string(&sgf).unwrap().contains("the moves that are not shown lose too"));
    let ends = run(&["solve", "--json", &lib]).json();
    assert!(!ends.is_empty() && ends.iter().all(|it| it["turn"] == "o" && it["outcome"] == "loss"));
}

#[test]
fn a_draw_and_a_whole_proof_have_no_main_lines() {
    let folder = tempdir().unwrap();
    let [proof, outline, sgf] = ["a.proof", "a.outline", "a.sgf"].map(|it| inside(&folder, it));
    assert_eq!(
        run(&["solve", "--game=3,3,3", "--proof", &proof, "--outline", &outline, "empty"]).code,
        0
    );
    for file in [proof, outline] {
        let refused = run(&["verify", "--sgf", &sgf, &file]);
        assert!(refused.code == 2 && refused.err.contains("outline of a win"), "{}", refused.err);
    }
}

#[test]
fn a_position_to_go_through_must_follow_from_the_start() {
    let folder = tempdir().unwrap();
    let work = inside(&folder, "work");
    for (via, cause) in [("h8i9i7", "does not follow"), ("h8h8", "twice")] {
        let refused = run(&["solve", "--game=renju", "--work", &work, "--via", via, "h8h9"]);
        assert!(refused.code == 2 && refused.err.contains(cause), "{}", refused.err);
        assert!(fs::metadata(&work).is_err());
    }
}

#[test]
fn a_run_is_steered_by_an_outline_from_another_board_and_by_no_other_file() {
    let folder = tempdir().unwrap();
    let [first, second, outline, other] =
        ["first", "second", "win.outline.gz", "other"].map(|name| inside(&folder, name));
    let solve = |options: &[&str]| {
        run(&[&["solve", "--threads=1", "--job-nodes=1024", "--json"], options].concat())
    };
    let steered = ["--via=h8a1i9a5j8", "--outline", &outline, "h8a1i9a5"];
    assert_eq!(solve(&[&["--game=renju", "--work", &first], &steered[..]].concat()).code, 0);
    let like = |file| solve(&["--game=17,17,5", "--work", &second, "--like", file, "i9b2j10b6"]);
    fs::write(&other, "h8h9\n".repeat(9)).unwrap();
    let refused = like(&other);
    assert!(refused.code == 2 && refused.err.contains("is no outline: line 1"), "{}", refused.err);
    assert!(like(&outline).out.contains(r#""name":"k9""#));
}
