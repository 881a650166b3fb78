//! `engine`, as a manager drives it.

use std::fs;
use std::process::Command;

use crate::harness::{Dialogue, feed, finish};

/// The engine's answers without its messages, once it has been told to be quick.
fn answers(script: &str) -> Vec<String> {
    let done = feed(&["engine"], format!("INFO timeout_turn 0\r\n{}", script.replace(';', "\r\n")));
    assert_eq!((done.code, &*done.err), (0, ""));
    done.out.lines().filter(|line| !line.starts_with("MESSAGE")).map(String::from).collect()
}

#[test]
fn a_game_goes_from_start_to_end() {
    let said = answers(
        "about;START 15;BEGIN;TAKEBACK 7,7;TURN 7,7;RESTART;RECTSTART 20,9;BEGIN;END;BEGIN",
    );
    assert!(said[0].starts_with("name=\"forcewin\", version=\""));
    assert_eq!(said[1..4], ["OK", "7,7", "OK"]);
    assert_eq!(said[5..], ["OK", "OK", "9,4"]);
}

#[test]
fn it_says_whether_its_move_is_proved() {
    let board = "BOARD\n3,3,1\n0,0,2\n4,3,1\n0,2,2\n5,3,1\n6,3,2\n2,3,1\n9,9,2\nDONE\n";
    let said =
        feed(&["engine"], format!("START 15\n{board}INFO timeout_turn 0\nRESTART\nTURN 0,7\n")).out;
    assert!(said.contains("MESSAGE depth 1 ev +M1 (wins in 1 move) n "), "{said}");
    let lines = Vec::from_iter(said.lines().filter(|line| !line.starts_with("MESSAGE depth")));
    assert_eq!(lines[1..3], ["MESSAGE proved win in 1 move with b12", "1,3"]);
    assert!(lines[4].starts_with("MESSAGE best try "), "{said}");
}

#[test]
fn the_rule_decides_whether_an_overline_is_played() {
    let board = "BOARD;0,0,1;0,9,2;1,0,1;2,9,2;2,0,1;4,9,2;4,0,1;6,9,2;5,0,1;8,9,2;DONE";
    for (rule, wins) in [(0, true), (1, false), (4, false)] {
        assert_eq!(answers(&format!("START 15;INFO rule {rule};{board}"))[1] == "3,0", wins);
    }
    for rule in [2, 8] {
        assert!(answers(&format!("START 15;INFO rule {rule};BEGIN"))[1].starts_with("ERROR rule"));
    }
}

#[test]
fn yixin_board_is_told_the_fouls_and_the_defences() {
    let cross = "7,5,1;0,0,2;7,6,1;2,0,2;6,7,1;4,0,2;5,7,1;6,0,2";
    assert_eq!(
        answers(&format!(
            "INFO rule 2;START 15;yxboard;{cross};done;yxblock;1,1;done;yxshowforbid"
        )),
        ["OK", "FORBID 0707."]
    );
    let said = feed(&["engine"], "yxshowinfo\nSTART 15\nyxboard\n7,1,2\n0,9,1\n7,2,2\n2,9,1\n7,3,2\ndone\nINFO max_node 9000\nyxsearchdefend\n").out;
    assert!(
        said.starts_with("MESSAGE INFO MAX_THREAD_NUM ")
            && said.contains("MESSAGE REALTIME LOSE 7,6\n")
    );
    assert!(said.contains("MESSAGE the threat is stopped by a8 e8"), "{said}");
}

#[test]
fn yxsearchdefend_gives_up_only_where_no_four_or_win_of_its_own_helps() {
    // The other side can make two open threes at once, in two places far apart.
    let said = |own: &str| {
        let others =
            "4,2,2 5,2,2 6,3,2 6,4,2 9,9,2 10,9,2 11,10,2 11,11,2 3,7,1 14,0,1 14,3,1 8,14,1";
        let board = format!("{others} {own}").replace(' ', "\n");
        feed(
            &["engine"],
            format!("START 15\nyxboard\n{board}\ndone\nINFO max_node 900000\nyxsearchdefend\n"),
        )
        .out
    };
    assert!(said("0,14,1 2,12,1 0,9,1").contains("no move stops the threat"));
    assert!(said("0,14,1 1,14,1 2,14,1").contains("no move stops the threat"));
    assert!(
        said("2,12,1 3,12,1 4,12,1 12,1,2 12,2,2 12,3,2 0,0,1 0,6,1 8,0,1")
            .contains("comes before the threat")
    );
}

#[test]
fn yxstop_is_heard_during_a_search() {
    let mut engine = Dialogue::start(&["engine"]);
    engine.say("INFO timeout_turn 99999999\nINFO rule 1\nSTART 20\n");
    assert_eq!(engine.hear(), "OK\n");
    engine.say("TURN 9,9\nyxstop\n");
    let said = std::iter::repeat_with(|| engine.hear()).find(|it| !it.starts_with("MESSAGE depth"));
    assert!(said.unwrap().starts_with("MESSAGE best try"));
}

#[test]
fn bad_commands_get_one_line_each_and_never_end_it() {
    let long = "x".repeat(100_000);
    for bad in [
        "TURN 1,1",
        "RESTART",
        "BOARD;1,1,1;DONE",
        "START",
        "START 99",
        "DONE",
        "1,1,1",
        "INFO rule x",
        &long,
    ] {
        let said = answers(&format!("{bad};START 15"));
        assert!(said.len() == 2 && said[0].starts_with("ERROR ") && said[1] == "OK", "{said:?}");
    }
    for bad in [
        "TURN 15,0",
        "TURN -1,0",
        "TAKEBACK 1,1",
        "BOARD;1,1,1;1,1,2;DONE",
        "BOARD;1,1,3;DONE",
        "BOARD;what;DONE",
        "BOARD;1,1,1",
        "SWAP2BOARD;1,1;DONE",
        "SWAP2BOARD;1,1;1,1;2,2;DONE",
        "yxblock;15,0;done",
        "yxnbest 0",
        "yxbalanceone much",
        "yxswap2step2",
        "INFO level 11",
    ] {
        let said = answers(&format!("START 15;{bad};BEGIN"));
        assert!(said.len() == 3 && said[1].starts_with("ERROR ") && said[2] == "7,7", "{said:?}");
    }
    assert_eq!(answers("\u{1b}[2Jhello;INFO folder x"), ["UNKNOWN \\u{1b}[2jhello"]);
}

#[test]
fn fouls_are_blacks_after_a_move_of_the_engine_too() {
    // White, the engine, has to block a four on the edge. Black's cross stays a double three.
    let black = "7,5 7,6 6,7 5,7 14,0 14,1 14,2 14,3".split(' ').map(|it| format!("{it},2;"));
    let white = "0,0 2,0 4,0 0,12 0,9 3,14 9,14".split(' ').map(|it| format!("{it},1;"));
    let stones = String::from_iter(black.chain(white));
    let said = answers(&format!("INFO rule 4;START 15;BOARD;{stones}DONE;yxshowforbid"));
    assert_eq!(said, ["OK", "14,4", "FORBID 0707."]);
}

#[test]
fn yixin_board_gives_the_width_first_and_then_each_cells_row_first() {
    let four = "BOARD;8,15,1;0,0,2;8,16,1;0,2,2;8,17,1;0,4,2;8,18,1;8,14,2;DONE";
    assert_eq!(answers(&format!("START 20 9;{four}")), ["OK", "8,19"]);
    assert!(answers("START 20 9;TURN 19,8")[1].starts_with("ERROR "));
}

#[test]
fn a_copy_with_a_name_that_managers_start_needs_no_command() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for name in ["pbrain-forcewin", "engine", "Yixin2018"] {
        let path = folder.path().join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
        fs::hard_link(env!("CARGO_BIN_EXE_forcewin"), &path).unwrap();
        for options in [&[][..], &["--force-utf8"]] {
            let mut command = Command::new(&path);
            command.args(options);
            assert_eq!(finish(command, &b"START 15\n"[..]).out, "OK\n");
        }
    }
}

#[test]
fn black_opens_with_a_proved_win_under_both_rules_of_gomoku() {
    for rule in [0, 1] {
        let said = feed(&["engine"], format!("INFO rule {rule}\nSTART 15\nBEGIN\nTURN 7,6\n")).out;
        assert_eq!(said.matches("MESSAGE proved win").count(), 2, "{said}");
    }
}
