//! `defend`, and the files for a player's own programs.

use std::fs;

use forcewin::notation::Reader;
use forcewin::{Game, Player, notation};
use serde_json::json;

use crate::harness::{feed, file, run};

const THREE: &str = "g8a1h8a3i8";
const MISSED: &str = "samples/missed-win.sgf";

#[test]
fn defend_draws_the_threat_and_marks_what_stops_it() {
    let text = run(&["defend", "--game", "gomoku", THREE]).out;
    assert!(text.contains(" 8  . . . . . * x x x * . "), "{text}");
    assert!(text.contains("# * marks what stops it: f8, j8\n") && text.contains("# The threat,"));
    assert_eq!(
        notation::parse(&text, None, None),
        notation::parse(THREE, Some(Game::GOMOKU), None)
    );

    let found = &run(&["defend", "--game", "gomoku", "--json", THREE]).json()[0];
    assert_eq!(
        [&found["turn"], &found["threat"]["turn"], &found["threat"]["outcome"]],
        ["o", "x", "win"]
    );
    assert_eq!(
        found["moves"][0],
        json!({"row": 0, "column": 0, "name": "a15", "defence": "fails"})
    );
    assert_eq!(found["moves"].as_array().unwrap().len(), 220);
}

#[test]
fn defend_tells_no_threat_from_a_limit_and_a_finished_game() {
    assert!(run(&["defend", "--game", "gomoku", "h8"]).out.contains("x threatens no win by fours"));
    let stopped = run(&["defend", "--game", "gomoku", "--json", "--nodes", "0", THREE]);
    assert_eq!((stopped.code, &stopped.json()[0]["moves"][0]["defence"]), (3, &json!("unknown")));
    let over = run(&["defend", "xxx/oo./..."]);
    assert!(over.code == 2 && over.err.contains("the game is over"), "{over:?}");
}

#[test]
fn defend_does_not_call_a_won_or_drawn_position_hopeless() {
    let won = run(&["defend", "--game", "renju", "c3b3d3h8e3i8f4j8f5h12o1i12a15j12"]).out;
    assert!(won.contains("# But x has a forced win that comes first, with f3."), "{won}");
    let drawn = run(&["defend", "--game", "tictactoe", "a1,b2,c3"]).out;
    assert!(drawn.contains("# * marks what stops it: b3, a2, c2, b1\n"), "{drawn}");
}

#[test]
fn a_win_as_a_library_has_the_variations_of_its_sgf() {
    let (sgf, lib) = (file("both.sgf", ""), file("both.lib", ""));
    let [sgf_name, lib_name] = [&sgf, &lib].map(|path| path.to_str().unwrap());
    let position = notation::parse("f8a1g8a15h9o1h10o15", Some(Game::GOMOKU), None).unwrap();
    let done = run(&[
        "solve",
        "--game",
        "gomoku",
        "--sgf",
        sgf_name,
        "--lib",
        lib_name,
        &position.to_string(),
    ]);
    let bytes = fs::read(&lib).unwrap();
    let lines = Vec::from_iter(Reader::new(&bytes[..]).map(Result::unwrap));
    assert!(
        done.out.contains(&format!("Wrote {} variations to {lib_name}.", lines.len())),
        "{done:?}"
    );
    for line in lines {
        assert_eq!(
            (line.start.after(&line.moves[..8]), line.position.winner()),
            (Ok(position.clone()), Some(Player::X))
        );
    }
}

#[test]
fn what_no_library_can_hold_is_refused_before_the_search() {
    let path = file("kept.lib", "old");
    for (args, cause) in [
        (&["--game", "gomoku", "--turn", "x", THREE][..], "cannot be put in the order of a game"),
        (&["4453"], "holds only five in a row on 15x15"),
        (
            &["--game", "gomoku", "--sgf", path.to_str().unwrap(), THREE],
            "--sgf and --lib need a file each",
        ),
    ] {
        let refused = run(&[&["solve", "--force", "--lib", path.to_str().unwrap()], args].concat());
        assert!(refused.code == 2 && refused.err.contains(cause), "{refused:?}");
    }
    assert_eq!(fs::read(path).unwrap(), b"old");
}

#[test]
fn a_reviewed_game_is_saved_with_its_missed_win() {
    let (sgf, lib) = (file("review.sgf", ""), file("review.lib", ""));
    let files = ["--sgf", sgf.to_str().unwrap(), "--lib", lib.to_str().unwrap()];
    let done = run(&[&["review", "--threats", "fours", MISSED], &files[..]].concat());
    assert!(done.out.contains("given away: o now has a forced win; k8 wins"), "{done:?}");
    assert!(fs::read_to_string(&sgf).unwrap().contains("\n(;B[kh]FC[x]C[Black (x) wins.]"));
    let ends = run(&["solve", "--json", files[1], files[3]]).json();
    let losers =
        Vec::from_iter(ends.iter().map(|end| (end["turn"].as_str().unwrap(), &end["plies"])));
    assert_eq!(losers, [("x", &json!(0)), ("x", &json!(0)), ("o", &json!(0))]);
}

#[test]
fn a_folder_is_reviewed_with_a_summary_of_each_game() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("b.txt", "b2b3b1"), ("a.txt", "b2a1"), ("notes.md", "not a game")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let args = ["review", "--game", "tictactoe", folder.path().to_str().unwrap()];
    let text = run(&args).out;
    let summaries = Vec::from_iter(text.split_once("All 2 games:\n").unwrap().1.lines());
    assert!(
        summaries[0]
            .ends_with("a.txt, line 1: The game stops unfinished, and is a draw with best play.")
    );
    assert!(summaries[1].ends_with("Wins let go at move 3 (x)."), "{text}");
    let objects = run(&[&args[..], &["--json"]].concat()).json();
    assert!(objects[2]["summary"]["source"].as_str().unwrap().ends_with("a.txt"));

    fs::write(folder.path().join("c.psq"), "").unwrap();
    let with_empty = run(&args);
    assert_eq!((with_empty.code, with_empty.out), (0, text));
    assert!(with_empty.err.contains("c.psq holds no position"), "{}", with_empty.err);
}

#[test]
fn a_picture_numbers_the_stones_of_the_win_in_the_look_of_its_game() {
    let path = file("board.svg", "");
    for (game, moves, winner) in [
        ("gomoku", "g8a1h8a3i8a5", "Black"),
        ("connect4", "4455", "Red"),
        ("tictactoe", "b2b3", "X"),
    ] {
        let answer =
            feed(&["solve", "--json", "--game", game, "--svg", path.to_str().unwrap()], moves);
        let (svg, plies) = (
            fs::read_to_string(&path).unwrap(),
            answer.json()[0]["line"].as_array().unwrap().len(),
        );
        assert!(svg.contains(&format!("<title>{winner} wins with ")), "{svg}");
        assert!(svg.contains(&format!("\">{plies}</text>")), "{svg}");
    }
}
