//! Whatever the checker accepts is true, by plain minimax.

use std::collections::HashSet;

use fastrand::Rng;
use forcewin_check::Claim;
use forcewin_minimax::{Minimax, Rules, Value};

use crate::check;
use crate::proofs::ALL;

/// Boards with more empty cells take minimax too long.
const MOST_EMPTY: usize = 11;

fn true_outcome(claim: &Claim) -> &'static str {
    let number = |index| claim.game().split(',').nth(index).unwrap().parse().unwrap();
    let (gravity, exact) = (claim.game().contains("gravity"), claim.game().contains("exact"));
    let rules = Rules { columns: number(0), rows: number(1), k: number(2), gravity, exact };
    let board = claim.board().replace('/', "");
    match Minimax::new(rules).value(board.as_bytes(), claim.turn().as_bytes()[0]) {
        Value::Win(_) => "win",
        Value::Draw => "draw",
        Value::Loss(_) => "loss",
    }
}

/// Changes the board, the claim or a cell, or drops or repeats a line.
fn mutate(lines: &mut [String], rng: &mut Rng) {
    let at = rng.usize(6..lines.len());
    let mut pick = |choices: &[&'static str]| *rng.choice(choices).unwrap();
    match pick(&[
        "board", "board", "board", "rules", "turn", "outcome", "cell", "cell", "drop", "copy",
    ]) {
        "board" => {
            let mark = pick(&[".", "x", "o"]);
            let cell = rng.usize("board ".len()..lines[2].len());
            lines[2].replace_range(cell..=cell, mark);
        }
        "rules" => {
            let size: Vec<_> = lines[1].split(',').take(3).collect();
            let k = pick(&["", "", "2", "3", "4"]);
            let k = if k.is_empty() { size[2] } else { k };
            lines[1] = format!("{},{},{k}{}", size[0], size[1], pick(&["", ",gravity", ",exact"]));
        }
        "turn" => lines[3] = format!("turn {}", pick(&["x", "o"])),
        "outcome" => {
            lines[4] = format!("outcome {}", pick(&["win", "draw", "loss"]));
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
        "drop" => lines[at].clear(),
        _ => lines[at] = lines[rng.usize(6..lines.len())].clone(),
    }
}

/// Each accepted mutant is mutated further, so the walk strays far from the proof that it left.
#[test]
fn every_accepted_mutant_is_true() {
    let mut rng = Rng::with_seed(1);
    let mut compared = HashSet::new();
    for proof in ALL {
        let mut lines: Vec<_> = proof.lines().map(String::from).collect();
        for _ in 0..20_000 {
            let mut mutant = lines.clone();
            (0..rng.usize(1..=3)).for_each(|_| mutate(&mut mutant, &mut rng));
            let text = mutant.join("\n") + "\n";
            let Ok(claim) = check(&text) else { continue };
            let is_small = claim.board().matches('.').count() <= MOST_EMPTY;
            if is_small && compared.insert(mutant[..5].concat()) {
                assert_eq!(claim.outcome(), true_outcome(&claim), "{text}");
            }
            lines = mutant;
        }
    }
    assert!(compared.len() > 1000, "only {} claims were accepted", compared.len());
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
    for _ in 0..100_000 {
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
    assert!(wins > 100 && with_ends > 20 && holds > 100, "{wins} {with_ends} {holds}");
}
