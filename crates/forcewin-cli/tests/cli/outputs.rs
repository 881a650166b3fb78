//! Which files an output may replace.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::harness::{Dialogue, Run, command, finish};

/// A command for each option that names a file, which is to follow it, and whether the file is of
/// forcewin's own kinds.
const WRITERS: [(&str, bool); 14] = [
    ("solve .o./.x./... --proof", true),
    ("solve .o./.x./... --outline", true),
    ("solve .o./.x./... --svg", true),
    ("explain .o./.x./... --svg", true),
    ("verify small.outline --emit", true),
    ("book --game 4,3,3,gravity --plies 1", true),
    ("solve .o./.x./... --sgf", false),
    ("solve --game gomoku h8a1i8a3j8a5 --lib", false),
    ("review --game tictactoe b2b3b1 --sgf", false),
    ("review --game gomoku --threats fours h8a1i8a3j8 --lib", false),
    ("generate --count 2 --output", false),
    ("generate --count 2 --answers", false),
    ("generate --count 2 --win-in 2 --output", false),
    ("stress --count 2 --save", false),
];

fn run_in(folder: &TempDir, words: &str) -> Run {
    let mut command = command(&Vec::from_iter(words.split_whitespace()));
    command.current_dir(folder);
    if words.starts_with("stress") {
        command.args(["--", env!("CARGO_BIN_EXE_forcewin"), "--version"]);
    }
    finish(command, &b""[..])
}

fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    assert_eq!(run_in(&folder, "solve .o./.x./... --outline small.outline").code, 0);
    folder
}

fn assert_kept(folder: &TempDir, words: &str, name: &str, cause: &str) {
    let before = fs::read(folder.path().join(name)).unwrap();
    let refused = run_in(folder, words);
    assert!(refused.code == 2 && refused.err.contains(cause), "{words}: {refused:?}");
    assert_eq!((&*refused.out, fs::read(folder.path().join(name)).unwrap()), ("", before));
}

#[test]
fn only_our_own_file_of_the_same_kind_is_replaced_without_force() {
    for (writer, is_own) in WRITERS {
        let (folder, words) = (folder(), format!("{writer} out"));
        let (out, forced) = (folder.path().join("out"), format!("{words} --force"));
        fs::write(&out, "<svg>mine</svg>").unwrap();
        assert_kept(&folder, &words, "out", "pass --force to replace it");
        assert_ne!(run_in(&folder, &forced).code, 2, "{writer}");
        assert_ne!(fs::read(&out).unwrap(), b"<svg>mine</svg>", "{writer}");
        assert_eq!(run_in(&folder, &words).code != 2, is_own, "{writer}");
        fs::write(&out, "").unwrap();
        assert_ne!(run_in(&folder, &words).code, 2, "{writer}");
        if !writer.ends_with("--outline") && !writer.starts_with("verify") {
            assert_kept(&folder, &format!("{writer} small.outline"), "small.outline", "--force");
        }
    }
}

#[test]
fn no_input_is_replaced_even_with_force() {
    let folder = folder();
    run_in(&folder, "book --game 4,3,3,gravity --plies 1 b.book");
    fs::write(folder.path().join("a.sgf"), "(;SZ[3]RU[3,3,3];B[bb];W[ba])").unwrap();
    for (words, name) in [
        ("solve --book b.book --svg b.book 1", "b.book"),
        ("explain --book b.book --svg b.book 1", "b.book"),
        ("review --book b.book --sgf b.book 1", "b.book"),
        ("review --sgf a.sgf ./a.sgf", "a.sgf"),
        ("review --sgf a.sgf .", "a.sgf"),
        ("verify --emit small.outline small.outline", "small.outline"),
    ] {
        assert_kept(&folder, &format!("{words} --force"), name, "it is the input file");
    }
    let mut program = command(&["stress", "--force", "--save", "a.sgf", "--", "sh", "a.sgf"]);
    program.current_dir(&folder);
    assert!(finish(program, &b""[..]).err.contains("it is the input file"));
}

#[test]
fn a_wildcard_after_sgf_costs_no_record() {
    let folder = tempdir().unwrap();
    for name in ["a.sgf", "b.sgf"] {
        fs::write(folder.path().join(name), "(;SZ[3]RU[3,3,3];B[bb];W[ba])").unwrap();
    }
    assert_kept(&folder, "review --sgf a.sgf b.sgf", "a.sgf", "that file exists");
}

#[test]
fn what_a_killed_run_has_left_is_cleared_and_a_living_ones_draft_is_not() {
    let folder = tempdir().unwrap();
    let files = |folder: &Path| fs::read_dir(folder).unwrap().count();
    let living = Dialogue::amid_writing(&folder.path().join("never"));
    run_in(&folder, "solve .o./.x./... --proof out");
    assert_eq!(files(folder.path()), 2);
    drop(living);
    run_in(&folder, "solve .o./.x./... --proof out");
    assert_eq!(files(folder.path()), 1);
}
