//! `advise`, and the estimates of `solve` and `review`.

use serde_json::json;

use crate::harness::{ENDLESS, feed, run};

const QUIET: [&str; 7] = ["--game", "renju", "--threads", "1", "--nodes", "4000", "c3d4e3c5"];

fn on_a_quiet_position(words: &[&str]) -> crate::harness::Run {
    run(&[words, &["--time", "none"], &QUIET].concat())
}

#[test]
fn a_limit_is_the_normal_end_and_an_estimate_is_no_outcome() {
    let done = on_a_quiet_position(&["advise", "--json", "--top", "3"]);
    let advice = &done.json()[0];
    let moves = advice["moves"].as_array().unwrap();
    assert_eq!((done.code, &advice["outcome"], moves.len()), (0, &json!("unknown"), 3));
    assert_eq!(advice["chance"], moves[0]["chance"]);
    assert!(moves.iter().all(|it| it["outcome"] == "unknown" && it["line"][0] == it["name"]));
    assert!(moves.is_sorted_by_key(|it| -it["chance"].as_f64().unwrap()));
}

#[test]
fn the_text_marks_each_estimate_claims_nothing_and_reads_back() {
    let text = on_a_quiet_position(&["advise"]).out;
    assert_eq!([text.matches('%').count(), text.matches('~').count()], [6, 7], "{text}");
    assert!(!["*", "wins", "loses", "draws"].iter().any(|word| text.contains(word)), "{text}");
    let board = |done: crate::harness::Run| done.json()[0]["board"].clone();
    let read_back = feed(&["solve", "--json", "--nodes", "0"], text);
    assert_eq!(board(read_back), board(on_a_quiet_position(&["solve", "--json"])));
}

#[test]
fn proved_moves_have_their_outcomes_and_bad_positions_stop_nothing() {
    let done =
        run(&["advise", "--json", "--top", "3", "xx./oo./...", "xq./.../...", "xxx/oo./..."]);
    let [won, bad, over] = &done.json()[..] else { panic!("{done:?}") };
    let chances = won["moves"].as_array().unwrap().iter().map(|it| it["chance"].as_f64().unwrap());
    assert!(chances.eq([1.0, 0.5, 0.0]) && bad["error"].is_string() && done.code == 2);
    assert_eq!(
        [&over["outcome"], &over["chance"], &over["moves"]],
        [&json!("loss"), &json!(0.0), &json!([])]
    );
}

#[test]
fn a_game_without_a_model_has_a_null_chance() {
    let done = run(&["advise", "--json", "--game", ENDLESS, "--nodes", "1000", "empty"]);
    assert!(done.code == 0 && done.json()[0]["chance"].is_null());
}

#[test]
fn an_unknown_answer_says_what_is_ruled_out_and_asks_for_more_only_where_that_may_help() {
    let text = on_a_quiet_position(&["solve"]).out;
    for words in ["Ruled out: a win for x by", "Look best: ", "would hardly help"] {
        assert!(text.contains(words) && !text.contains("Raise"), "{text}");
    }
    let text = run(&["solve", "--no-book", "--nodes", "4000", "--game", "connect4", "empty"]).out;
    assert!(text.contains("Raise --nodes") && !text.contains('~'), "{text}");
}

#[test]
fn a_review_has_a_chance_at_every_move_and_names_the_costly_ones() {
    let review = ["review", "--game", "renju", "--nodes", "4000", "--time", "none", "c3d4e3c5o15"];
    let lines = run(&[&review[..], &["--json"]].concat()).json();
    for pair in lines[..5].windows(2) {
        let sum = pair[0]["chance_after"].as_f64().unwrap() + pair[1]["chance"].as_f64().unwrap();
        assert!((sum - 1.0).abs() < 1e-9);
    }
    assert!(lines[5]["summary"]["costly_plies"].as_array().unwrap().contains(&json!(5)));
    assert!(run(&review).out.contains("Move 5, x o15: from ~"));
}
