use crate::harness::{ENDLESS, SAMPLE, command, feed, finish, run};

fn solve(args: &[&str]) -> String {
    run(&[&["solve"], args].concat()).out
}

fn assert_says(args: &[&str], lines: &[&str]) {
    let out = solve(args);
    for line in lines {
        assert!(out.lines().any(|said| said == *line), "{line:?} is not in:\n{out}");
    }
}

#[test]
fn a_win_is_drawn_told_and_played_out() {
    let expected = "\
# 4,4,4 (poj1568), x to move
4  o * * *
3  * o x *
2  * x x x
1  x o o o
   a b c d
# x wins with d4, in 1 move.
# * marks all 6 moves that win.
# Line: x d4
";
    assert_eq!(solve(&["--shortest", SAMPLE]), expected);
}

#[test]
fn every_kind_of_result_has_its_sentence() {
    assert_says(&["xxx/oo./..."], &["# The game is over: x has won."]);
    assert_says(&["xox/xox/oxo"], &["# The game is over: the board is full, and it is a draw."]);
    assert_says(&["--within", "1", ".../.../..."], &["# x has no forced win within 1 ply."]);
    assert_says(
        &["--shortest", ".x./.xo/..."],
        &["# o loses: x wins in 2 moves. The longest defence is b1."],
    );
    assert_says(
        &["--all", "x../.../..."],
        &["# A draw with best play: o holds it with b2.", "# Draws: b2"],
    );
    assert_says(
        &["--game", ENDLESS, "--nodes", "10", "empty"],
        &["# The outcome is unknown.", "# The node limit was reached. Raise --nodes."],
    );
}

#[test]
fn moves_are_listed_best_first() {
    let out = solve(&["--all", "--shortest", "o../x../.x."]);
    let list = "\
# Wins in 3 moves: c3
# Draws: b2, c2
# Loses in 3 moves: b3
# Loses in 2 moves: a1, c1
";
    assert!(out.ends_with(list), "{out}");
}

#[test]
fn unsettled_moves_are_not_passed_off_as_failures() {
    assert_says(
        &["--game", ENDLESS, "1,5,1,5,1,5,1,6"],
        &["# * marks that move. Others may win too: --all settles each."],
    );
}

#[test]
fn wide_gravity_boards_have_room_for_column_numbers() {
    assert_says(
        &["--game", "11,2,2,gravity", "11"],
        &["1  .  .  .  .  .  .  .  .  .  .  x", "   1  2  3  4  5  6  7  8  9 10 11"],
    );
}

#[test]
fn the_text_reads_back_as_the_same_positions() {
    let inputs: [&[&str]; 5] = [
        &[SAMPLE, "samples/positions.txt"],
        &["--game", "gomoku", "h8a1i8a2j8a3k8o15"],
        &["--game", "connect4", "121212", "4453"],
        &["--game", ENDLESS, "12,1,12,1,12,2"],
        &["--game", "1,3,2", "a2", "empty"],
    ];
    for input in inputs {
        let game = if input[0] == "--game" { &input[..2] } else { &[] };
        let options = ["solve", "--nodes", "1000", "--all"];
        let text = run(&[&options, input].concat()).out;
        let again = feed(&[&options, game].concat(), &text);
        assert!(text.starts_with("# "));
        assert_eq!((again.out, again.err), (text, String::new()));
    }
}

#[test]
fn a_board_of_dashes_is_not_taken_for_an_option() {
    assert_eq!(solve(&["---/-x-/---", "--all"]), solve(&[".../.x./...", "--all"]));
}

#[test]
fn colour_follows_the_environment() {
    let is_coloured = |variables: &[&str]| {
        let mut command = command(&["solve", SAMPLE]);
        command.envs(variables.iter().map(|name| (name, "1")));
        finish(command, &b""[..]).out.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn cheap_moves_are_settled_first_and_told_by_their_exceptions() {
    let gomoku = |moves| ["--game", "gomoku", "--all", "--nodes", "20000", moves];
    let against_a_four = gomoku("h8g8i8i9j8j9k8");
    assert_says(&against_a_four, &["# Loses in 1 move: every move but l8", "# Not settled: l8"]);
    let lost_anyway = gomoku("h8g8i8i9j8g4k8");
    assert_says(&lost_anyway, &["# Loses in 1 move: every move but l8", "# Loses: l8"]);
    assert_says(&gomoku("h8h9i8i9j8a1k8"), &["# Loses in 1 move: every move"]);
    assert_says(&gomoku("a1"), &["# Not settled: every move"]);
    assert_says(&gomoku("empty"), &["# Wins: h8", "# Answered with the opening book."]);

    let against_a_three = run(&[&["solve", "--json"], &gomoku("h8h9i8i9j8")[..]].concat()).json();
    let moves = against_a_three[0]["moves"].as_array().unwrap();
    let saving = moves.iter().filter(|rated| rated["outcome"] != "loss");
    assert!(saving.map(|rated| rated["name"].as_str().unwrap()).eq(["g8", "k8"]));
}

#[test]
fn a_diagram_whose_rows_count_from_the_top_is_answered_in_its_own_names_too() {
    let diagram = "  a b c\n1 x . .\n2 . x .\n3 o o .\n";
    assert!(feed(&["solve"], diagram).out.contains("# x wins with c1 [c3], in 1 move.\n"));
    let answer = &feed(&["solve", "--json"], diagram).json()[0];
    assert_eq!([&answer["move"]["row"], &answer["move"]["column"]], [2, 2]);
    let unclear = feed(&["explain", "--move", "c3", "-"], diagram);
    assert!(
        unclear.code == 2 && unclear.err.contains("pass (2,2) for the diagram's"),
        "{unclear:?}"
    );
}
