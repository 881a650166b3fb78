use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::harness::{ENDLESS, Run, SAMPLE, feed, run};

/// A directory that holds one file, `old`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        fs::write(folder.path("old"), SAMPLE).unwrap();
        folder
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    fn assert_untouched(&self) {
        assert_eq!((self.files(), &*fs::read_to_string(self.path("old")).unwrap()), (1, SAMPLE));
    }
}

fn prove(path: &str, args: &[&str]) -> Run {
    run(&[&["solve", "--force", "--proof", path], args].concat())
}

fn proof_of_a_draw(name: &str) -> Vec<u8> {
    let folder = Folder::new();
    assert_eq!(prove(&folder.path(name), &["--game", "5,4,4", "empty"]).code, 0);
    fs::read(folder.path(name)).unwrap()
}

#[test]
fn a_proof_replaces_the_file_and_verify_prints_its_claim() {
    let cases = [
        ("3,3,3", ".o./.x./...", "x", "win"),
        ("3,3,3,exact", ".../.../...", "x", "draw"),
        ("3,3,3", "xxx/oo./...", "o", "loss"),
        ("4,4,4,gravity", "..../..../..../x...", "o", "draw"),
    ];
    for (game, board, turn, outcome) in cases {
        let folder = Folder::new();
        let path = folder.path("old");
        let solved = prove(&path, &["--game", game, board]);
        assert_eq!((solved.code, &*solved.err, folder.files()), (0, "", 1));
        assert!(solved.out.contains("Check it with: forcewin verify "), "{solved:?}");
        let checked = run(&["verify", "--json", &path]);
        let claim =
            json!({"valid": true, "game": game, "board": board, "turn": turn, "outcome": outcome});
        assert_eq!((checked.code, checked.json()), (0, vec![claim]));
    }
}

#[test]
fn verify_draws_the_board() {
    let folder = Folder::new();
    prove(&folder.path("old"), &["--game", "tictactoe", "b2b3"]);
    let text = "# 3,3,3, x to move\n3  . o .\n2  . x .\n1  . . .\n   a b c\n\
                # The proof is valid: x wins.\n";
    assert_eq!(run(&["verify", &folder.path("old")]).out, text);
}

#[test]
fn gzip_is_known_by_its_content_and_must_be_whole() {
    let packed = proof_of_a_draw("draw.gz");
    assert_eq!(packed[..2], [0x1f, 0x8b]);
    assert_eq!(feed(&["verify", "-"], &packed).code, 0);
    let mut bad_checksum = packed.clone();
    bad_checksum[packed.len() - 6] ^= 1;
    for damaged in [&packed[..2], &packed[..packed.len() - 1], &bad_checksum] {
        let checked = feed(&["verify", "--json", "-"], damaged);
        assert_eq!((checked.code, &checked.json()[0]["valid"]), (1, &json!(false)));
        assert!(checked.err.contains("damaged or cut off"), "{checked:?}");
    }
}

#[test]
fn a_wrong_proof_is_told_from_one_that_could_not_be_checked() {
    let proof = String::from_utf8(proof_of_a_draw("draw")).unwrap();
    let wrong = feed(&["verify", "--json", "-"], proof.replace("outcome draw", "outcome win"));
    assert_eq!((wrong.code, &wrong.json()[0]["line"]), (1, &json!(6)));
    assert!(wrong.err.contains("the proof is invalid") && wrong.err.contains("<stdin>:6"));

    let starved = feed(&["verify", "--json", "--memory", "1b", "-"], proof);
    assert_eq!((starved.code, &starved.json()[0]["valid"]), (3, &json!(null)));
    assert!(starved.err.contains("raise --memory") && !starved.err.contains("invalid"));
    for unreadable in ["no-such.proof", "samples"] {
        assert_eq!(run(&["verify", unreadable]).code, 2);
    }
}

#[test]
fn without_a_whole_proof_the_file_stays_as_it_was() {
    let folder = Folder::new();
    let old = folder.path("old");
    let cases: [(&[&str], _, _); 7] = [
        (&[SAMPLE, SAMPLE], 2, "takes one position"),
        (&["samples/contest.in"], 2, "takes one position"),
        (&[], 2, "holds none"),
        (&["xo/..."], 2, "error"),
        (&[&old], 2, "it is the input file"),
        (&["--game", ENDLESS, "--nodes", "100", "empty"], 3, "raise --nodes"),
        (&["--game", "3,3,3", "--within", "5", "empty"], 0, "nothing to prove"),
    ];
    for (args, code, message) in cases {
        let solved = prove(&old, args);
        assert!(solved.code == code && solved.err.contains(message), "{args:?}: {solved:?}");
        folder.assert_untouched();
    }
}

#[test]
fn a_limit_that_stops_only_the_proof_leaves_the_answer() {
    let folder = Folder::new();
    let args = ["--json", "--threads", "1", "--game", "5,4,4,gravity", "empty"];
    let nodes = run(&[&["solve"], &args[..]].concat()).json()[0]["nodes"].as_u64().unwrap();
    let limit = (nodes + 100).to_string();
    let solved = prove(&folder.path("old"), &[&args[..], &["--nodes", &limit]].concat());
    assert_eq!((solved.code, &solved.json()[0]["outcome"]), (3, &json!("draw")));
    assert!(solved.err.contains("no proof was written"));
    folder.assert_untouched();
}

#[test]
fn an_unwritable_place_is_reported_before_the_search() {
    let folder = Folder::new();
    for name in ["missing/proof", "missing/", "old/proof", ""] {
        let solved = prove(&folder.path(name), &["--game", ENDLESS, "--nodes", "100", "empty"]);
        assert!(solved.code == 2 && solved.err.contains("cannot write the proof"), "{solved:?}");
        folder.assert_untouched();
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;
    use crate::harness::{Dialogue, command, finish};
    use crate::signals::press_ctrl_c;

    #[test]
    fn a_link_keeps_pointing_at_the_proof() {
        for target in ["old", "new"] {
            let folder = Folder::new();
            symlink(target, folder.path("link")).unwrap();
            assert_eq!(prove(&folder.path("link"), &[SAMPLE]).code, 0);
            assert!(fs::symlink_metadata(folder.path("link")).unwrap().is_symlink());
            assert_eq!(run(&["verify", &folder.path(target)]).code, 0);
        }
    }

    #[test]
    fn the_input_is_known_under_any_name() {
        let folder = Folder::new();
        let (old, link) = (folder.path("old"), folder.path("link"));
        symlink("old", &link).unwrap();
        assert_eq!(prove(&link, &[&old]).code, 2);
        let mut redirected = command(&["solve", "--proof", &link]);
        let output = redirected.stdin(fs::File::open(&old).unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        fs::remove_file(link).unwrap();
        folder.assert_untouched();
    }

    #[test]
    fn a_proof_can_be_piped_to_verify() {
        let solved = prove("/dev/stdout", &[SAMPLE]);
        assert!(solved.code == 0 && solved.err.contains("x wins with"), "{solved:?}");
        assert_eq!(feed(&["verify", "-"], solved.out).code, 0);
    }

    #[test]
    fn a_file_that_cannot_grow_is_an_error_and_is_removed() {
        let folder = Folder::new();
        let mut limited = Command::new("sh");
        limited.args(["-c", "ulimit -f 0; exec \"$@\"", "sh"]);
        limited.args([env!("CARGO_BIN_EXE_forcewin"), "solve", SAMPLE, "--force", "--proof"]);
        limited.arg(folder.path("old"));
        let solved = finish(limited, &b""[..]);
        assert!(solved.code == 2 && solved.err.contains("cannot write the proof"), "{solved:?}");
        folder.assert_untouched();
    }

    #[test]
    fn ctrl_c_leaves_no_file_behind() {
        let folder = Folder::new();
        let old = folder.path("old");
        let mut dialogue = Dialogue::amid_writing(old.as_ref());
        let _stdin = dialogue.child.stdin.take();
        assert_eq!(folder.files(), 2);
        press_ctrl_c(&dialogue);
        assert_eq!(dialogue.child.wait().unwrap().code(), Some(130));
        folder.assert_untouched();
    }
}
