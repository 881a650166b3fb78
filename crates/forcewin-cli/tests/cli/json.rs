use serde_json::{Value, json};

use crate::harness::{Dialogue, ENDLESS, SAMPLE, feed, many_boards, run};

fn solve(args: &[&str]) -> (i32, Value) {
    let run = run(&[&["solve", "--json"], args].concat());
    let [answer] = run.json().try_into().unwrap_or_else(|_| panic!("{run:?}"));
    (run.code, answer)
}

#[test]
fn keys_come_in_their_documented_order() {
    let out = run(&["solve", "--json", "--shortest", "--all", "--line", SAMPLE]).out;
    let start = concat!(
        r#"{"game":"4,4,4","board":"o.../.ox./.xxx/xooo","turn":"x","outcome":"win","#,
        r#""move":{"row":0,"column":3,"name":"d4"},"plies":1,"line":["d4"],"#,
        r#""moves":[{"row":0,"column":1,"name":"b4","outcome":"win","plies":3},"#,
    );
    assert!(out.starts_with(start), "{out}");
    let (_, cost) = out.split_once(r#"}],"nodes":"#).unwrap();
    assert!(cost.contains(r#","seconds":"#), "{out}");
}

#[test]
fn only_what_was_asked_for_is_present() {
    let (code, answer) = solve(&[".../.../..."]);
    let keys: Vec<_> = answer.as_object().unwrap().keys().collect();
    assert_eq!(keys, ["board", "game", "move", "nodes", "outcome", "seconds", "turn"]);
    assert_eq!((code, &answer["outcome"]), (0, &json!("draw")));
}

#[test]
fn gravity_names_columns_and_gives_scores() {
    let (_, answer) = solve(&["--game", "connect4", "--no-book", "--shortest", "121212"]);
    assert_eq!(answer["move"], json!({"row": 2, "column": 0, "name": "1"}));
    assert_eq!(answer["score"], 18);
}

#[test]
fn a_finished_game_has_no_move() {
    let (code, answer) = solve(&["xxx/oo./..."]);
    assert_eq!(code, 0);
    assert_eq!(
        json!([answer["outcome"], answer["move"], answer["plies"]]),
        json!(["loss", null, 0])
    );
}

#[test]
fn a_limit_gives_unknown_and_exit_code_3() {
    for (option, value, reason) in [("--nodes", "100", "nodes"), ("--time", "20ms", "time")] {
        let (code, answer) = solve(&["--game", ENDLESS, "--all", option, value, "empty"]);
        assert_eq!((code, &answer["move"]), (3, &Value::Null));
        for verdict in [&answer, &answer["moves"][0]] {
            assert_eq!(json!([verdict["outcome"], verdict["reason"]]), json!(["unknown", reason]));
        }
    }
}

#[test]
fn a_win_that_is_ruled_out_is_an_answer() {
    let (code, answer) = solve(&["--within", "3", ".o./.x./..."]);
    assert_eq!((code, &answer["reason"]), (0, &json!("no-such-win")));
    assert_eq!(solve(&["--within", "5", ".o./.x./..."]).1["outcome"], "win");
}

#[test]
fn a_tiny_table_and_a_given_turn_are_honoured() {
    let (_, answer) = solve(&["--memory", "1k", "--turn", "o", "oo./.../..."]);
    assert_eq!(json!([answer["turn"], answer["outcome"]]), json!(["o", "win"]));
}

#[test]
fn a_bad_position_gets_an_error_in_its_place() {
    let run =
        feed(&["solve", "--json", "-", "gone.txt"], format!("{SAMPLE}\nxz./.../...\n{SAMPLE}"));
    let lines = run.json();
    assert_eq!((run.code, lines.len()), (2, 4));
    assert_eq!(json!([lines[1]["source"], lines[1]["line"]]), json!(["<stdin>", 2]));
    assert!(lines[1]["error"].is_string());
    assert_eq!(lines[2]["outcome"], "win");
    assert_eq!(
        lines[3],
        json!({"error": "no such file: gone.txt", "source": "gone.txt", "line": null})
    );
}

#[test]
fn bad_input_takes_precedence_over_a_limit() {
    assert_eq!(run(&["solve", "--game", ENDLESS, "--nodes", "9", "99", "empty"]).code, 2);
}

#[test]
fn answers_keep_their_order_and_ignore_their_neighbours() {
    let answers = |boards: &[String], threads| {
        let mut answers =
            feed(&["solve", "--json", "--threads", threads], boards.join("\n")).json();
        answers.iter_mut().for_each(|answer| answer["seconds"] = Value::Null);
        answers
    };
    let mut boards = many_boards(3000);
    let together = answers(&boards, "8");
    assert!(together.iter().map(|answer| answer["board"].as_str().unwrap()).eq(&boards));
    boards.reverse();
    assert!(answers(&boards, "1").iter().rev().eq(&together));
}

#[test]
fn each_answer_comes_before_the_next_position_is_sent() {
    let mut dialogue = Dialogue::start(&["solve", "--json"]);
    for board in many_boards(600) {
        dialogue.say(&format!("{board}\n"));
        assert!(dialogue.hear().contains(&board));
    }
}
