use forcewin::notation;
use forcewin_minimax::Value;

use super::*;
use crate::testing::value;

const GAMES: [&str; 3] = ["4,3,3", "4,4,4", "5,4,4,gravity"];

/// The first few puzzles that are small enough for minimax.
fn some(mut source: Puzzles) -> Vec<Puzzle> {
    let found = std::iter::from_fn(|| source.find(&mut Solver::new()).ok());
    let found = Vec::from_iter(found.take(30).filter(|it| it.position.empty_count() <= 11));
    assert!(!found.is_empty());
    found
}

/// The moves after which the other side has such a value.
fn moves_to(position: &Position, is_such: impl Fn(Value) -> bool) -> Vec<Move> {
    position.children().filter(|(_, after)| is_such(value(after))).map(|(mv, _)| mv).collect()
}

fn judged(board: &str, claim: Claim) -> (Option<bool>, Vec<Fault>) {
    let position = notation::parse(board, None, None).unwrap();
    let judgement = check(&mut Solver::new(), &position, &claim, None).unwrap();
    (judgement.is_sound(), judgement.faults)
}

#[test]
fn solutions_and_slower_wins_are_those_of_minimax() {
    let mut slower = 0;
    for (game, moves) in GAMES.into_iter().flat_map(|game| [(game, 1), (game, 2), (game, 3)]) {
        for puzzle in some(Puzzles::new(game.parse().unwrap(), moves)) {
            let wins_in = |moves: RangeInclusive<usize>| {
                let is_such =
                    |it| matches!(it, Value::Loss(plies) if moves.contains(&(plies / 2 + 1)));
                moves_to(&puzzle.position, is_such)
            };
            assert_eq!(puzzle.solutions, wins_in(1..=moves));
            assert_eq!(puzzle.slower, wins_in(moves + 1..=moves + 2));
            assert!(puzzle.unsettled.is_empty() && (1..=5).contains(&puzzle.difficulty));
            slower += puzzle.slower.len();
        }
    }
    assert!(slower > 20);
}

#[test]
fn a_defence_is_the_only_move_that_minimax_does_not_lose_with() {
    for game in GAMES {
        for puzzle in some(Puzzles::defences(game.parse().unwrap(), None)) {
            let position = &puzzle.position;
            assert_eq!(puzzle.solutions, moves_to(position, |it| !matches!(it, Value::Win(_))));
            assert_eq!(puzzle.outcome == Outcome::Draw, value(position) == Value::Draw);
            assert_eq!(
                position.after(&puzzle.trap).unwrap().winner(),
                Some(position.turn().opponent())
            );
            let claim = Claim { solutions: puzzle.solutions.clone(), ..Claim::new(Task::Defend) };
            assert_eq!(
                check(&mut Solver::new(), position, &claim, None).unwrap().puzzle,
                Some(puzzle)
            );
        }
    }
}

#[test]
fn longer_puzzles_are_graded_harder() {
    let grades = [1, 3, 6].map(|moves| {
        let mut source = Puzzles::new(Game::CONNECT4, moves).slower(false);
        (0..10).map(|_| source.find(&mut Solver::new()).unwrap().difficulty).sum::<u8>()
    });
    assert!(grades[0] == 10 && grades[0] < grades[1] && grades[1] < grades[2], "{grades:?}");
}

#[test]
fn each_fault_of_a_setter_is_named() {
    let named =
        |names: &str| Vec::from_iter(names.split(' ').flat_map(|it| Game::TICTACTOE.move_at(it)));
    let claim = |task, moves, names| Claim { moves, solutions: named(names), ..Claim::new(task) };
    let (win, defend) = (Task::Win, Task::Defend);
    assert_eq!(judged("xx./oo./...", claim(win, Some(1), "c3")), (Some(true), vec![]));
    for (board, claim, fault) in [
        ("xxx/oo./...", claim(win, None, ""), Fault::Over),
        (".o./.x./...", claim(win, Some(2), ""), Fault::NoSolution),
        (".o./.x./...", claim(win, Some(4), ""), Fault::OtherLength(3)),
        ("xx./oo./...", claim(win, None, "c3 a1"), Fault::Wrong(named("a1"))),
        (".o./.x./...", claim(win, None, "a3 c3 a2 c2 a1"), Fault::Further(named("c1"))),
        ("xo./.x./...", claim(defend, None, ""), Fault::NoSolution),
        ("xox/xoo/ox.", claim(defend, None, ""), Fault::NoChoice),
    ] {
        assert_eq!(judged(board, claim), (Some(false), vec![fault]), "{board}");
    }
    let (is_sound, faults) = judged(".../.x./...", claim(defend, None, "a1"));
    assert!(is_sound == Some(false) && matches!(faults[..], [Fault::SeveralDefences(_)]));
}

#[test]
fn defences_that_are_merely_not_refuted_make_a_puzzle_neither_sound_nor_faulty() {
    let position = notation::parse("c3d4e3c5", Some(Game::RENJU), None).unwrap();
    let judgement = check(&mut Solver::new(), &position, &Claim::new(Task::Defend), None).unwrap();
    assert_eq!(judgement.is_sound(), None);
}
