//! Positions whose answers come from other programs.

use forcewin::{Cell, Game, Position, Question, Solver, notation};
use forcewin_minimax::{Rules, Value};

use crate::check::{Asked, Truth};
use crate::proofs::proved;
use crate::setup::Setup;

/// Each line holds a game, a board, its value, and `row,column=value` for every move, from a plain
/// alpha-beta search. `W5` wins in 5 plies, `L4` loses in 4 and `D` draws.
pub const SMALL_BOARDS: &str = include_str!("../data/small-boards.tsv");

/// Each line holds the columns played and the score, on which the solvers of Pascal Pons and of
/// Christophe Steininger agree.
const CONNECT4: &str = concat!(
    include_str!("../data/connect4-middle.txt"),
    include_str!("../data/connect4-early.txt")
);

/// Each line holds a game with gravity, its outcome, its length unless it is drawn, and the source.
const GRAVITY_GAMES: &str = include_str!("../data/empty-gravity-boards.tsv");

/// Each line holds a game, its moves, and the result that the engine Rapfi announced.
const GOMOKU: &str = include_str!("../data/gomoku.tsv");

pub fn read_setup(game: &str, board: &str) -> Setup {
    let number = |place| game.split(',').nth(place).unwrap().parse().unwrap();
    let rules = Rules {
        columns: number(0),
        rows: number(1),
        k: number(2),
        gravity: game.contains("gravity"),
        exact: game.contains("exact"),
    };
    let turn = if board.matches('x').count() == board.matches('o').count() { b'x' } else { b'o' };
    Setup { rules, board: board.replace('/', "").into_bytes(), turn }
}

pub fn read_value(text: &str) -> Value {
    match text.split_at(1) {
        ("W", plies) => Value::Win(plies.parse().unwrap()),
        ("L", plies) => Value::Loss(plies.parse().unwrap()),
        ("D", "") => Value::Draw,
        _ => panic!("{text} is no value"),
    }
}

fn read_move(text: &str) -> (Cell, Value) {
    let (cell, value) = text.split_once('=').unwrap();
    let (row, column) = cell.split_once(',').unwrap();
    (Cell::new(row.parse().unwrap(), column.parse().unwrap()), read_value(value))
}

#[test]
fn every_move_of_the_small_boards_has_its_value_and_distance() {
    assert_eq!(SMALL_BOARDS.lines().count(), 880);
    let mut solver = Solver::new().book(None);
    for line in SMALL_BOARDS.lines() {
        let [game, board, value, moves] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line} has not four fields");
        };
        let setup = read_setup(game, board);
        let moves =
            moves.split(' ').map(read_move).map(|(cell, value)| (cell.into(), value)).collect();
        let truth = Truth { setup: &setup, value: read_value(value), moves };
        let position = setup.position();

        for (shortest, all_moves) in [(true, true), (true, false), (false, true), (false, false)] {
            let asked = Asked { shortest, all_moves, ..Asked::default() };
            solver.forget();
            truth.check(asked, &solver.solve(&position, &asked.question()));
        }
        solver.forget();
        assert_eq!(solver.first_win(&position), Ok(truth.first_win()), "{setup:?}");
    }
}

#[test]
fn connect4_positions_have_their_scores_on_one_thread_and_on_several() {
    assert_eq!(CONNECT4.lines().count(), 23);
    for threads in [1, 3] {
        let mut solver = Solver::new().book(None).threads(threads);
        for line in CONNECT4.lines() {
            let (columns, score) = line.split_once(' ').unwrap();
            let position =
                columns.bytes().fold(Position::new(Game::CONNECT4), |position, digit| {
                    let column = usize::from(digit - b'1');
                    let cell = position.move_in_column(column).unwrap();
                    position.play(cell).unwrap()
                });
            let answer = solver.solve(&position, &Question::new().shortest(true));
            assert_eq!(answer.score, Some(score.parse().unwrap()), "{columns}, {threads} threads");
        }
    }
}

#[test]
fn connect4_positions_are_proved() {
    for line in CONNECT4.lines().take(20) {
        let (columns, score) = line.split_once(' ').unwrap();
        let position = notation::parse(columns, Some(Game::CONNECT4), None).unwrap();
        let expected =
            ["loss", "draw", "win"][(score.parse::<i32>().unwrap().signum() + 1) as usize];
        assert_eq!(proved(&mut Solver::new(), &position).to_string(), expected, "{columns}");
    }
}

#[test]
fn empty_boards_with_gravity_have_their_published_outcomes_and_lengths() {
    for line in GRAVITY_GAMES.lines() {
        let fields: Vec<_> = line.split('\t').collect();
        let position = Position::new(fields[0].parse().unwrap());
        let answer = Solver::new().book(None).solve(&position, &Question::new().shortest(true));
        assert_eq!(
            (answer.outcome.to_string().as_str(), answer.plies),
            (fields[1], fields[2].parse().ok()),
            "{line}"
        );
    }
}

#[test]
fn gomoku_positions_are_proved() {
    // A small table forgets parts of a win, and threads find parts twice, with different zones.
    let solvers = || [Solver::new(), Solver::new().threads(3), Solver::new().memory(1 << 20)];
    for line in GOMOKU.lines() {
        let fields: Vec<_> = line.split('\t').collect();
        let position = notation::parse(fields[1], fields[0].parse().ok(), None).unwrap();
        for solver in &mut solvers() {
            assert_eq!(proved(solver, &position).to_string(), fields[2], "{line}");
        }
    }
}
