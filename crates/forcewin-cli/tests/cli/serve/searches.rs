use forcewin::{Game, Position};
use serde_json::{Value, json};

use super::client::{Server, spec};
use super::each;
use crate::harness::{SAMPLE, feed, run};

const LONG: &[&str] = &["--time", "none", "--threads", "1"];

#[test]
fn a_small_or_book_position_is_analysed_in_one_line() {
    let server = Server::start(LONG);
    let only_line = |game, start| {
        let [line] = server.post("analyse", spec(game, start)).lines().try_into().unwrap();
        assert_eq!((&line["done"], &line["stopped"]), (&json!(true), &Value::Null));
        line
    };
    let sample = only_line("poj1568", SAMPLE);
    assert_eq!([&sample["outcome"], &sample["best"]["name"]], ["win", "d4"]);
    assert_eq!(each(&sample["moves"], "plies"), json!([3, 3, 1, 3, 3, 1]));

    let opening = only_line("connect4", "empty");
    assert_eq!(each(&opening["moves"], "score"), json!([-2, -1, 0, 1, 0, -1, -2]));
    assert_eq!(opening["plies"], 41);

    let over = only_line("3,3,3", "xxx/oo./...");
    assert_eq!((&over["outcome"], &over["moves"]), (&json!("loss"), &json!([])));
}

#[test]
fn an_analysis_only_gains_and_ends_as_solve_does() {
    let position = "444444353";
    let lines = Server::start(LONG).post("analyse", spec("connect4", position)).lines();
    let last = lines.last().unwrap();
    assert!(lines.len() > 1 && last["done"] == true);
    let solved = run(&["solve", "--json", "--shortest", "--all", position]).json().remove(0);
    for field in ["outcome", "plies", "score"] {
        assert_eq!(each(&last["moves"], field), each(&solved["moves"], field));
        for index in 0..6 {
            let history = lines.iter().map(|line| &line["moves"][index][field]);
            let mut known = history.skip_while(|value| value.is_null() || *value == "unknown");
            assert!(known.all(|value| *value == last["moves"][index][field]));
        }
    }
    assert_eq!([&last["outcome"], &last["plies"]], [&solved["outcome"], &solved["plies"]]);
}

#[test]
fn a_gomoku_win_and_its_distance_show_while_most_moves_are_open() {
    use std::io::{BufRead, BufReader};

    let server = Server::start(LONG);
    let stream = BufReader::new(server.begin("analyse", spec("gomoku", "j6e9g5h3f9f7h6h8")));
    let mut lines = stream.lines().filter_map(|line| serde_json::from_str(&line.unwrap()).ok());
    let line: Value = lines.find(|line: &Value| !line["plies"].is_null()).unwrap();
    assert_eq!(
        [&line["outcome"], &line["plies"], &line["done"]],
        [&json!("win"), &json!(9), &json!(false)]
    );
    let best = line["moves"].as_array().unwrap().iter().find(|m| m["name"] == line["best"]["name"]);
    assert_eq!(best.unwrap()["plies"], 9);
}

#[test]
fn a_solved_reply_hurries_delays_or_draws_naturally() {
    let server = Server::start(LONG);
    let cases = [
        ("poj1568", SAMPLE, json!(["d4", "win", 1])),
        ("connect4", "empty", json!(["4", "win", 41])),
        // Only the block puts the loss off.
        ("tictactoe", "xo./.x./...", json!(["c1", "loss", 4])),
        // All moves lose as soon, so it blocks one end of the open four.
        ("gomoku", "h8h9i8i9j8a1k8", json!(["g8", "loss", 2])),
        ("tictactoe", "empty", json!(["b2", "draw", null])),
        // Only the corners draw.
        ("tictactoe", ".../.x./...", json!(["a3", "draw", null])),
    ];
    for (game, start, expected) in cases {
        let reply = server.ask("reply", &spec(game, start));
        assert_eq!(json!([reply["move"]["name"], reply["outcome"], reply["plies"]]), expected);
        assert_eq!(reply["solved"], true);
    }
    server.post("reply", spec("3,3,3", "xxx/oo./...")).refusal(400, "the game is over");
}

#[test]
fn a_best_try_takes_the_centre_and_blocks_fours_and_threes() {
    let server = Server::start(&["--time", "100ms", "--threads", "1"]);
    let reply = |start| server.ask("reply", &spec("gomoku", start));
    let opening = server.ask("reply", &spec("13,13,5,renju", "empty"));
    assert_eq!([&opening["move"]["name"], &opening["outcome"]], ["g7", "unknown"]);
    assert_eq!(opening["solved"], false);
    assert_eq!(reply("h8g8i8i9j8h10k8")["move"]["name"], "l8");
    let block = reply("h8h9i8i9j8");
    assert!(["g8", "k8"].contains(&block["move"]["name"].as_str().unwrap()), "{block}");
}

#[test]
fn why_gives_threats_answers_and_pairs() {
    let server = Server::start(LONG);
    let win = server.ask("why", &spec("tictactoe", ".o./.x./..."));
    let panel = &win["panel"];
    assert_eq!([&win["outcome"], &panel["title"]], ["win", "x wins in 3 moves with a3."]);
    assert_eq!(panel["position"]["board"], "xo./.x./...");
    assert_eq!(panel["threats"], json!([{"row": 2, "column": 2}]));
    assert_eq!(panel["answers"].as_array().unwrap().len(), 6);
    assert!(!win.to_string().contains('\u{a0}') && !win.to_string().contains("Cut"), "{win}");

    let draw = server.ask("why", &spec("5,5,5", "empty"));
    assert_eq!(draw["outcome"], "draw");
    assert_eq!(draw["panel"]["children"][0]["pairs"].as_array().unwrap().len(), 12);
}

#[test]
fn a_trace_is_the_one_that_explain_prints() {
    let trace = Server::start(LONG).ask("trace", &spec("tictactoe", "xo./.x./..o"));
    let printed = run(&["explain", "--trace", "xo./.x./..o"]).out;
    let mut nodes = vec![&trace["root"]];
    while let Some(node) = nodes.pop() {
        let [name, role, window, value] =
            ["name", "role", "window", "value"].map(|field| node[field].as_str().unwrap());
        assert!(printed.contains(&format!("{name}  {role}  {window}  value {value}")), "{node}");
        assert!(node["cutReason"].as_str().is_none_or(|reason| printed.contains(reason)));
        nodes.extend(node["children"].as_array().unwrap());
    }
    assert_eq!(trace["root"]["value"], "= +1");
    assert_eq!(each(&trace["costs"], "method")[1], "alpha-beta");
}

#[test]
fn a_review_agrees_with_the_command() {
    let moves = "444444353355226677";
    let game =
        json!({"game": "connect4", "start": "empty", "moves": moves.chars().collect::<Vec<_>>()});
    let places = &Server::start(LONG).ask("review", &game.to_string())["places"];
    let reviewed = json!(run(&["review", "--json", "--time", "none", moves]).json());
    assert_eq!(each(places, "verdict"), each(&reviewed, "verdict"));
}

#[test]
fn a_proof_works_in_the_tables_of_its_game() {
    let (server, game) = (Server::start(LONG), spec("5,5,4", "empty"));
    let proof = server.post("proof", &game).body;
    let cold = Server::start(LONG).ask("solve", &game)["nodes"].as_u64().unwrap();
    assert!(10 * server.ask("solve", &game)["nodes"].as_u64().unwrap() < cold);
    assert!(server.ask("check", &proof)["verdict"].to_string().contains("valid: a draw"));
}

#[test]
fn a_downloaded_proof_verifies() {
    let server = Server::start(LONG);
    for (game, start, claim) in [("4,4,4", SAMPLE, "x wins"), ("3,3,3", "empty", "draw")] {
        let verdict = feed(&["verify", "-"], server.post("proof", spec(game, start)).body);
        assert!(verdict.code == 0 && verdict.out.contains(claim), "{verdict:?}");
    }
}

/// Odd boards and rules, at every stage of a game, must neither end the server nor make its
/// routes disagree.
#[test]
fn the_routes_agree_on_random_games() {
    let server = Server::start(LONG);
    let mut random = fastrand::Rng::with_seed(1568);
    for _ in 0..60 {
        let (columns, rows, k) = (random.usize(1..=3), random.usize(1..=3), random.usize(2..=4));
        let rules = random.choice(["", ",gravity", ",exact", ",gravity,exact"]).unwrap();
        let game = format!("{columns},{rows},{k}{rules}");
        let mut position = Position::new(game.parse::<Game>().unwrap());
        for _ in 0..random.usize(..=columns * rows) {
            let cell = random.choice(position.legal_moves().collect::<Vec<_>>());
            position = cell.map_or(position.clone(), |cell| position.play(cell).unwrap());
        }
        let spec = spec(&game, &position.to_string());
        let outcome = server.ask("analyse", &spec)["outcome"].as_str().unwrap().to_owned();
        assert_eq!(server.ask("why", &spec)["outcome"], outcome, "{spec}");
        assert!(server.post("proof", &spec).body.contains(&format!("outcome {outcome}")), "{spec}");
        let value = json!({"win": "= +1", "draw": "= 0", "loss": "= -1"})[&outcome].clone();
        assert_eq!(server.ask("trace", &spec)["root"]["value"], value, "{spec}");
        assert!(position.is_over() || server.ask("reply", &spec)["outcome"] == outcome, "{spec}");
    }
}
