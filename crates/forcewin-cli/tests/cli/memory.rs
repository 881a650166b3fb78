//! `--memory` and the system's own caps.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::harness::{Dialogue, Run, file, finish, run};

/// The game whose searches go deepest, with the largest frames.
const DEEP: &str = "20,20,4,gravity";

const MB: usize = 1 << 20;

fn capped(megabytes: usize, args: &[&str]) -> Run {
    let mut shell = Command::new("sh");
    let script = format!(r#"ulimit -v {} && exec "$@""#, megabytes << 10);
    shell.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_forcewin")]).args(args);
    finish(shell, &b""[..])
}

#[test]
fn a_cap_on_the_address_space_gives_unknown_and_no_crash() {
    for (game, threads) in [(DEEP, "1"), ("20,20,5", "16")] {
        for megabytes in [50, 80, 120, 200, 400, 4500] {
            let args = ["solve", "--json", "--game", game, "--threads", threads, "--nodes", "3000"];
            let run = capped(megabytes, &[&args[..], &["empty"]].concat());
            assert_eq!((run.code, &*run.err), (3, ""), "{game} in {megabytes} MB");
            let reason = &run.json()[0]["reason"];
            assert!(reason == "nodes" || (reason == "memory" && megabytes < 200), "{run:?}");
        }
    }
}

#[test]
fn threads_count_against_the_memory() {
    for (positions, nodes) in [(1, "60000"), (64, "1000")] {
        let limits = ["--threads", "64", "--memory", "8M", "--time", "none", "--nodes", nodes];
        let mut dialogue = Dialogue::start(&[&["solve", "--json"], &limits[..]].concat());
        // Small boards come first, so that all the workers have started.
        let small = if positions > 1 { 64 } else { 0 };
        let records = [
            "(;SZ[3]RU[3,3,3])\n".repeat(small),
            format!("(;SZ[20]RU[{DEEP}])\n").repeat(positions),
        ];
        dialogue.say(&records.concat());
        (0..small).for_each(|_| assert!(dialogue.hear().contains("draw")));
        (0..positions).for_each(|_| assert!(dialogue.hear().contains(r#""reason":"nodes""#)));

        let status = fs::read_to_string(format!("/proc/{}/status", dialogue.child.id())).unwrap();
        let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
        assert!(peak.parse::<usize>().unwrap() << 10 <= (8 + 32) * MB, "{peak} kB");
    }
}

#[test]
fn a_book_has_to_fit_the_memory() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("deep.book");
    let args = ["book", "--game", "connect4", "--plies", "11", "--memory", "1M"];
    let made = run(&[&args[..], &[path.to_str().unwrap()]].concat());
    assert!(made.code == 2 && made.err.contains("138 MB; raise --memory"), "{made:?}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    fs::File::create(&path).unwrap().set_len(40 * MB as u64).unwrap();
    let used = run(&["solve", "--book", path.to_str().unwrap(), "--memory", "1M", "empty"]);
    assert!(used.code == 2 && used.err.contains("its 40 MB do not fit"), "{used:?}");
}

#[test]
fn no_depth_makes_a_picture_huge() {
    let path = file("deep.svg", "");
    for (args, words) in [
        (&["--game", "connect4", "5777131474464"][..], "A deeper tree is too large"),
        (&["--trace", "--game", "tictactoe", "empty"], "The tree is shown to depth"),
    ] {
        let run =
            run(&[&["explain", "--depth", "30", "--svg", path.to_str().unwrap()], args].concat());
        let text = run.out.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(run.code == 0 && text.contains(words), "{args:?}: {}", run.err);
        assert!(path.metadata().unwrap().len() < 12 * MB as u64, "{args:?}");
    }
}
