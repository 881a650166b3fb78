//! What `solve` has for Gomoku players: `--ply`, `--threats` and `--sgf`.

use std::fs;

use forcewin::{Cell, Player, Position, notation};

use crate::harness::{ENDLESS, Run, feed, file, run};

/// x has two pairs that cross at h8, and so a win by threes but none by fours.
const CROSSING: &str = "f8a1g8a15h9o1h10o15";

/// o has a win that is easy to find, and hard to prove the shortest.
const LONG_WIN: &str = "j5g7h6i7d9h8i9f7h7g9j6";

#[test]
fn ply_picks_a_position_of_a_record() {
    let record = "(;SZ[3]RU[3,3,3];B[bb];W[ba];B[aa])";
    let answer = &feed(&["solve", "--json", "--ply", "2"], record).json()[0];
    assert_eq!([&answer["board"], &answer["outcome"]], [".o./.x./...", "win"]);
    let beyond = feed(&["solve", "--ply", "4"], record);
    assert_eq!(beyond.code, 2);
    assert!(beyond.err.contains("there is no move 4: this game has 3 moves"), "{beyond:?}");
}

#[test]
fn no_such_win_is_kept_apart_from_a_limit() {
    let solve =
        |options: &[&str]| run(&[&["solve", "--game", "gomoku", CROSSING], options].concat());
    let fours = solve(&["--threats", "fours"]);
    assert_eq!(fours.code, 0);
    assert!(fours.out.contains("# x has no forced win by continuous fours.\n"), "{fours:?}");
    assert_eq!(solve(&["--threats", "threes", "--json"]).json()[0]["outcome"], "win");
    let stopped = solve(&["--threats", "threes", "--nodes", "1"]);
    assert_eq!(stopped.code, 3);
    assert!(stopped.out.contains("by fours and threes is unknown."), "{stopped:?}");
}

fn write_sgf(name: &str, args: &[&str]) -> (Run, String) {
    let path = file(name, "old");
    let run =
        run(&[&["solve", "--force", "--threads", "1", "--sgf", path.to_str().unwrap()], args]
            .concat());
    (run, fs::read_to_string(path).unwrap())
}

/// Plays every variation, which must end on a winning stone of `winner`, and counts them.
fn replay(sgf: &str, winner: Player) -> usize {
    let mut reader = notation::Reader::new(sgf.as_bytes());
    let entry = reader.next().unwrap().unwrap();
    assert_eq!(entry.position.winner(), Some(winner));
    let (mut position, mut forks, mut count) = (entry.start, Vec::<Position>::new(), 0);
    let (mut bytes, mut is_leaf) = (sgf.bytes(), false);
    while let Some(byte) = bytes.next() {
        match byte {
            b'[' => _ = bytes.find(|&byte| byte == b']'),
            b'(' => {
                forks.push(position.clone());
                is_leaf = true;
            }
            b')' => {
                if std::mem::take(&mut is_leaf) {
                    assert_eq!(position.winner(), Some(winner), "{position:?}");
                    count += 1;
                }
                position = forks.pop().unwrap();
            }
            b';' if let [colour @ (b'B' | b'W'), b'[', column, row] =
                bytes.clone().take(4).collect::<Vec<_>>()[..] =>
            {
                assert_eq!(colour == b'B', position.turn() == Player::X);
                let cell = Cell::new((row - b'a').into(), (column - b'a').into());
                position = position.play(cell).unwrap();
            }
            _ => {}
        }
    }
    count
}

#[test]
fn every_variation_ends_in_the_win() {
    for (game, moves, winner) in [
        ("gomoku", CROSSING, Player::X),
        ("gomoku-standard", CROSSING, Player::X),
        ("gomoku", &format!("{CROSSING}h8"), Player::X),
        ("tictactoe", "b2b3", Player::X),
        ("tictactoe", "a1b2a2a3b1", Player::O),
        ("tictactoe", "a1b1a2b2a3", Player::X),
        ("4,3,3", "empty", Player::X),
        ("6,5,4", "empty", Player::X),
        ("5,4,3,exact", "empty", Player::X),
        ("5,4,3,gravity", "empty", Player::X),
        ("connect4", "5777131474464", Player::X),
    ] {
        let start = notation::parse(moves, game.parse().ok(), None).unwrap();
        let (run, sgf) = write_sgf("every.sgf", &["--game", game, moves]);
        assert_eq!(run.code, 0, "{run:?}");
        let entry = notation::Reader::new(sgf.as_bytes()).next().unwrap().expect(&sgf);
        assert_eq!(entry.start, start);
        let count = indicatif::HumanCount(replay(&sgf, winner) as u64);
        assert!(run.out.contains(&format!("# Wrote {count} variation")), "{run:?}");
        assert_eq!(sgf.contains("Cut here"), run.err.contains("leaves out some defences"));
    }
}

#[test]
fn a_threat_is_shown_by_a_real_move_and_a_comment() {
    let (_, sgf) = write_sgf("threat.sgf", &["--game", "gomoku", CROSSING]);
    assert!(sgf.starts_with("(;GM[4]FF[4]") && sgf.contains("SZ[15]RU[0]"), "{sgf}");
    assert!(sgf.contains("C[Any other move loses to ") && sgf.contains("C[This stands for"));
    assert!(!sgf.contains("[]") && !sgf.contains("Cut here"), "{sgf}");
}

#[test]
fn the_tree_opens_with_the_move_of_the_answer() {
    for (game, moves) in
        [("4,3,3", "empty"), ("5,5,3", "empty"), ("tictactoe", "b2b3"), ("6,4,3", "a1b2")]
    {
        let (run, sgf) = write_sgf("first.sgf", &["--json", "--shortest", "--game", game, moves]);
        let entry = notation::Reader::new(sgf.as_bytes()).next().unwrap().unwrap();
        assert_eq!(run.json()[0]["move"]["name"], entry.start.game().move_name(entry.moves[0]));
        assert!(replay(&sgf, Player::X) > 0);
    }
}

#[test]
fn without_a_win_the_file_stays() {
    for (args, code, cause) in [
        (&["--game", "tictactoe", "empty"][..], 0, "a draw has no win to show"),
        (&["--game", "gomoku", "--threats", "fours", CROSSING], 0, "there is no such win"),
        (&["--game", ENDLESS, "--nodes", "100", "empty"], 3, "the node limit was reached"),
    ] {
        let (run, sgf) = write_sgf("stays.sgf", args);
        assert_eq!((run.code, sgf.as_str()), (code, "old"));
        assert!(run.err.contains(&format!("no SGF file was written: {cause}")), "{run:?}");
    }
}

#[test]
fn a_proof_may_be_written_too_but_not_to_the_same_file() {
    let proof = file("both.proof", "");
    let proof = proof.to_str().unwrap();
    let (_, sgf) = write_sgf("both.sgf", &["--proof", proof, ".o./.x./..."]);
    assert!(replay(&sgf, Player::X) > 0);
    assert_eq!(run(&["verify", proof]).code, 0);
    let same = run(&["solve", "--force", "--proof", proof, "--sgf", proof, ".o./.x./..."]);
    assert_eq!((same.code, &*same.err), (2, "error: --proof and --sgf need a file each\n"));
}

#[test]
fn a_proved_win_outlasts_the_search_for_the_shortest() {
    let proof = file("outlasts.proof", "old");
    let proof = proof.to_str().unwrap();
    let limited = ["--game", "gomoku", "--json", "--shortest", "--nodes", "40000", LONG_WIN];
    for files in [&[][..], &["--proof", proof]] {
        let (run, sgf) = write_sgf("outlasts.sgf", &[files, &limited].concat());
        let answer = &run.json()[0];
        assert_eq!((run.code, &*run.err), (3, ""));
        assert_eq!([&answer["outcome"], &answer["proved"]], ["unknown", "win"]);
        assert!(replay(&sgf, Player::O) > 1);
    }
    assert_eq!(run(&["verify", "--json", proof]).json()[0]["outcome"], "win");
}
