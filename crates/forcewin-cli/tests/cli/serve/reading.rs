use serde_json::{Value, json};

use super::client::{Response, Server, spec};
use super::each;
use crate::harness::SAMPLE;

fn read(server: &Server, showing: &str, text: impl AsRef<[u8]>) -> Response {
    server.post(&format!("read?game={}", showing.replace(',', "%2C")), text)
}

fn playing(game: &str, moves: &[&str], ply: Option<usize>) -> String {
    json!({"game": game, "start": "empty", "turn": null, "moves": moves, "ply": ply}).to_string()
}

#[test]
fn a_view_has_all_the_moves_and_the_position_at_its_ply() {
    let server = Server::start(&[]);
    let moves = ["a1", "a2", "b1", "b2", "c1"];
    let view = server.ask("view", &playing("tictactoe", &moves, Some(2)));
    assert_eq!([&view["game"]["name"], &view["position"]["board"]], ["3,3,3", ".../o../x.."]);
    assert_eq!(view["moves"][3], json!({"row": 1, "column": 1, "name": "b2", "player": "o"}));
    assert_eq!(each(&view["position"]["legal"], "name").as_array().unwrap().len(), 7);

    let end = &server.ask("view", &playing("tictactoe", &moves, None))["position"];
    assert_eq!((&end["winner"], &end["legal"]), (&json!("x"), &json!([])));
    assert_eq!(each(&end["run"], "row"), json!([2, 2, 2]));

    let drops = server.ask("view", &playing("connect4", &["4", "4"], Some(0)));
    assert_eq!((each(&drops["moves"], "row"), &drops["ply"]), (json!([5, 4]), &json!(0)));
    assert_eq!([&view, &drops].map(|view| view["untraceable"].is_null()), [true, false]);

    let set_up = json!({"game": "3,3,3", "start": "oo./.../...", "turn": "o", "moves": ["c3"]});
    assert_eq!(server.ask("view", &set_up.to_string())["position"]["winner"], "o");
}

#[test]
fn every_route_refuses_a_bad_position_with_its_cause() {
    let server = Server::start(&[]);
    let cases = [
        ("".into(), "this is no position"),
        ("[".repeat(9000), "this is no position"),
        (spec("30,4,4", "empty"), "1 to 26 columns"),
        (spec("3,3,3", "xx./.../..."), "neither side's turn"),
        (spec("3,3,3", "xxx/oo./o.."), "already won"),
        (playing("3,3,3", &["a1", "a1"], Some(0)), "move 2, `a1`, cannot be played"),
        (playing("3,3,3", &["d1"], None), "no such place"),
        (playing("3,3,3", &["\u{1b}\u{202e}"], None), r"`\u{1b}\u{202e}`"),
        (playing("3,1,3,gravity", &["1", "1"], None), "the column is full"),
        (playing("2,2,2,gravity", &["1", "1", "2", "2"], None), "the game is over"),
        (playing("3,3,3", &["a1"], Some(usize::MAX)), "this game has 1 move"),
    ];
    for route in ["view", "analyse", "reply", "why", "trace", "proof", "review", "defend", "puzzle"]
    {
        for (body, cause) in &cases {
            let error = server.post(route, body).refusal(400, cause);
            assert!(!error["help"].to_string().contains("--"), "{error}");
        }
    }
}

#[test]
fn text_is_read_as_the_game_that_it_fits() {
    let server = Server::start(&[]);
    let cases = [
        ("4,4,3", SAMPLE.replace(".xxx/xooo", "..../....").replace("x.", "xx"), "4,4,3"),
        ("gomoku", SAMPLE.into(), "4,4,4"),
        ("4,3,4", SAMPLE.replace('/', "\n"), "4,4,4"),
        ("5,5,4", "empty".into(), "5,5,4"),
        ("poj1568", "4453".into(), "7,6,4,gravity"),
        ("5,4,4,gravity", "4453".into(), "5,4,4,gravity"),
        ("poj1568", "b2c3".into(), "4,4,4"),
        ("gomoku-standard", "h8i9h9".into(), "15,15,5,exact"),
        ("gomoku", "(;SZ[15]RU[standard];B[hh])".into(), "15,15,5,exact"),
        ("renju", "(;SZ[15]RU[freestyle];B[hh])".into(), "15,15,5"),
        ("nonsense", SAMPLE.into(), "4,4,4"),
    ];
    for (showing, text, game) in cases {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.clone().into_bytes(), utf16] {
            let view = read(&server, showing, &bytes).lines().remove(0);
            assert_eq!(view["game"]["name"], game, "{text} at {showing}: {view}");
            assert_eq!(server.post(&format!("games?game={showing}"), bytes).lines()[0]["count"], 1);
        }
    }
}

#[test]
fn where_the_game_is_open_each_reading_is_offered() {
    let server = Server::start(&[]);
    let large = vec![".".repeat(15); 15].join("\n");
    let five = ["15,15,5", "15,15,5,exact", "15,15,5,renju"];
    let cases: [(_, &str, &[_]); 6] = [
        ("poj1568", "f8e11g8f10h9g9h10a1d12", &five),
        ("connect4", &large, &five),
        ("gomoku-standard", "# mine\n(;SZ[15];B[hh])", &five),
        ("gomoku", "(;B[hh])", &five),
        ("19,19,5", "(;B[hh])", &[five[0], five[1], five[2], "19,19,5"]),
        ("renju", "Piskvorky 9x9, 5:5, 0\n8,7,0\n", &["9,9,5", "9,9,5,exact", "9,9,5,renju"]),
    ];
    for (showing, text, games) in cases {
        let question = read(&server, showing, text).refusal(400, "");
        let chosen = question["choices"].as_array().expect(text).iter().map(|choice| {
            let [field, value] = ["field", "value"].map(|key| choice[key].as_str().unwrap());
            let view = read(&server, &format!("{showing}&{field}={value}"), text).lines().remove(0);
            view["game"]["name"].clone()
        });
        assert_eq!(Vec::from_iter(chosen), games, "{text} at {showing}");
    }
}

#[test]
fn a_record_comes_with_its_set_up_and_moves() {
    let server = Server::start(&[]);
    let record = "(;SZ[5]RU[0]AB[aa][ba];W[cc];B[dd])(;SZ[5]RU[0])";
    let view = read(&server, "gomoku", record).lines().remove(0);
    assert_eq!([&view["start"], &view["turn"]], ["xx.../...../...../...../.....", "o"]);
    assert_eq!(each(&view["moves"], "name"), json!(["c3", "d2"]));
    assert_eq!((&view["ply"], &view["tree"]), (&json!(2), &json!("sgf")));
    assert_eq!(server.ask("games", record)["count"], 2);
}

#[test]
fn a_game_that_ends_in_a_foul_is_taken_by_every_route() {
    let server = Server::start(&["--time", "50ms"]);
    let game = playing("renju", &["f8", "a1", "g8", "a3", "h9", "a5", "h10", "a7", "h8"], None);
    assert_eq!(server.ask("view", &game)["position"]["winner"], "o");
    assert!(server.ask("picture", &game).as_str().unwrap().contains("double three"));
    assert!(server.ask("why-last", &game)["panel"]["title"].to_string().contains("is a foul"));
    assert!(server.ask("review", &game)["places"][8]["remark"].to_string().contains("a foul"));
    assert_eq!(server.ask("analyse", &game)["outcome"], "loss");
    server.post("defend", &game).refusal(400, "the game is over");
}

#[test]
fn what_was_passed_over_is_said() {
    let server = Server::start(&[]);
    let view = read(&server, "gomoku", "(;SZ[15]RU[0];B[hh];W[resign])").lines().remove(0);
    let warnings = each(&view["warnings"], "error").to_string();
    assert!(warnings.contains("resignation"), "{warnings}");
    let view = read(&server, "gomoku", "(;SZ[15]RU[0];B[hh];W[hh];B[aa])").lines().remove(0);
    assert!(view["warnings"][0]["error"].to_string().contains("move 2"), "{view}");
    let view =
        read(&server, "poj1568", "# 4,4,3, o to move\n..../..../..../....").lines().remove(0);
    assert_eq!([&view["game"]["name"], &view["turn"]], ["4,4,3", "o"]);
}

#[test]
fn bad_text_gets_the_error_of_the_likeliest_game_and_no_options() {
    let server = Server::start(&[]);
    let refusal = |showing, text: &str, cause| -> Value {
        let error = read(&server, showing, text).refusal(400, cause);
        assert!(!error["help"].to_string().contains("--"), "{error}");
        error
    };
    let error = refusal("connect4", "# first\nxo./.z./...", "`z`");
    assert_eq!([&error["line"], &error["column"]], [2, 6]);
    assert_eq!(error["excerpt"], "xo./.z./...");
    refusal("gomoku", "h8i9h8", "played twice");
    refusal("tictactoe", "a1a2b1b2c1c2", "`c2`");
    refusal("tictactoe", "4458", "`8`");
    refusal("tictactoe", "...../.....", "the board is 3 wide");
    refusal("gomoku", "xx./.../...", "neither side's turn");
    refusal("gomoku", "(;SZ[15]RU[Caro];B[hh])", "Caro");
    refusal("gomoku", "<b>bold", "is not a position");
    refusal("gomoku", " \n", "there is no position here");
}
