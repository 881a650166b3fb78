use std::io::{self, Read};
use std::process::Command;

use crate::harness::{Run, SAMPLE, cases, command, finish, run};

/// Runs the command within 1 GB of address space, where the system can set such a limit.
fn confined(args: &[&str], input: impl Read + Send) -> Run {
    if !cfg!(target_os = "linux") {
        return finish(command(args), input);
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -v 1048576 && exec "$@""#, "sh", env!("CARGO_BIN_EXE_forcewin")]);
    shell.args(args);
    finish(shell, input)
}

#[track_caller]
fn assert_refused(run: &Run, words: &[&str]) {
    assert_eq!(run.code, 2, "{run:?}");
    assert!(run.err.len() < 1000, "{} bytes of errors", run.err.len());
    for word in words {
        assert!(run.err.contains(word), "{word:?} is not in:\n{}", run.err);
    }
}

#[test]
fn a_malformed_board_ends_judge_and_keeps_the_answers_before_it() {
    for (board, words) in [
        ("..../.xo../..../....", ["5 cells", "<stdin>:8"]),
        ("..../..../.z../....", ["z", "<stdin>:9:2"]),
        ("..../.xo.", ["row", "<stdin>:"]),
    ] {
        let run = confined(&["judge"], cases(&[SAMPLE, board]).as_bytes());
        assert_refused(&run, &words);
        assert_eq!(run.out, "(0,1)\n");
    }
}

#[test]
fn each_fault_in_a_position_is_named_with_its_place() {
    for (game, position, cause) in [
        ("4,4,4", "..../.xo../..../....", "5 cells"),
        ("4,4,4", "..../.xz./..../....", "z"),
        ("4,4,4", "..../.xo./....", "row"),
        ("tictactoe", "b2a1b2", "b2"),
        ("connect4", "1111111", "full"),
        ("connect4", "12121212", "after the end"),
        ("3,3,3,gravity", ".../.x./...", "float"),
        ("tictactoe", "xx./.../...", "--turn"),
    ] {
        let piped = confined(&["solve", "--game", game], format!("\n{position}\n").as_bytes());
        assert_refused(&piped, &[cause, "<stdin>:2"]);
        assert_refused(&run(&["solve", "--game", game, position]), &[cause, "<argument 1>:1"]);
    }
}

#[test]
fn an_error_shows_its_place_and_the_way_out() {
    let expected = "\
error: this row has 5 cells, but the board is 4 wide
 --> <stdin>:3:5
  |
3 | .xo..
  |     ^
  |
  = help: give every row the same number of cells, with `.` for an empty one
";
    assert_eq!(confined(&["judge"], &b"?\n....\n.xo..\n"[..]).err, expected);
}

#[test]
fn the_column_counts_from_the_start_of_a_long_line() {
    let board = format!("{}.x./.z./...", " ".repeat(100));
    assert_refused(&run(&["solve", &board]), &["<argument 1>:1:106\n"]);
}

#[test]
fn binary_data_and_a_huge_line_get_a_short_message() {
    let binary: Vec<u8> = (0..1_000_000_u64).map(|n| (n * n * n % 65521) as u8).collect();
    for command in ["judge", "solve"] {
        assert_refused(&confined(&[command], &binary[..]), &["<stdin>:1"]);
        assert_refused(&confined(&[command], io::repeat(b'x').take(200 << 20)), &["<stdin>:1"]);
    }
}

#[test]
fn bad_options_are_usage_errors() {
    for (option, value, cause) in [
        ("--game", "27,4,4", "26"),
        ("--game", "21,21,5", "400"),
        ("--game", "chess", "tictactoe"),
        ("--turn", "z", "--turn"),
        ("--time", "soon", "10s"),
        ("--memory", "256", "256M"),
        ("--threads", "0", "from 1"),
    ] {
        assert_refused(&run(&["solve", option, value, SAMPLE]), &[cause]);
    }
}

#[test]
fn a_missing_file_and_a_directory_are_named() {
    for command in ["judge", "solve"] {
        assert_refused(&run(&[command, "data/win.in"]), &["no such file: data/win.in"]);
        assert_refused(&run(&[command, "samples"]), &["samples is a directory"]);
    }
}

#[test]
fn more_memory_than_the_system_allows_does_no_harm() {
    let args = ["solve", "--memory", "64G", "--threads", "256", "--json"];
    let run = confined(&args, format!("{SAMPLE}\n").repeat(1000).as_bytes());
    assert_eq!((run.code, run.out.matches("\"win\"").count()), (0, 1000), "{}", run.err);
}

#[cfg(unix)]
#[test]
fn no_control_character_gets_through() {
    const HOSTILE: &str = "\x1b]0;title\x07\u{9b}2J\u{202e}\x08";
    let text = format!("?\nxxxx\nooo.\n....\n....\n?\n.x{HOSTILE}\n");
    let path = crate::harness::file(&format!("{HOSTILE}.in"), text);
    let (path, option) = (path.to_str().unwrap(), format!("--{HOSTILE}"));
    let (missing, board) = (format!("gone{HOSTILE}.in"), format!("{SAMPLE}\x1b\u{202e}"));
    let runs: [&[&str]; 10] = [
        &["judge", path],
        &["judge", "--strict", path],
        &["judge", &missing],
        &["solve", path, &missing, &board],
        &["solve", "--json", path, &missing, &board],
        &["solve", "--game", HOSTILE],
        &["solve", "--turn", HOSTILE],
        &["solve", &option],
        &["completions", HOSTILE],
        &[HOSTILE],
    ];
    for args in runs {
        // With colour forced, nothing is stripped on the way out, just as on a terminal.
        let mut command = command(args);
        command.env("CLICOLOR_FORCE", "1");
        let run = finish(command, io::empty());
        assert!(run.code != 0 && !run.err.is_empty(), "{run:?}");
        let printed = (run.out + &run.err).replace("\x1b[", "");
        let is_hostile = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(!printed.contains(is_hostile), "{args:?} printed {printed:?}");
    }
    // Its name would trouble whoever lists the directory.
    std::fs::remove_file(path).unwrap();
}
