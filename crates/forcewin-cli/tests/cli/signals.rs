use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::{fs, iter};

use tempfile::TempDir;

use crate::harness::{Dialogue, ENDLESS, SAMPLE, cases, command, file, many_boards};

pub fn press_ctrl_c(dialogue: &Dialogue) {
    send("INT", dialogue.child.id());
}

/// Lets commands hear a hangup even if the tests run under `nohup`. A child inherits that a signal is
/// ignored, but not that it is handled.
pub fn heed_hangups() {
    static HEARD: AtomicBool = AtomicBool::new(false);
    signal_hook::flag::register(signal_hook::consts::SIGHUP, &HEARD).unwrap();
}

pub fn send(signal: &str, process: u32) {
    let kill = format!("kill -{signal} {process}");
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Interrupts `solve` after its first answer, and returns the lines that follow that answer.
fn interrupt_endless_searches() -> Vec<String> {
    let over = "1,2,1,2,1,2,1,2,1";
    let args = ["solve", "--json", "--threads", "2", "--game", ENDLESS, "--time", "none"];
    let mut dialogue = Dialogue::start(&[&args[..], &[over, "empty", "empty", "empty"]].concat());
    assert!(dialogue.hear().contains(r#""outcome":"loss""#));
    press_ctrl_c(&dialogue);
    let rest = iter::repeat_with(|| dialogue.hear()).take_while(|line| !line.is_empty()).collect();
    assert_eq!(dialogue.child.wait().unwrap().code(), Some(130));
    rest
}

#[test]
fn ctrl_c_prints_the_positions_under_way_and_skips_the_rest() {
    // On a busy machine the signal may come before any search has begun.
    let mut tries = iter::repeat_with(interrupt_endless_searches).take(20);
    let lines = tries.find(|lines| !lines.is_empty()).expect("a position is printed");
    assert!(lines.len() <= 2, "{lines:?}");
    for line in lines {
        assert!(line.contains(r#""outcome":"unknown","reason":"interrupted""#), "{line}");
    }
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    for (args, input) in [("solve", format!("{SAMPLE}\n")), ("judge", cases(&[SAMPLE]))] {
        let mut dialogue = Dialogue::start(&[args]);
        dialogue.say(&input);
        assert_ne!(dialogue.hear(), "");
        // `wait` would close standard input, and that alone would end the command.
        let _stdin = dialogue.child.stdin.take();
        press_ctrl_c(&dialogue);
        assert_eq!(dialogue.child.wait().unwrap().code(), Some(130));
    }
}

#[test]
fn ctrl_c_ends_a_long_search_of_judge() {
    let mut dialogue = Dialogue::start(&["judge", "--game", ENDLESS]);
    let empty = ["............"; 12].join("/");
    dialogue.say(&cases(&[format!("{}xxxxxoooo...", &empty[..143]), empty]));
    assert_eq!(dialogue.hear(), "#####\n");
    press_ctrl_c(&dialogue);
    assert_eq!(dialogue.hear(), "");
    assert_eq!(dialogue.child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let path = file("closed-pipe.in", cases(&many_boards(100_000)));
    for name in ["judge", "solve"] {
        let mut command = command(&[name, path.to_str().unwrap()]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100_000]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for name in ["judge", "solve"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = command(&[name, "samples/contest.in"]).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the output"));
    }
}

#[test]
fn ctrl_c_prints_what_a_review_knows() {
    let endless = format!("(;SZ[12]RU[{ENDLESS}];B[al];W[bl])");
    let interrupt = || {
        let mut dialogue = Dialogue::start(&["review", "--json", "--time", "none", "-"]);
        dialogue.say(&format!("(;SZ[2]RU[0];B[aa]){endless}\n"));
        assert!(dialogue.hear().contains("held") && dialogue.hear().contains("summary"));
        press_ctrl_c(&dialogue);
        let lines = [dialogue.hear(), dialogue.hear(), dialogue.hear()];
        assert_eq!(dialogue.child.wait().unwrap().code(), Some(130));
        lines
    };
    // On a busy machine the signal may come before the second game has been read.
    let mut tries = iter::repeat_with(interrupt).take(20);
    for line in tries.find(|lines| !lines[0].is_empty()).expect("a review is printed") {
        assert!(line.contains(r#""outcome":"unknown","reason":"interrupted""#), "{line}");
    }
}

#[test]
fn termination_and_a_hangup_leave_no_file_behind() {
    heed_hangups();
    for signal in ["TERM", "HUP"] {
        let folder = TempDir::new().unwrap();
        let files = || fs::read_dir(&folder).unwrap().count();
        let mut dialogue = Dialogue::amid_writing(&folder.path().join("out"));
        let _stdin = dialogue.child.stdin.take();
        assert_eq!(files(), 1);
        send(signal, dialogue.child.id());
        assert_eq!((dialogue.child.wait().unwrap().code(), files()), (Some(130), 0), "{signal}");
    }
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap '' HUP; exec "$0" judge"#, env!("CARGO_BIN_EXE_forcewin")]);
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        child.stdin.as_ref().unwrap().write_all(cases(&[SAMPLE]).as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "(0,1)");
        send("HUP", child.id());
    }
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_closed_pipe_does_not_cost_generate_its_file() {
    let path = file("closed-pipe.out", "");
    for options in ["--answers", "--answers - --output", "--win-in 2 --answers"] {
        let args = ["generate", "--count", "5"].into_iter().chain(options.split(' '));
        let args = Vec::from_iter(args.chain(path.to_str()));
        assert!(command(&args).output().unwrap().status.success());
        let whole = fs::read_to_string(&path).unwrap();
        fs::remove_file(&path).unwrap();

        let (_, closed) = std::io::pipe().unwrap();
        let output = command(&args).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
        assert_eq!(fs::read_to_string(&path).unwrap(), whole);
        fs::remove_file(&path).unwrap();
    }
}
