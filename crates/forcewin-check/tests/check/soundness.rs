//! Whatever the checker accepts is true, by plain minimax.

use std::collections::HashSet;

use fastrand::Rng;
use forcewin_minimax::{Minimax, Rules, Value};

use crate::check;
use crate::proofs::ALL;

/// Boards with more empty cells take minimax too long.
const MOST_EMPTY: usize = 9;

/// Whether the claim of a proof's five lines of head is true, if its board is small enough to say.
fn is_true(head: &[String]) -> Option<bool> {
    let [game, board, turn, outcome] =
        [1, 2, 3, 4].map(|line| head[line].split_once(' ').unwrap().1);
    if board.matches('.').count() > MOST_EMPTY {
        return None;
    }
    let number = |index| game.split(',').nth(index).unwrap().parse().unwrap();
    let (gravity, exact) = (game.contains("gravity"), game.contains("exact"));
    let rules = Rules { columns: number(0), rows: number(1), k: number(2), gravity, exact };
    let value = Minimax::new(rules).value(board.replace('/', "").as_bytes(), turn.as_bytes()[0]);
    let truth = match value {
        Value::Win(_) => "win",
        Value::Draw => "draw",
        Value::Loss(_) => "loss",
    };
    Some(outcome.split("-or-").any(|claimed| claimed == truth))
}

/// The lines of each proof in a file.
type File = Vec<Vec<String>>;

fn split(file: &str) -> File {
    let lines: Vec<_> = file.lines().map(String::from).collect();
    lines.chunk_by(|_, next| !next.starts_with("forcewin-proof")).map(Vec::from).collect()
}

/// Changes the rules, the same cell of every board, the list of proofs, or one proof.
fn mutate(file: &mut File, rng: &mut Rng) {
    let one = rng.usize(..file.len());
    match rng.usize(..12) {
        0 => {
            let size: Vec<_> = file[0][1].split(',').take(3).collect();
            let k = *rng.choice(&[size[2], size[2], "2", "3", "4"]).unwrap();
            let rule = rng.choice(["", ",gravity", ",exact"]).unwrap();
            let game = format!("{},{},{k}{rule}", size[0], size[1]);
            file.iter_mut().for_each(|lines| lines[1] = game.clone());
        }
        1 | 2 => {
            let seed = rng.u64(..);
            file.iter_mut().for_each(|lines| change_a_cell(lines, &mut Rng::with_seed(seed)));
        }
        3 if file.len() > 1 => file.swap(0, one),
        4 if file.len() > 1 && rng.usize(..100) == 0 => drop(file.remove(one)),
        _ => mutate_proof(&mut file[one], rng),
    }
}

fn change_a_cell(lines: &mut [String], rng: &mut Rng) {
    let cell = rng.usize("board ".len()..lines[2].len());
    lines[2].replace_range(cell..=cell, rng.choice([".", "x", "o"]).unwrap());
}

/// Changes the board, the claim or a cell, cites, or drops or repeats a line.
fn mutate_proof(lines: &mut [String], rng: &mut Rng) {
    let at = rng.usize(6..lines.len());
    let mut pick = |choices: &[&'static str]| *rng.choice(choices).unwrap();
    match pick(&["board", "flip", "turn", "outcome", "cell", "cell", "cite", "drop", "copy"]) {
        "board" => change_a_cell(lines, rng),
        "flip" => {
            let rows: Vec<_> = lines[2]["board ".len()..].rsplit('/').collect();
            lines[2] = format!("board {}", rows.join("/"));
        }
        "turn" => lines[3] = format!("turn {}", pick(&["x", "o"])),
        "outcome" => {
            let outcome = pick(&["win", "draw", "loss", "win-or-draw", "draw-or-loss"]);
            lines[0] = "forcewin-proof 2".into();
            lines[4] = format!("outcome {outcome}");
            lines[5] = format!("{} {}", pick(&["x", "o"]), pick(&["wins", "holds"]));
        }
        "cell" => {
            let digits = lines[at].match_indices(|c: char| c.is_ascii_digit());
            let digits: Vec<_> = digits.map(|(index, _)| index).collect();
            if let Some(digit) = rng.choice(digits) {
                let cell = format!("{}{}", rng.char('a'..='g'), rng.usize(1..=3));
                lines[at].replace_range(digit - 1..=digit, &cell);
            }
        }
        "cite" => {
            let kept = lines[at].split_whitespace().take(rng.usize(..3));
            lines[at] = kept.chain(["cite"]).collect::<Vec<_>>().join(" ");
        }
        "drop" => lines[at].clear(),
        _ => lines[at] = lines[rng.usize(6..lines.len())].clone(),
    }
}

/// Each accepted mutant is mutated further, so the walk strays far from the proof that it left.
#[test]
fn every_accepted_mutant_is_true() {
    let mut rng = Rng::with_seed(1);
    let mut compared = HashSet::new();
    let (mut citing, mut one_sided) = (0, 0);
    for proof in ALL {
        let mut file = split(proof);
        for _ in 0..5_000 {
            let mut mutant = file.clone();
            (0..rng.usize(1..=3)).for_each(|_| mutate(&mut mutant, &mut rng));
            let text: String = mutant.iter().map(|lines| lines.join("\n") + "\n").collect();
            if check(&text).is_err() {
                continue;
            }
            for lines in mutant.iter().filter(|lines| compared.insert(lines[1..5].concat())) {
                assert_ne!(is_true(lines), Some(false), "{text}");
                citing += usize::from(lines.iter().any(|line| line.ends_with("cite")));
                one_sided += usize::from(lines[4].contains("-or-"));
            }
            file = mutant;
        }
    }
    let counts = (compared.len(), citing, one_sided);
    assert!(counts.0 > 1000 && citing > 50 && one_sided > 50, "too few were accepted: {counts:?}");
}

/// A random board with gravity, as the rows of a proof's head.
fn random_stacks(columns: usize, rows: usize, rng: &mut Rng) -> String {
    let heights: Vec<_> = (0..columns).map(|_| rng.usize(0..=rows)).collect();
    let mut row = |row: usize| -> String {
        let mark = |&height: &usize| if row < height { ['x', 'o'][rng.usize(..2)] } else { '.' };
        heights.iter().map(mark).collect()
    };
    (0..rows).rev().map(&mut row).collect::<Vec<_>>().join("/")
}

#[test]
fn following_is_true_on_random_boards() {
    let mut rng = Rng::with_seed(2);
    let (mut wins, mut with_ends, mut holds) = (0, 0, 0);
    for _ in 0..40_000 {
        let (columns, rows, k) = (rng.usize(3..=5), rng.usize(2..=5), rng.usize(3..=4));
        let board = random_stacks(columns, rows, &mut rng);
        if board.matches('.').count() > MOST_EMPTY {
            continue;
        }
        let ends: String = (0..rng.usize(..3))
            .map(|_| format!(" {}{}", rng.char('a'..='e'), rng.usize(2..=rows)))
            .collect();
        let game = format!("{columns},{rows},{k},gravity");
        let text = crate::proof(&game, &board, "x", "loss", &format!("o wins\nfollow{ends}"));
        let rules = Rules { columns, rows, k, gravity: true, exact: false };
        let value = || Minimax::new(rules).value(board.replace('/', "").as_bytes(), b'x');
        match check(&text) {
            Ok(_) => {
                assert!(matches!(value(), Value::Loss(_)), "{text}");
                wins += 1;
                with_ends += usize::from(!ends.is_empty());
            }
            Err(error) if error.to_string() == "`follow` holds, but does not win" => {
                assert!(!matches!(value(), Value::Win(_)), "{text}");
                holds += 1;
            }
            Err(_) => {}
        }
    }
    assert!(wins > 50 && with_ends > 10 && holds > 50, "{wins} {with_ends} {holds}");
}
