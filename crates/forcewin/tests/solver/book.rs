//! Opening books: their answers, and their files.

use std::io::{self, Read};

use fastrand::Rng;
use forcewin::{
    Book, BookError, BookPlan, Cell, Game, Move, Outcome, Player, Position, Question, Solver,
};
use forcewin_minimax::{Minimax, Rules, opponent};

use crate::check::{Asked, Truth, check_line};
use crate::setup::Setup;

/// 4,4,4,gravity to 4 plies, as the first version of the format has it. Never write it anew.
const VERSION_1: &[u8] = include_bytes!("../data/version-1.book");
/// The same in the second.
const VERSION_2: &[u8] = include_bytes!("../data/version-2.book");

fn make(game: Game, plies: usize) -> Book {
    let plan = BookPlan::new(game, plies).unwrap();
    let mut solver = Solver::new().book(None);
    let scores = (0..plan.count()).map(|index| solver.score(&plan.position(index)).unwrap());
    plan.finish(&scores.collect::<Vec<_>>())
}

fn empty(rules: Rules) -> Setup {
    Setup { rules, board: vec![b'.'; rules.columns * rules.rows], turn: b'x' }
}

fn check_every_question(setup: &Setup, solver: &mut Solver, minimax: &mut Minimax) {
    let (truth, position) = (Truth::of(setup, minimax), setup.position());
    for choice in 0..16 {
        let [shortest, all_moves, within, nodes] = [1, 2, 4, 8].map(|bit| choice & bit != 0);
        let (within, nodes) = (within.then_some(7), nodes.then_some(3));
        let asked = Asked { shortest, all_moves, line: true, within, nodes };
        solver.forget();
        let answer = solver.solve(&position, &asked.question());
        truth.check(asked, &answer);
        check_line(setup, minimax, asked, &answer);
    }
    assert_eq!(solver.first_win(&position), Ok(truth.first_win()), "{setup:?}");
}

#[test]
fn answers_with_a_book_agree_with_minimax() {
    let mut rng = Rng::with_seed(4);
    let games =
        [(4, 3, 3, false), (5, 2, 3, true), (4, 3, 3, true), (3, 4, 3, false), (3, 2, 3, false)];
    for (columns, rows, k, exact) in games {
        let rules = Rules { columns, rows, k, gravity: true, exact };
        let mut minimax = Minimax::new(rules);
        for plies in [0, 1, 2, 5, 6, 13] {
            let mut solver = Solver::new().book(make(empty(rules).position().game(), plies));
            for _ in 0..10 {
                let mut setup = empty(rules);
                while let Some(cell) =
                    rng.choice(setup.position().legal_moves().collect::<Vec<_>>())
                {
                    check_every_question(&setup, &mut solver, &mut minimax);
                    // The same stones with the other side to move are another position.
                    let other = Setup { turn: opponent(setup.turn), ..setup.clone() };
                    check_every_question(&other, &mut solver, &mut minimax);
                    setup.play(cell);
                }
            }
        }
    }
}

#[test]
fn a_book_serves_its_own_game_and_no_proof() {
    let book = Book::read(VERSION_1).unwrap();
    let (position, question) = (Position::new(book.game()), Question::new().shortest(true));
    let mut solver = Solver::new().book(book.clone());
    let answer = solver.solve(&position, &question.clone().all_moves(true));
    assert_eq!((answer.book, answer.nodes, answer.score), (true, 0, Some(0)));
    assert!(!solver.prove(&position, &question, io::sink()).unwrap().book);
    assert!(!solver.solve(&Position::new(book.game().with_exact()), &question).book);
    assert!(!solver.book(None).solve(&position, &question).book);
}

#[test]
fn a_file_of_each_version_opens() {
    let book = Book::read(VERSION_1).unwrap();
    assert_eq!((&*book.game().to_string(), book.plies()), ("4,4,4,gravity", 4));
    assert_eq!(book, make(book.game(), 4));
    assert_eq!(book, Book::read(VERSION_2).unwrap());
    let mut written = Vec::new();
    book.write(&mut written).unwrap();
    assert_eq!(written, VERSION_2);
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    for (whole, at) in
        [VERSION_1, VERSION_2].into_iter().flat_map(|it| (0..it.len()).map(move |at| (it, at)))
    {
        let error = Book::read(&whole[..at]).unwrap_err();
        assert!(at < 8 || matches!(error, BookError::CutOff), "{at}: {error}");
        for bit in 0..8 {
            let mut file = whole.to_vec();
            file[at] ^= 1 << bit;
            assert!(Book::read(&file[..]).is_err(), "{at}");
        }
    }
}

#[test]
fn a_refusal_gives_the_reason() {
    let reason = |at: usize, byte: u8| {
        let mut file = VERSION_1.to_vec();
        file[at] = byte;
        Book::read(file.chain(io::repeat(0))).unwrap_err().to_string()
    };
    assert_eq!(reason(0, b'f'), "it is not a forcewin book");
    assert_eq!(reason(9, 3), "it has version 3 of the format, and needs a newer forcewin");
    assert_eq!(reason(10, 0), "it is damaged: it names no game");
    assert!(reason(14, 51).starts_with("it is too large"));
    assert!(reason(15, 255).starts_with("it is too large"));
    assert_eq!(reason(19, 255), "it is damaged: its checksum is wrong");
    assert_eq!(reason(0, b'F'), "it is damaged: it goes on after its checksum");
}

#[test]
fn more_positions_than_a_book_may_have_are_refused_however_few_their_bytes() {
    let read = |positions: u32| {
        let entries = [1, 0].repeat(positions as usize);
        let file = [&VERSION_2[..15], &(2 * positions).to_be_bytes(), &entries].concat();
        Book::read(file.chain(&crc32fast::hash(&file).to_be_bytes()[..]))
    };
    assert!(read(4_000_000).is_ok());
    assert!(matches!(read(4_000_001), Err(BookError::TooLarge)));
}

#[test]
fn a_plan_folds_mirror_images_and_has_limits() {
    let counts = [0, 1, 2, 3].map(|plies| BookPlan::new(Game::CONNECT4, plies).unwrap().count());
    assert_eq!(counts, [1, 4, 25, 121]);
    assert!(matches!(BookPlan::new(Game::TICTACTOE, 2), Err(BookError::NoGravity)));
    assert!(matches!(BookPlan::new(Game::CONNECT4, 51), Err(BookError::TooLarge)));
}

#[test]
fn a_sample_of_the_built_in_book_agrees_with_a_search() {
    let plan = BookPlan::new(Game::CONNECT4, 9).unwrap();
    let (mut reader, mut searcher) = (Solver::new(), Solver::new().book(None));
    let question = Question::new().shortest(true).nodes(300_000);
    let mut compared = 0;
    for position in (0..plan.count()).step_by(5000).map(|index| plan.position(index)) {
        assert!(reader.solve(&position, &Question::new().nodes(1)).book, "{position}");
        if let Some(score) = searcher.solve(&position, &question).score {
            assert_eq!(reader.score(&position), Ok(score), "{position}");
            compared += 1;
        }
    }
    assert!(compared >= 30, "only {compared} positions were easy enough");
}

#[test]
fn gomokus_book_answers_in_every_mirror_image_and_only_where_it_has_the_position() {
    let solve = |solver: Solver, moves: &str| {
        let position = forcewin::notation::parse(moves, Some(Game::GOMOKU), None).unwrap();
        let answer = { solver }.solve(&position, &Question::new().nodes(0));
        let name = answer.best_move.map(|cell| Game::GOMOKU.move_name(cell));
        (answer.book, answer.outcome.to_string(), name.unwrap_or_default())
    };
    let booked = |moves: &str| solve(Solver::new(), moves);
    assert_eq!(booked("empty"), (true, "win".into(), "h8".into()));
    assert_eq!([booked("h8").1, booked("h8h9g9").1, booked("h8i8i9").1], ["loss"; 3]);
    assert!(
        ["g9", "i9"].contains(&&*booked("h8h9").2) && ["g7", "g9"].contains(&&*booked("h8g8").2)
    );
    // A lead, whose mirror image has another move.
    assert_eq!([booked("h8a15i7e7").2, booked("h8o15g7k7").2], ["i8", "g8"]);
    for moves in ["a1", "h8h9a1", "h8a15i7e7i8a1a2a3"] {
        assert_eq!(booked(moves), (false, "unknown".into(), String::new()), "{moves}");
    }
    assert!(!solve(Solver::new().book(None), "empty").0);
}

#[test]
fn black_keeps_his_win_from_cold_tables_under_each_rule() {
    let (mut random, mut solver) = (Rng::with_seed(15), Solver::new());
    let start = |game, moves| forcewin::notation::parse(moves, Some(game), None).unwrap();
    let hard = ["h8h9g9g7", "h8h9g9f10"].map(|moves| start(Game::GOMOKU, moves));
    let empty =
        [Game::GOMOKU, Game::GOMOKU_STANDARD, Game::RENJU].repeat(4).into_iter().map(Position::new);
    for mut position in hard.into_iter().chain(empty) {
        while !position.is_over() {
            solver.forget();
            let answer = solver.solve(&position, &Question::new().nodes(100_000));
            assert_eq!(answer.outcome, Outcome::Win, "{position:?}");
            let last = answer.best_move.unwrap().cell().unwrap();
            position = position.play(last).unwrap();
            let is_near =
                |it: &Cell| it.row.abs_diff(last.row).max(it.column.abs_diff(last.column)) <= 2;
            if let Some(cell) = random.choice(Vec::from_iter(
                position.legal_moves().filter_map(Move::cell).filter(is_near),
            )) {
                position = position.play(cell).unwrap();
            }
        }
        assert_eq!(position.winner(), Some(Player::X));
    }
}
