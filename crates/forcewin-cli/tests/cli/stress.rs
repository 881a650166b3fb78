use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::harness::{Run, command, feed, finish, run};
use crate::planted::{self, KNOWN, PROGRAM, STATEFUL};

fn stress_command(directory: &TempDir, options: &[&str], mistake: &str) -> Command {
    let mut command = command(&[&["stress"], options, &["--"]].concat());
    command.arg(&*PROGRAM).arg(mistake).current_dir(directory);
    command
}

fn stress_in(directory: &TempDir, options: &[&str], mistake: &str) -> Run {
    finish(stress_command(directory, options, mistake), &b""[..])
}

/// The report on a failure, and the input that was saved.
fn failure(options: &[&str], mistake: &str) -> (String, String) {
    let directory = TempDir::new().unwrap();
    let run = stress_in(&directory, options, mistake);
    assert_eq!(run.code, 1, "{mistake}: {run:?}");
    (run.out, fs::read_to_string(directory.path().join("failure.in")).unwrap())
}

/// The same, checking that the saved input is legal, has so many boards and is answered wrongly.
fn wrong_answer(mistake: &str, boards: usize) -> String {
    let (report, input) = failure(&[], mistake);
    let judged = feed(&["judge", "--strict"], &input);
    assert_eq!((judged.code, judged.out.lines().count()), (0, boards), "{mistake}: {report}");
    let answers = planted::answers(mistake, &input);
    assert_ne!(answers, judged.out, "{mistake}");
    for (label, answers) in [("Expected: ", judged.out), ("Got:      ", answers)] {
        assert!(report.contains(&(label.to_owned() + answers.lines().last().unwrap())), "{report}");
    }
    report
}

#[test]
fn a_correct_solution_passes_and_no_file_is_left() {
    for (options, manner) in
        [(&[][..], "none"), (&["--count", "9"], "crlf"), (&["--count", "9"], "debug")]
    {
        let directory = TempDir::new().unwrap();
        let run = stress_in(&directory, options, manner);
        assert!(run.code == 0 && run.out.starts_with("Passed: "), "{run:?}");
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
    }
}

#[test]
fn known_mistakes_are_caught_on_one_board_and_named() {
    for (mistake, name) in KNOWN {
        let report = wrong_answer(mistake, 1);
        let likely = report.lines().find(|line| line.starts_with("Likely mistake: "));
        assert!(likely.is_some_and(|line| line.contains(name)), "{mistake}: {report}");
        assert!(report.lines().last().unwrap().contains("forcewin explain "), "{report}");
    }
}

#[test]
fn kept_state_is_caught_on_two_boards() {
    for mistake in STATEFUL {
        let report = wrong_answer(mistake, 2);
        assert!(report.contains("state is kept between boards"), "{mistake}: {report}");
    }
}

#[test]
fn unknown_mistakes_are_caught_and_not_named() {
    for mistake in ["odd-cell", "rare", "four-stones"] {
        let report = wrong_answer(mistake, 1);
        assert!(!report.contains("Likely mistake"), "{mistake}: {report}");
    }
}

#[test]
fn the_board_is_filled_up_while_it_still_fails() {
    let (_, input) = failure(&[], "swapped");
    assert_eq!(input.matches('.').count(), 2, "{input}");
}

#[test]
fn each_other_fault_is_reported_as_what_it_is() {
    for (mistake, words) in [
        ("exit", &["Crash: the program exited with code 7", r"\u{1b}[31mno\u{202e}good"][..]),
        (
            "abort",
            &[if cfg!(unix) { "ended by signal SIGABRT" } else { "Crash" }, "Expected: (1,1)"],
        ),
        ("silent", &["Missing lines: the program wrote 0 lines for 1 board"]),
        ("prompt", &["Extra lines: the program wrote 2 lines for 1 board", "\"Board:\""]),
        ("blank", &["Badly formatted line: line 1"]),
        ("deaf", &["Input not read"]),
        ("flood", &["Endless output", "standard output"]),
        ("flood-errors", &["Endless output", "standard error"]),
    ] {
        let (report, input) = failure(&[], mistake);
        assert!(words.iter().all(|words| report.contains(words)), "{mistake}: {report}");
        assert!(report.len() < 3000 && input.matches('?').count() == 1, "{mistake}: {report}");
    }
}

#[test]
fn a_hang_that_takes_two_boards_is_a_time_out_on_two() {
    let (report, _) = failure(&["--time", "700ms"], "hang-on-second");
    assert!(
        report.starts_with("Time-out: the program was still running after 700ms on 2 boards."),
        "{report}"
    );
}

#[test]
fn a_slow_solution_is_spared_the_emptiest_boards_and_told_so() {
    let run = stress_in(&TempDir::new().unwrap(), &["--time", "1s", "--count", "9"], "slow");
    assert!(run.code == 0 && run.err.contains("boards of up to 6 stones are left out"), "{run:?}");
}

#[test]
fn only_a_file_that_was_named_with_force_is_replaced() {
    let directory = TempDir::new().unwrap();
    let read = |name| fs::read_to_string(directory.path().join(name)).unwrap();
    fs::write(directory.path().join("failure.in"), "mine").unwrap();
    for _ in 0..2 {
        assert!(stress_in(&directory, &[], "exit").out.contains("saved in failure-2.in"));
    }
    assert_eq!(read("failure.in"), "mine");
    stress_in(&directory, &["--force", "--save", "failure.in"], "exit");
    assert_eq!(read("failure.in"), read("failure-2.in"));
    assert_eq!(stress_in(&directory, &["--save", "no/such/place"], "exit").code, 2);
}

#[test]
fn a_program_that_cannot_be_started_is_bad_usage() {
    for (program, help) in [("echo 1; echo 2", "no shell"), ("samples/wrong.py", "interpreter")] {
        let run = run(&["stress", "--", program]);
        assert!(
            run.code == 2 && run.err.contains("cannot start") && run.err.contains(help),
            "{run:?}"
        );
    }
}

#[cfg(target_os = "linux")]
mod nothing_is_left_running {
    use std::path::Path;
    use std::process::Stdio;
    use std::thread;
    use std::time::Duration;

    use super::*;

    fn assert_all_gone(directory: &TempDir) {
        let ids = fs::read_to_string(directory.path().join("ids")).unwrap();
        let gone = ids.split(' ').filter(|id| !Path::new("/proc").join(id).exists());
        assert_eq!(gone.count(), 3, "{ids}");
    }

    #[test]
    fn after_a_pass() {
        let directory = TempDir::new().unwrap();
        assert_eq!(stress_in(&directory, &["--count", "0"], "children").code, 0);
        assert_all_gone(&directory);
    }

    #[test]
    fn after_a_time_out() {
        let directory = TempDir::new().unwrap();
        let run = stress_in(&directory, &["--time", "700ms"], "children-and-hang");
        assert!(run.code == 1 && run.out.contains("had not read its input"), "{run:?}");
        assert_all_gone(&directory);
    }

    #[test]
    fn after_a_signal() {
        crate::signals::heed_hangups();
        for signal in ["INT", "TERM", "HUP"] {
            let directory = TempDir::new().unwrap();
            let mut command = stress_command(&directory, &["--time", "none"], "children-and-hang");
            let mut child = command.stderr(Stdio::null()).spawn().unwrap();
            while !directory.path().join("ids").exists() && child.try_wait().unwrap().is_none() {
                thread::sleep(Duration::from_millis(5));
            }
            crate::signals::send(signal, child.id());
            assert_eq!(child.wait().unwrap().code(), Some(130));
            assert_all_gone(&directory);
        }
    }
}
