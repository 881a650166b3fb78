//! What `engine` says of unproved positions, its levels, and the opening rules.

use crate::harness::{feed, run};

/// Three stones after which Black is far ahead, and three after which White is.
const BLACK_AHEAD: [&str; 3] = ["7,7", "0,0", "8,7"];
const WHITE_AHEAD: [&str; 3] = ["0,0", "7,7", "14,0"];

const QUIET: &str = "2,2,1;3,3,2;4,2,1;2,4,2";

/// The lines after the first `OK`, with a limit in nodes alone.
fn said(options: &[&str], script: &str) -> Vec<String> {
    let script = format!("INFO timeout_turn 999999;INFO max_node 4000;START 15;{script};");
    let done = feed(&[&["engine"], options].concat(), script.replace(';', "\n"));
    assert!(done.code == 0 && !done.out.contains("ERROR"), "{done:?}");
    done.out.lines().skip(1).map(String::from).collect()
}

fn answers(options: &[&str], script: &str) -> Vec<String> {
    said(options, script).into_iter().filter(|line| !line.starts_with("MESSAGE")).collect()
}

#[test]
fn a_search_reports_depth_chance_and_line_and_marks_the_estimate() {
    let lines = said(&[], &format!("BOARD;{QUIET};DONE"));
    let [.., report, verdict, _] = &lines[..] else { panic!("{lines:?}") };
    let (head, line) = report.split_once(" pv ").unwrap();
    assert!(head.starts_with("MESSAGE depth ") && head.contains(" (~"), "{report}");
    assert!(verdict.starts_with(&format!("MESSAGE best try {};", line.split(' ').next().unwrap())));
    assert!(lines.iter().all(|line| !line.starts_with("INFO") && !line.contains("REALTIME")));
}

#[test]
fn yxnbest_shows_each_move_in_the_detail_that_is_asked_for() {
    let lines = said(&[], &format!("INFO show_detail 3;yxboard;{QUIET};done;yxnbest 3"));
    let last = |start: &str| lines.iter().rev().find_map(|line| line.strip_prefix(start)).unwrap();
    assert_eq!([last("INFO NUMPV "), last("INFO PV ")], ["3", "DONE"]);
    assert_eq!(last("MESSAGE REALTIME BEST "), lines.last().unwrap());
    assert!((0.01..=0.99).contains(&last("INFO WINRATE ").parse::<f64>().unwrap()));
    assert!(last("MESSAGE (3) depth ").contains(" pv "));
}

#[test]
fn a_blocked_move_is_not_played_until_it_is_freed() {
    let board = "BOARD;3,3,1;0,0,2;4,3,1;0,2,2;5,3,1;6,3,2;2,3,1;9,9,2;DONE";
    for level in ["1", "10"] {
        for free in ["yxblockreset", "yxblockundo;1,3;done"] {
            let script = format!("yxblock;1,3;1,3;done;START 15;{board};{free};{board}");
            let moves = answers(&["--level", level], &script);
            assert!(moves[1] != "1,3" && moves[2] == "1,3", "{moves:?}");
        }
    }
}

#[test]
fn a_balance_gives_its_moves_on_one_line() {
    let moves = answers(&[], &format!("yxboard;{QUIET};done;yxbalancetwo 0;yxbalanceone -100"));
    assert!(moves.iter().map(|line| line.split(' ').count()).eq([2, 1]), "{moves:?}");
}

#[test]
fn swap2_takes_the_better_colour_and_plays_on_with_it() {
    let choice = |stones: [&str; 3]| {
        answers(&[], &format!("SWAP2BOARD;{};DONE;TURN 9,12", stones.join(";")))
    };
    assert_eq!(choice(BLACK_AHEAD)[0], "SWAP");
    assert!(choice(WHITE_AHEAD)[0].contains(','));
    let lines = said(&[], &format!("SWAP2BOARD;{};DONE;TURN 14,14", BLACK_AHEAD.join(";")));
    assert!(!lines[lines.len() - 3].contains(" ev -"), "{lines:?}");
    assert_eq!(answers(&[], "SWAP2BOARD;DONE")[0].split(' ').count(), 3);
}

#[test]
fn yixin_boards_swap2_is_answered_in_its_own_words() {
    let first = said(&[], "yxswap2step1");
    for (number, line) in (1..).zip(&first[first.len() - 3..]) {
        let cell = line.strip_prefix(&format!("MESSAGE SWAP2 MOVE{number} ")).unwrap();
        assert!(cell.split(' ').map(|it| it.parse::<u8>().unwrap() < 15).eq([true; 2]));
    }
    for ([one, two, three], word) in [(BLACK_AHEAD, "YES"), (WHITE_AHEAD, "NO")] {
        for (more, step) in [("", 2), ("14,14,1;0,14,2;", 3)] {
            let lines = said(
                &[],
                &format!("yxboard;{one},2;{two},1;{three},2;{more}done;yxswap2step{step}"),
            );
            assert_eq!(*lines.last().unwrap(), format!("MESSAGE SWAP2 SWAP{} {word}", step - 1));
        }
    }
}

#[test]
fn a_level_is_an_option_or_a_key_and_a_seed_varies_its_moves() {
    let board = format!("BOARD;{QUIET};DONE");
    let by_option = |seed: u8| answers(&["--level", "2", "--seed", &seed.to_string()], &board);
    let by_key = |seed: u8| answers(&[], &format!("INFO level 2;INFO seed {seed};{board}"));
    assert!((1..6).all(|seed| by_option(seed) == by_key(seed)));
    assert!((2..6).any(|seed| by_option(seed) != by_option(1)));
    assert!(run(&["engine", "--level", "0"]).err.contains("from 1 to 10"));
}
