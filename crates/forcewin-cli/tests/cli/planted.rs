//! A real solution to the contest problem, with mistakes that can be switched on.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use crate::harness::finish;

/// The mistakes that show on one board, with a part of what `stress` calls them.
pub const KNOWN: [(&str, &str); 10] = [
    ("ignores-o", "ignores o's wins"),
    ("six-stones", "up to 6 stones"),
    ("fastest", "the fastest win"),
    ("no-falling", "diagonal that falls"),
    ("no-rising", "diagonal that rises"),
    ("last-cell", "the last cell"),
    ("column-major", "column by column"),
    ("swapped", "swaps rows and columns"),
    ("in-one", "only wins in one move"),
    ("draws-win", "a draw as a win"),
];

/// The mistakes that take two boards.
pub const STATEFUL: [&str; 5] =
    ["memo-of-moves", "memo-of-x", "memo-of-occupied", "memo-cut-short", "stale"];

pub static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR"));
    // Test runners that start a process for each test would otherwise write one file together.
    let build = tempfile::tempdir_in(directory).unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/planted.rs");
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "-Copt-level=1", source, "--out-dir"]).arg(build.path());
    assert!(rustc.status().unwrap().success());
    let name = format!("planted{}", env::consts::EXE_SUFFIX);
    fs::rename(build.path().join(&name), directory.join(&name)).unwrap();
    directory.join(name)
});

/// What the program prints for `input`.
pub fn answers(mistake: &str, input: &str) -> String {
    let mut command = Command::new(&*PROGRAM);
    command.arg(mistake);
    finish(command, input.as_bytes()).out
}
