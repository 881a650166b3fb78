//! The command `forcewin-verified`.

use std::io::Write;
use std::process::{Command, Stdio};

use super::seeds::forcewin;
use crate::edit;
use crate::proofs::FORK;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The exit code, the output and the errors.
fn run(arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut command = Command::new(super::program("forcewin-verified").unwrap());
    command.args(arguments).current_dir(ROOT);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, errors)
}

#[test]
#[ignore = "needs Lean: run scripts/test lean"]
fn it_prints_what_a_file_or_its_input_proves() {
    let proved = "game 3,3,3\nboard .o./.x./...\nturn x\noutcome win\nproved\n";
    let expected = (0, proved.into(), String::new());
    assert_eq!(run(&["crates/forcewin-check/tests/proofs/fork.proof"], b""), expected);
    assert_eq!(run(&["-"], FORK.as_bytes()), expected);
}

#[test]
#[ignore = "needs Lean: run scripts/test lean"]
fn it_names_the_line_that_is_wrong() {
    let error = "error: <stdin>:8: the proof is invalid: b1 does not win at once\n";
    let wrong = edit(FORK, "else c1", "else b1");
    assert_eq!(run(&["-"], wrong.as_bytes()), (1, String::new(), error.into()));
}

#[test]
#[ignore = "needs Lean: run scripts/test lean"]
fn it_says_what_it_cannot_read() {
    for (arguments, error) in [(&["missing"][..], "error: cannot read missing"), (&[], "Usage:")] {
        let (code, output, errors) = run(arguments, b"");
        assert_eq!((code, &*output), (2, ""));
        assert!(errors.starts_with(error), "{errors}");
    }
}

#[test]
#[ignore = "needs Lean: run scripts/test lean"]
fn it_accepts_the_stored_files_as_forcewin_emits_them() {
    for name in ["win.outline", "draw.proof.gz", "win-gomoku.proof", "win-see.proof"] {
        let path = format!("{ROOT}/tests/stored/{name}");
        let (code, output, errors) = run(&["-"], &forcewin(&["verify", "--emit", "-", &path]));
        assert!(code == 0 && output.ends_with("proved\n"), "{name}: {errors}");
    }
}

#[test]
#[ignore = "needs Lean: run scripts/test lean"]
fn it_says_how_to_check_an_outline_or_a_packed_file() {
    for name in ["win.outline", "draw.proof.gz"] {
        let (code, _, errors) = run(&[&format!("tests/stored/{name}")], b"");
        assert!(code == 2 && errors.contains("forcewin verify --emit -"), "{name}: {errors}");
    }
}
