use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Run, command, feed, finish, run};
use crate::planted::{self, KNOWN, STATEFUL};

fn generate(args: &str) -> Run {
    run(&["generate"].into_iter().chain(args.split_whitespace()).collect::<Vec<_>>())
}

fn generate_in(directory: &TempDir, args: &str) -> Run {
    let mut command = command(&["generate"]);
    command.args(args.split_whitespace()).current_dir(directory);
    finish(command, &b""[..])
}

/// The boards and the answers that were written to two files.
fn files(args: &str) -> [String; 2] {
    let directory = TempDir::new().unwrap();
    let run = generate_in(&directory, &format!("{args} --output in --answers out"));
    assert_eq!((run.code, &run.out[..], &run.err[..]), (0, "", ""), "{args}");
    ["in", "out"].map(|name| fs::read_to_string(directory.path().join(name)).unwrap())
}

#[test]
fn a_default_file_is_legal_and_fails_every_planted_mistake() {
    for seed in ["", "--seed 0", "--seed 2", "--seed 18446744073709551615"] {
        let [input, answers] = files(seed);
        let judged = feed(&["judge", "--strict"], &input);
        assert_eq!((judged.code, &judged.out, answers.lines().count()), (0, &answers, 100));
        assert_eq!(planted::answers("none", &input), answers);
        for mistake in KNOWN.map(|(mistake, _)| mistake).into_iter().chain(STATEFUL) {
            assert_ne!(planted::answers(mistake, &input), answers, "{mistake} with {seed}");
        }
    }
}

#[test]
fn files_of_other_games_are_legal_and_rightly_answered() {
    for game in ["tictactoe", "connect4", "gomoku-standard", "5,4,3,gravity,exact", "26,1,2"] {
        let [input, answers] = files(&format!("--game {game} --count 8"));
        let judged = feed(&["judge", "--strict", "--game", game], &input);
        assert_eq!((judged.code, &judged.out, answers.lines().count()), (0, &answers, 8), "{game}");
    }
}

/// The sums change only when the choice of boards is meant to, and are the same on every machine.
#[test]
fn a_seed_names_the_same_bytes_with_any_number_of_threads() {
    for (args, sum) in [
        ("", 2871100280),
        ("--win-in 3 --game connect4", 2883271122),
        ("--win-in 3 --game 9,9,5 --count 2", 415637603),
    ] {
        for threads in [1, 3] {
            let out = generate(&format!("{args} --threads {threads}")).out;
            assert_eq!(crc32fast::hash(out.as_bytes()), sum, "{args}");
        }
        assert_ne!(crc32fast::hash(generate(&format!("{args} --seed 2")).out.as_bytes()), sum);
    }
}

#[test]
fn no_board_is_an_image_of_another() {
    for args in ["--game tictactoe --count 150", "--win-in 2 --count 200", "--count 300"] {
        let run = generate(&format!("{args} --json"));
        let mut seen = HashSet::new();
        for case in run.json() {
            let mut rows: Vec<Vec<u8>> =
                case["board"].as_str().unwrap().split('/').map(Vec::from).collect();
            assert!(!seen.contains(&rows), "{case}");
            for _ in 0..4 {
                rows = (0..rows.len())
                    .map(|column| rows.iter().map(|row| row[column]).collect())
                    .collect();
                seen.insert(rows.clone());
                rows.reverse();
                seen.insert(rows.clone());
            }
        }
        assert!(run.code == 0 && seen.len() >= 150, "{run:?}");
    }
}

#[test]
fn puzzles_read_back_and_win_in_exactly_so_many_moves() {
    for (game, moves, unique) in [
        ("4,4,4", 3, ""),
        ("connect4", 4, "--unique"),
        ("6,6,4,exact", 2, "--unique"),
        ("tictactoe", 1, ""),
    ] {
        let args = format!("--game {game} --win-in {moves} --count 5 {unique}");
        let plies = 2 * moves - 1;
        let solve =
            ["solve", "--game", game, "--json", "--all", "--shortest", "--line", "--within"];
        let solved =
            feed(&[&solve[..], &[&plies.to_string()]].concat(), generate(&args).out).json();
        let puzzles = generate(&format!("{args} --json")).json();
        assert_eq!((solved.len(), puzzles.len()), (5, 5));
        for (solved, puzzle) in solved.iter().zip(puzzles) {
            for key in ["game", "board", "turn", "outcome", "move", "plies", "line"] {
                assert_eq!(solved[key], puzzle[key], "{key} of {puzzle}");
            }
            let wins = solved["moves"].as_array().unwrap().iter().filter(|m| m["outcome"] == "win");
            let wins: Vec<Value> = wins
                .map(|m| json!({"row": m["row"], "column": m["column"], "name": m["name"]}))
                .collect();
            assert!(solved["plies"] == plies && (unique.is_empty() || wins.len() == 1), "{puzzle}");
            assert_eq!(puzzle["solutions"], json!(wins));
        }
    }
}

#[test]
fn solutions_can_be_kept_apart_from_their_puzzles() {
    let [sheet, solutions] = files("--win-in 2 --count 3");
    assert_eq!([sheet.matches("# Puzzle").count(), sheet.matches("# Solution").count()], [3, 0]);
    assert_eq!(solutions.matches("# Solution").count(), 3);
}

#[test]
fn a_shortfall_is_stated_with_its_cause() {
    for (args, words) in [
        ("--game 1,1,2", "made 0 of 100 boards: 1,1,2 has no unfinished board"),
        // Of the 30 ways to fill four of five cells, 2 are their own mirror images.
        ("--game 5,1,5", "made 16 of 100 boards: 5,1,5 has no more"),
        ("--game 1,1,2 --win-in 1", "has no such puzzle"),
        ("--game tictactoe --win-in 4", "has no such puzzle"),
        ("--game 9,9,10 --win-in 2", "has no such puzzle"),
        ("--game 4,3,2 --win-in 5", "none was found"),
        ("--game gomoku --win-in 40 --time 20ms", "a longer --time"),
    ] {
        let run = generate(args);
        assert!(run.code == 3 && run.err.contains(words), "{args}: {run:?}");
    }
}

#[test]
fn files_are_kept_when_there_is_nothing_to_put_in_them() {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("in"), "mine").unwrap();
    for (args, code) in [("--game 1,1,2", 3), ("--answers ./in", 2), ("--answers no/such/place", 2)]
    {
        assert_eq!(
            generate_in(&directory, &format!("--force --output in {args}")).code,
            code,
            "{args}"
        );
        assert_eq!(fs::read_to_string(directory.path().join("in")).unwrap(), "mine");
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
    }
    assert_eq!(generate("--answers -").code, 2);
    assert_eq!(
        generate_in(&directory, "--force --output in --answers - --count 7").out.lines().count(),
        7
    );
}
