//! Renju in each command.

use forcewin::{Game, notation};
use serde_json::json;

use crate::harness::{feed, file, run};

/// x could make a double three on h8.
const CROSS: &str = "f8a1g8a3h9a5h10a7";

/// o wins with i7, as h8 is then the only block.
const TRAP: &str = "f8e11g8f10h9g9h10a1d12";

fn renju(command: &str, rest: &[&str]) -> String {
    let done = run(&[&[command, "--game", "renju", "--threads", "1"], rest].concat());
    assert!(matches!(done.code, 0 | 3), "{done:?}");
    done.out
}

#[test]
fn every_answer_shows_the_forbidden_points_and_reads_back() {
    let text = renju("solve", &["--threats", "fours", TRAP]);
    assert!(text.contains(" 8  . . . . . x x - . "), "{text}");
    assert!(text.contains("# - marks what x may not play: h8 (double three)\n"), "{text}");
    for moves in [TRAP, &format!("{CROSS}h8"), &format!("{TRAP} pass"), "h8 pass pass"] {
        let position = notation::parse(moves, Some(Game::RENJU), None);
        for command in [&["solve"][..], &["solve", "--json"], &["explain"], &["explain", "--json"]]
        {
            let text = renju(command[0], &[&command[1..], &["--nodes", "20000", moves]].concat());
            assert_eq!(notation::parse(&text, None, None), position, "{text}");
        }
    }
}

#[test]
fn a_pass_has_a_name_but_no_place() {
    let args = ["solve", "--game", "renju", "--json", "--all", "--threats", "fours", TRAP];
    let answer = &run(&args).json()[0];
    assert_eq!(answer["forbidden"], json!(["h8"]));
    let pass = answer["moves"].as_array().unwrap().last().unwrap();
    assert_eq!(*pass, json!({"name": "pass", "outcome": "unknown", "reason": "no-such-win"}));
}

#[test]
fn an_explanation_and_a_review_name_the_foul() {
    let text = renju("explain", &[TRAP]);
    assert!(
        text.contains("and x may not block there,") && text.contains("as it is a double three.")
    );
    assert!(
        renju("explain", &["--move", "h8", CROSS])
            .contains("x loses with h8, which is a foul: a double three.")
    );
    let review = renju("review", &["--nodes", "3000", &format!("{CROSS}h8")]);
    assert!(review.contains("a foul: a double three") && review.contains("\no won.\n"), "{review}");
    assert!(
        renju("solve", &[&format!("{CROSS}h8")]).contains("o has won, as h8 is a double three.")
    );
}

#[test]
fn a_verified_claim_keeps_its_pass() {
    let proof = file("after-pass.proof", "");
    renju("solve", &["--proof", proof.to_str().unwrap(), &format!("{TRAP} pass pass")]);
    let claim = &run(&["verify", "--json", proof.to_str().unwrap()]).json()[0];
    assert_eq!(
        [&claim["last_moves"], &claim["outcome"]],
        [&json!(["pass", "pass"]), &json!("draw")]
    );
}

#[test]
fn the_win_by_a_foul_is_saved_as_renju_and_played_to_its_end() {
    let path = file("trap.sgf", "");
    renju("solve", &["--sgf", path.to_str().unwrap(), TRAP]);
    let sgf = std::fs::read_to_string(path).unwrap();
    assert!(sgf.contains("Black may not play h8, which is a double three."), "{sgf}");
    let end = &feed(&["solve", "--json"], sgf).json()[0];
    assert_eq!([&end["game"], &end["plies"]], [&json!("15,15,5,renju"), &json!(0)]);
}

#[test]
fn there_are_puzzles_but_no_contest_data() {
    let puzzles = renju("generate", &["--win-in", "3", "--count", "2"]);
    assert_eq!(feed(&["solve", "--json", "--shortest"], puzzles).json()[1]["plies"], 5);
    assert_eq!(run(&["generate", "--game", "renju"]).code, 2);
}

#[test]
fn fukumi_allows_a_move_that_only_threatens_a_win_by_fours() {
    let solve = |threats| {
        run(&[
            "solve",
            "--game",
            "gomoku",
            "--json",
            "--all",
            "--threats",
            threats,
            "e8d8f8a1g8a15h10o1k12o15l13a8",
        ])
    };
    let wins = |threats| {
        solve(threats).json()[0]["moves"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["outcome"] == "win")
            .count()
    };
    assert!(wins("fukumi") > wins("threes"));
}

#[test]
fn a_saved_win_keeps_the_foul_or_the_pass_that_came_before_it() {
    let path = file("last.sgf", "");
    for moves in [format!("{CROSS}h8"), "h8a1i8a3j8pass".into()] {
        renju("solve", &["--force", "--sgf", path.to_str().unwrap(), &moves]);
        let text = renju("solve", &["--nodes", "0", "--ply", "1", path.to_str().unwrap()]);
        assert_eq!(
            notation::parse(&text, None, None),
            notation::parse(&moves, Some(Game::RENJU), None)
        );
    }
}
