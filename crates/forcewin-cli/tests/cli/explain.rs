//! `forcewin explain`, as its reader sees it.

use std::fs;

use serde_json::json;

use crate::harness::{ENDLESS, SAMPLE, feed, file, run};

/// The output without its layout.
fn prose(args: &[&str]) -> String {
    let run = run(&[&["explain"], args].concat());
    assert_eq!((run.code, run.err.as_str()), (0, ""), "{args:?}");
    run.out.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_win_shows_its_threat_the_defences_and_their_answers() {
    let text = prose(&[".o./.x./..."]);
    for part in ["x wins in 3 moves with a3.", "If o plays c1, x wins in 2", "can block only one"] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(
        text.contains("If o plays anything else, x wins at once with c1.") && !text.contains("cut")
    );
}

#[test]
fn a_cut_tree_says_so_and_its_line_ends_in_the_win() {
    let text = run(&["explain", "--depth", "0", "b2b3", "--game", "tictactoe"]).out;
    assert!(text.contains("The tree is cut at depth 0"), "{text}");
    let line = text.split("as in ").nth(1).unwrap().split('.').next().unwrap();
    let moves: String = line.split([' ', ',', '\n']).filter(|word| word.len() == 2).collect();
    let end = run(&["solve", "--game", "tictactoe", &format!("b2b3a3{moves}")]).out;
    assert!(end.contains("The game is over: x has won."), "{text}{end}");
}

#[test]
fn a_worse_move_gets_its_refutation_and_a_better_one() {
    let draws = prose(&["--move", "B1", ".o./.x./..."]);
    assert!(draws.contains("x draws with b1. Better is a3, which wins in 3 moves."), "{draws}");
    let loses = prose(&["--move", "(0,1)", ".../.x./..."]);
    assert!(loses.contains("o loses with b3: x wins in 3 moves with a3. Better is"), "{loses}");
    assert!(prose(&["--move", "b4", SAMPLE]).contains("x wins in 2 moves with b4."));
    assert!(prose(&["--move", "3", "4455"]).contains("x wins in 2 moves with column 3."));
}

#[test]
fn a_draw_shows_its_pairing() {
    let text = prose(&["--game", "poj1568", "empty"]);
    assert!(text.contains("It is a draw") && text.contains("Equal numbers are a pair."), "{text}");
}

#[test]
fn the_json_of_a_win_answers_every_defence() {
    let [object] = &run(&["explain", "--json", ".o./.x./..."]).json()[..] else { panic!() };
    assert_eq!((&object["outcome"], &object["move"]["name"]), (&json!("win"), &json!("a3")));
    assert_eq!((&object["plies"], &object["stopped"]), (&json!(5), &json!(null)));
    let tree = &object["win"];
    assert_eq!(
        (&tree["board"], &tree["threats"][0]["name"]),
        (&json!("xo./.x./..."), &json!("c1"))
    );
    let groups = tree["defences"].as_array().unwrap();
    let count =
        |key| groups.iter().map(|group| group[key].as_array().unwrap().len()).sum::<usize>();
    assert_eq!(count("moves") + count("mirrored"), 6);
}

#[test]
fn the_json_of_a_draw_gives_a_reason_for_each_side() {
    let [object] = &run(&["explain", "--json", "--game", "5,5,5", "empty"]).json()[..] else {
        panic!()
    };
    let attackers: Vec<_> =
        object["draws"].as_array().unwrap().iter().map(|tree| &tree["attacker"]).collect();
    assert_eq!((&object["outcome"], attackers), (&json!("draw"), vec![&json!("x"), &json!("o")]));
}

#[test]
fn a_trace_shows_windows_bounds_cuts_and_costs() {
    let text = prose(&["--trace", "xo./.x./..o"]);
    for part in ["start max α=-1 β=+1 value = +1", "value ≤ 0", "cut", "plain minimax", "forcewin"]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn pictures_are_written_whole_and_never_over_the_input() {
    for (name, option) in [("tree.svg", "--no-book"), ("trace.svg", "--trace")] {
        let path = file(name, "");
        prose(&[option, "--svg", path.to_str().unwrap(), "xo./.x./..o"]);
        let svg = fs::read_to_string(path).unwrap();
        assert!(svg.starts_with("<svg xmlns=") && svg.ends_with("</svg>\n"));
        assert_eq!(svg.matches("<g").count(), svg.matches("</g>").count());
        assert_eq!(svg.contains(r#"<g class="cut">"#), option == "--trace");
    }
    let input = file("explained.txt", SAMPLE);
    let refused = run(&["explain", "--svg", input.to_str().unwrap(), input.to_str().unwrap()]);
    assert_eq!((refused.code, fs::read_to_string(input).unwrap().as_str()), (2, SAMPLE));
}

#[test]
fn limits_give_unknown_and_bad_input_a_cause() {
    for (option, words) in [("--no-book", "unknown"), ("--trace", "more than 500")] {
        let stopped = run(&["explain", option, "--nodes", "500", "--game", ENDLESS, "empty"]);
        assert!(stopped.code == 3 && stopped.out.contains(words), "{stopped:?}");
    }
    let cases = [
        ("a4", SAMPLE, "the cell is taken"),
        ("\u{1b}z9", SAMPLE, "a1 to d4"),
        ("1", "111111", "the column is full"),
        ("a1", "xxx/oo./...", "the game is over"),
    ];
    for (tried, position, cause) in cases {
        let refused = run(&["explain", "--move", tried, position]);
        assert!(refused.code == 2 && refused.err.contains(cause), "{refused:?}");
        assert!(!refused.err.contains('\u{1b}'));
    }
    assert!(feed(&["explain", "-"], format!("{SAMPLE}\n{SAMPLE}\n")).err.contains("one position"));
}
