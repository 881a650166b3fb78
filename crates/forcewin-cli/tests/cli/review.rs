//! `forcewin review`.

use std::fs;

use forcewin::{Game, Position, notation};
use serde_json::{Value, json};

use crate::harness::{ENDLESS, feed, file, run};

/// o's b3 loses, x's b1 lets the win go, and o's a2 loses again.
const BLUNDERS: &str = "b2b3b1a3c3a2a1";

/// Black builds an open four along the eighth row while White plays in a corner.
const OPEN_FOUR: &str = "(;SZ[15]RU[0];B[fh];W[aa];B[gh];W[ac];B[hh];W[ca];B[ih];W[eh];B[jh])";

fn column(lines: &[Value], key: &str) -> Vec<String> {
    lines.iter().filter_map(|line| Some(line[key].as_str()?.to_owned())).collect()
}

#[test]
fn each_move_gets_its_verdict() {
    let run = run(&["review", "--json", "--game", "tictactoe", BLUNDERS]);
    let lines = run.json();
    assert_eq!(run.code, 0, "{run:?}");
    let expected = ["held", "given-away", "missed", "held", "held", "given-away", "found"];
    assert_eq!(column(&lines, "verdict"), expected);
    assert_eq!(lines[2]["played"], json!({"row": 2, "column": 1, "name": "b1"}));
    let summary = &lines[7]["summary"];
    assert_eq!([&summary["winner"], &summary["losing_ply"]], [&json!("x"), &json!(6)]);
}

#[test]
fn the_text_names_the_move_that_lost() {
    let out = run(&["review", "--game", "tictactoe", BLUNDERS]).out;
    assert!(out.contains("   3  x b1    a win      missed: only a draw is left; "), "{out}");
    assert!(out.contains("x won.\no lost it with move 6, a2; a1 draws.\n"), "{out}");
    assert!(out.contains("x had a forced win on 2 turns, first at move 3; 1 found; 1 missed."));
}

#[test]
fn a_win_that_was_given_away_is_not_counted_as_missed() {
    let out = run(&["review", "--game", "tictactoe", "a1b1a2b2c1b3"]).out;
    assert!(out.contains("first at move 3; 1 found; 1 given away.\n"), "{out}");
}

/// With few nodes much stays unknown, but whatever is said agrees with the full answer.
#[test]
fn a_limit_never_changes_a_claim() {
    let mut random = fastrand::Rng::with_seed(5);
    for name in ["4,3,3", "4,4,3,gravity", "4,4,3,exact"] {
        let game: Game = name.parse().unwrap();
        let games: String = (0..20).map(|_| random_game(game, &mut random) + "\n").collect();
        let review = |limits: &[&str]| {
            let args =
                ["review", "--json", "--threads", "1", "--time", "none", "--game", name, "-"];
            let lines = feed(&[&args, limits].concat(), &games).json();
            lines.into_iter().filter(|line| line["summary"].is_null()).collect::<Vec<_>>()
        };
        let full = review(&[]);
        let boards = column(&full, "board").join("\n");
        let solved = feed(&["solve", "--json", "--game", name], boards).json();
        assert_eq!(column(&full, "outcome"), column(&solved, "outcome"));
        for limits in [["--nodes", "3"], ["--threats", "fours"], ["--threats", "threes"]] {
            let limited = review(&limits);
            assert_eq!(limited.len(), full.len());
            for (claim, truth) in limited.iter().zip(&full) {
                for key in ["outcome", "after"] {
                    assert!(claim[key] == "unknown" || claim[key] == truth[key], "{claim} {truth}");
                }
            }
        }
    }
}

fn random_game(game: Game, random: &mut fastrand::Rng) -> String {
    let (mut position, mut names) = (Position::new(game), String::new());
    while let Some(cell) = random.choice(position.legal_moves().collect::<Vec<_>>()) {
        names += &game.move_name(cell);
        position = position.play(cell).unwrap();
    }
    assert_eq!(notation::parse(&names, Some(game), None), Ok(position));
    names
}

#[test]
fn what_a_limit_leaves_open_is_unknown() {
    let run = feed(
        &["review", "--json", "--nodes", "1000", "--time", "none", "--no-book", "-"],
        OPEN_FOUR,
    );
    let lines = run.json();
    assert_eq!(run.code, 3);
    assert_eq!([&lines[0]["outcome"], &lines[0]["reason"]], ["unknown", "nodes"]);
    assert_eq!(column(&lines, "verdict")[6..], ["found", "lost", "found"]);
    assert!(lines[9]["summary"]["losing_ply"].is_null(), "no defence was proved");
    assert!(lines[9]["summary"]["lost_by_ply"].as_u64().unwrap() <= 6);
}

#[test]
fn no_win_by_fours_is_an_answer() {
    let run = feed(&["review", "--threats", "fours", "--time", "none", "-"], OPEN_FOUR);
    assert_eq!(run.code, 0, "{run:?}");
    assert!(run.out.contains("   1  x f8    no VCF     ~"), "{}", run.out);
    assert!(run.out.contains("No VCF for o was found before any of its moves."), "{}", run.out);
    assert!(
        run.out.contains("o was lost after move 6, c15; whether already before it is unknown.")
    );
}

#[test]
fn a_board_has_no_moves_to_review() {
    let run = run(&["review", "--json", "x../.../..."]);
    let error =
        json!({"error": "there are no moves to review", "source": "<argument 1>", "line": 1});
    assert_eq!((run.code, run.json()), (2, vec![error]));
    assert_eq!(feed(&["review", "-"], "").err, "error: the input holds no game\n");
}

#[test]
fn a_win_at_once_that_was_overlooked_is_named() {
    let out = run(&["review", "--game", "connect4", "4,4,3,3,2,2,7"]).out;
    assert!(out.contains("7  x 7     a win      keeps the win; column 1 wins at once\n"), "{out}");
}

#[test]
fn a_folder_has_the_records_of_its_subfolders_and_no_hidden_ones() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("round 2")).unwrap();
    let record = "(;SZ[3]RU[3,3,3];B[bb])";
    for (name, text) in [("a.sgf", record), ("._a.sgf", "\0\x05\x16"), ("round 2/b.SGF", record)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = run(&["review", "--json", folder.path().to_str().unwrap()]);
    assert_eq!((run.code, column(&run.json(), "verdict").len()), (0, 2), "{run:?}");
}

#[test]
fn the_limits_hold_for_the_variations_too() {
    // x overlooks a win at once, and each position before that is beyond any search.
    let (path, moves) = (file("limited.sgf", ""), "6,6,5,5,4,4,3,3,12,12");
    let limits = ["--nodes", "50", "--time", "none", "--sgf", path.to_str().unwrap()];
    let run = run(&[&["review", "--game", ENDLESS, moves], &limits[..]].concat());
    assert!(run.code == 3 && fs::read_to_string(path).unwrap().starts_with("(;"), "{run:?}");
}
