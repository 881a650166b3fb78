//! Renju against plain minimax, the definitions of the threats, and the checker.

use fastrand::Rng;
use forcewin::internal::live_lines;
use forcewin::{
    Cell, Foul, Game, Move, Outcome, Player, Position, Question, Reason, Solver, Threats, notation,
};
use forcewin_minimax::{Renju, Rules, Value};

use crate::check::{Asked, Truth, outcome};
use crate::proofs::proved;
use crate::setup::{Setup, cell};
use crate::threats::Reference;

const FOULS: &str = include_str!("../data/renju-fouls.tsv");

/// How many times as many positions to try, for a longer hunt than the usual one.
fn effort() -> usize {
    std::env::var("RENJU_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

fn read(moves: &str) -> Position {
    notation::parse(moves, Some(Game::RENJU), None).unwrap()
}

fn place(game: Game, board: &[u8], turn: Player) -> Option<Position> {
    let stone =
        |(cell, &mark): (Cell, &u8)| Some((cell, char::from(mark).to_string().parse().ok()?));
    let position =
        Position::from_stones(game, game.cells().zip(board).filter_map(stone), Some(turn));
    position.ok().filter(|position| !position.is_over())
}

/// A board that is full but for some holes, and has been changed for as long as that gave more fouls
/// and more to fight over.
fn crowded(rng: &mut Rng, holes: usize) -> Position {
    let (columns, rows) = rng.choice([(6, 6), (7, 7), (9, 3), (8, 8), (9, 9), (12, 12)]).unwrap();
    let (game, turn) =
        (Game::renju(columns, rows).unwrap(), rng.choice([Player::X, Player::O]).unwrap());
    let mut board =
        Vec::from_iter((0..columns * rows).map(|at| b"xo"[(at / columns + at % columns / 2) % 2]));
    rng.choose_multiple(0..board.len(), holes).into_iter().for_each(|hole| board[hole] = b'.');
    let weights =
        [Foul::Overline, Foul::DoubleFour, Foul::DoubleThree].map(|foul| (foul, rng.i32(1..8)));
    let most_fours = rng.i32(0..=4);
    let interest = |position: &Position| -> i32 {
        let holes = Vec::from_iter(game.cells().filter(|&cell| position.stone(cell).is_none()));
        let fouls = weights.iter().map(|&(foul, weight)| {
            weight
                * holes.iter().filter(|&&cell| position.foul(cell) == Some(foul)).count().min(2)
                    as i32
        });
        let fights = [Player::X, Player::O].map(|side| {
            let wins = |at: &Position| {
                holes.iter().filter(|&&cell| at.would_win(side, cell)).count() as i32
            };
            let mine = position.with_turn(side).unwrap();
            let fours: i32 = holes
                .iter()
                .filter_map(|&cell| mine.play(cell).ok())
                .map(|it| wins(&it).min(1))
                .sum();
            let threes = live_lines(position, side).iter().filter(|gaps| gaps.len() == 3).count();
            fours.min(most_fours) + threes.min(holes.len() - 5) as i32 - 9 * wins(position)
        });
        fouls.chain(fights).sum()
    };
    let mut best = (i32::MIN, place(game, &board, turn).unwrap());
    for _ in 0..rng.usize(200..1200) {
        let (mut changed, at) = (board.clone(), rng.usize(..board.len()));
        match board[at] {
            b'.' => changed.swap(at, rng.usize(..board.len())),
            _ => {
                let (step, mark) = (
                    rng.choice([1, columns - 1, columns, columns + 1]).unwrap(),
                    rng.choice(*b"xxo").unwrap(),
                );
                let stroke = changed[at..].iter_mut().step_by(step).take(rng.usize(1..6));
                stroke.filter(|it| **it != b'.').for_each(|it| *it = mark);
            }
        }
        let Some(position) = place(game, &changed, turn) else { continue };
        if interest(&position) >= best.0 {
            (board, best) = (changed, (interest(&position), position));
        }
    }
    best.1
}

fn setup(position: &Position) -> Setup {
    let (columns, rows) = (position.game().columns(), position.game().rows());
    let rules = Rules { columns, rows, k: 5, gravity: false, exact: false };
    let board = position.to_string().replace('/', "").into_bytes();
    Setup { rules, board, turn: position.turn().to_string().as_bytes()[0] }
}

/// Holds every kind of answer, the line and the proof against minimax, and gives the value.
fn agrees_with_minimax(position: &Position, solver: &mut Solver, rng: &mut Rng) -> Value {
    let setup = setup(position);
    let minimax = &mut Renju::new(setup.rules.columns, setup.rules.rows);
    let mut moves_of = |position: &Position| -> Vec<(Move, Value)> {
        let Setup { rules, board, turn } = self::setup(position);
        let moves = minimax.moves(&board, turn, position.is_after_pass()).into_iter();
        moves
            .map(|(at, value)| (at.map_or(Move::Pass, |at| cell(rules, at).into()), value))
            .collect()
    };
    let moves = moves_of(position);
    let value = moves.iter().map(|&(_, value)| value).max().unwrap();
    let truth = Truth { setup: &setup, value, moves };
    let stone_will_do =
        truth.moves.iter().any(|&(cell, it)| cell != Move::Pass && outcome(it) == outcome(value));
    for kind in 0..5 {
        let within = (kind == 4).then(|| rng.usize(1..8));
        let asked = Asked {
            all_moves: kind & 1 == 1,
            shortest: kind & 2 == 2,
            line: true,
            within,
            nodes: None,
        };
        let answer = solver.solve(position, &asked.question());
        truth.check(asked, &answer);
        assert!(
            asked.shortest || !stone_will_do || answer.best_move != Some(Move::Pass),
            "{position:?}"
        );
        let mut now = position.clone();
        for &played in &answer.line {
            let (_, after) = *moves_of(&now).iter().find(|(cell, _)| *cell == played).unwrap();
            assert_eq!(
                after > Value::Draw,
                (now.turn() == position.turn()) == (value > Value::Draw)
            );
            now = now.play(played).unwrap();
        }
        assert_eq!(now.winner().is_some(), matches!(answer.outcome, Outcome::Win | Outcome::Loss));
    }
    assert_eq!(proved(solver, position), outcome(value), "{position:?}");
    value
}

#[test]
fn crowded_boards_that_are_rich_in_fouls_agree_with_minimax_and_have_proofs() {
    let (rng, solver) = (&mut Rng::with_seed(4), &mut Solver::new());
    let (mut outcomes, mut fouls) = ([0; 3], 0);
    for _ in 0..60 * effort() {
        let holes = rng.usize(5..=8);
        let position = crowded(rng, holes);
        fouls += usize::from(position.forbidden().next().is_some());
        for position in [position.play(Move::Pass).unwrap(), position] {
            let value = agrees_with_minimax(&position, solver, rng);
            outcomes[(value.cmp(&Value::Draw) as i8 + 1) as usize] += 1;
        }
    }
    assert!(fouls > 30 && outcomes.iter().all(|&count| count > 3), "{fouls} {outcomes:?}");
}

#[test]
fn small_empty_boards_agree_with_minimax() {
    for (columns, rows) in [(5, 1), (7, 1), (1, 9), (3, 3)] {
        let position = Position::new(Game::renju(columns, rows).unwrap());
        let value = agrees_with_minimax(&position, &mut Solver::new(), &mut Rng::with_seed(1));
        assert_eq!(value, Value::Draw);
    }
}

#[test]
fn roomy_empty_boards_are_proved_to_be_draws_and_not_by_a_pass() {
    for (columns, rows) in [(5, 5), (6, 5), (6, 6), (7, 5)] {
        let position = Position::new(Game::renju(columns, rows).unwrap());
        let answer = Solver::new().solve(&position, &Question::new().nodes(100_000));
        assert_eq!(answer.outcome, Outcome::Draw, "{position:?}");
        assert_ne!(answer.best_move, Some(Move::Pass));
        assert_eq!(proved(&mut Solver::new(), &position), Outcome::Draw);
    }
}

/// From 17 empty cells on, the searches with zones take over from alpha-beta.
#[test]
fn roomier_boards_have_proofs_of_every_outcome_and_their_threats_follow_the_definitions() {
    let (rng, solver) = (&mut Rng::with_seed(6), &mut Solver::new());
    let mut wins = [0; 3];
    for round in 0..24 * effort() {
        // The definition is slow, so on a roomy board it is asked only about short wins.
        let (holes, plies) = if round % 3 == 0 { (10, 21) } else { (rng.usize(17..=20), 7) };
        let position = crowded(rng, holes);
        let outcome = solver.solve(&position, &Question::new().nodes(20_000)).outcome;
        assert!(outcome.reason().is_some() || proved(solver, &position) == outcome);
        for (kind, threats) in
            [Threats::Fours, Threats::Threes, Threats::Fukumi].into_iter().enumerate()
        {
            let mut reference = Reference::new(threats, 4000);
            let question = Question::new().threats(threats).all_moves(true);
            for rated in solver.solve(&position, &question).moves {
                let child = position.play(rated.cell).unwrap();
                let is_win = reference.through(&child, plies);
                if reference.is_spent() {
                    break;
                }
                let is_found = rated.outcome == Outcome::Win;
                assert!(is_found == is_win || is_found && holes > 10, "{child:?} {threats:?}");
                assert!(!is_win || !matches!(outcome, Outcome::Draw | Outcome::Loss), "{child:?}");
                wins[kind] += usize::from(is_win);
            }
        }
    }
    assert!(wins.iter().all(|&count| count > 3), "{wins:?}");
}

#[test]
fn wins_on_open_boards_full_of_fouls_have_proofs() {
    let (rng, solver) = (&mut Rng::with_seed(8), &mut Solver::new());
    let mut proofs = [0; 2];
    for line in FOULS.lines().skip(1).cycle().take(100 * effort()) {
        // Black's shapes are thinned out, and White gets a fight of his own among them.
        let mut board = Vec::from_iter(line.bytes().filter(|&mark| mark != b'/').take(225));
        let stones = Vec::from_iter((0..225).filter(|&at| board[at] == b'x'));
        for _ in 0..rng.usize(4..16) {
            let near = rng.choice(&stones).unwrap() + rng.choice([0, 1, 14, 15, 16]).unwrap();
            board[near % 225] = b'o';
        }
        for turn in [Player::X, Player::O] {
            let Some(position) = place(Game::RENJU, &board, turn) else { continue };
            let outcome = solver.solve(&position, &Question::new().nodes(3000)).outcome;
            if outcome != Outcome::Unknown(Reason::Nodes) {
                assert_eq!(proved(solver, &position), outcome);
                proofs[usize::from((outcome == Outcome::Win) == (turn == Player::O))] += 1;
            }
        }
    }
    assert!(proofs.iter().all(|&count| count > 10), "{proofs:?}");
}

#[test]
fn white_wins_by_a_four_whose_block_is_forbidden() {
    // h8 is a double three, and the only cell that stops e11 f10 g9 i7.
    let position = read("f8e11g8f10h9g9h10a1d12");
    assert_eq!(position.foul(Cell::new(7, 7)), Some(Foul::DoubleThree));
    let answer =
        Solver::new().solve(&position, &Question::new().threats(Threats::Fours).shortest(true));
    assert_eq!((answer.best_move, answer.plies), (Some(Cell::new(8, 8).into()), Some(3)));
    assert_eq!(proved(&mut Solver::new(), &position), Outcome::Win);
}

#[test]
fn a_foul_and_two_passes_end_the_game_and_have_proofs() {
    let (fouled, passed) = (read("f8a1g8a3h9a5h10a7h8"), read("h8 pass pass"));
    assert_eq!((fouled.winner(), fouled.turn()), (Some(Player::O), Player::X));
    assert_eq!(proved(&mut Solver::new(), &fouled), Outcome::Loss);
    assert_eq!(proved(&mut Solver::new(), &passed), Outcome::Draw);
}
