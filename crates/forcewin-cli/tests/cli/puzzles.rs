//! `generate --defend` and `generate --check`.

use crate::harness::{feed, run};

const SAMPLE: &str = include_str!("../../../../samples/puzzles.txt");

fn verdicts(input: impl AsRef<[u8]>, options: &[&str]) -> (i32, Vec<String>) {
    let done = feed(&[&["generate", "--check", "-"], options].concat(), input);
    let verdicts =
        done.out.lines().filter_map(|line| Some(line.strip_prefix("Line ")?.split_once(": ")?.1));
    (done.code, verdicts.map(String::from).collect())
}

#[test]
fn what_generate_writes_is_judged_sound() {
    for kind in [&["--win-in", "3"][..], &["--defend"], &["--defend", "--win-in", "2"]] {
        for game in ["poj1568", "connect4"] {
            for form in [&[][..], &["--json"]] {
                let made =
                    run(&[&["generate", "--count", "3", "--game", game], kind, form].concat());
                assert_eq!(verdicts(&made.out, &[]), (0, vec!["sound.".into(); 3]), "{made:?}");
            }
        }
    }
}

#[test]
fn a_file_is_judged_alike_however_it_was_saved() {
    let wanted = ["sound.", "faulty: it is also solved by c1.", "sound."].map(String::from);
    let utf16 = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [SAMPLE.replace('\n', "\r\n"), SAMPLE.replace('\n', "\r"), SAMPLE.to_uppercase()];
    for bytes in texts.map(String::into_bytes).into_iter().chain([SAMPLE.into(), utf16]) {
        assert_eq!(verdicts(bytes, &[]), (1, wanted.to_vec()));
    }
}

#[test]
fn the_options_are_the_task_of_a_puzzle_that_states_none() {
    let verdict = |options| verdicts(".o./.x./...", options).1.concat();
    assert_eq!(verdict(&[]), "sound.");
    assert_eq!(verdict(&["--win-in", "2"]), "faulty: x has no forced win in 2 moves.");
    assert!(verdict(&["--unique"]).starts_with("faulty: it is also solved by "));
    assert!(verdict(&["--defend"]).starts_with("faulty: each of "));
}

#[test]
fn an_answer_belongs_to_the_position_above_it_and_has_to_be_a_move() {
    let (code, said) = verdicts("xx./oo./... # Answer: a1\nxx./oo./...\n# Solution: c3\n", &[]);
    assert!(code == 1 && said[0].contains("not solved by a1") && said[1] == "sound.", "{said:?}");
    let done = feed(&["generate", "--check", "-"], "xx./oo./...\n# Solution: a3\n");
    assert!(done.code == 2 && done.err.contains("`a3` cannot be played"), "{done:?}");
    let (code, said) = verdicts("xq./oo./...\n# Solution: a1\nxx./oo./...\n", &[]);
    assert_eq!((code, said), (2, vec!["sound.".into()]));
}
