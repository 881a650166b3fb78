//! How a win is played out.

use forcewin::{Cell, Game, Move, Question, Solver, notation};

#[test]
fn of_equally_long_defences_the_loser_plays_a_block() {
    let line = |moves| {
        let position = notation::parse(moves, Some(Game::GOMOKU), None).unwrap();
        let question = Question::new().within(5).shortest(true).line(true);
        let line = Solver::new().solve(&position, &question).line;
        line.into_iter().map(|cell| Game::GOMOKU.move_name(cell)).collect::<Vec<_>>()
    };
    assert_eq!(line("h8a1i8o1j8o15"), ["g8", "f8", "k8"]);
    let double_three = line("f8a1g8a15h9o1h10o15");
    assert_eq!(double_three[0], "h8");
    assert!(["e8", "i8", "h7", "h11"].contains(&&*double_three[1]), "{double_three:?}");
}

#[test]
fn without_exact_distances_too_the_loser_stays_by_the_winners_stones() {
    for moves in ["h8g8i8i9j8a1k8", "f8a1g8a15h9o1h10o15h8"] {
        let mut position = notation::parse(moves, Some(Game::GOMOKU), None).unwrap();
        let loser = position.turn();
        let line = Solver::new().solve(&position, &Question::new().line(true)).line;
        assert!(line.len() >= 4, "{line:?}");
        for cell in line.into_iter().filter_map(Move::cell) {
            let is_near = |other: Cell| {
                other.row.abs_diff(cell.row).max(other.column.abs_diff(cell.column)) <= 2
                    && position.stone(other) == Some(loser.opponent())
            };
            assert!(position.turn() != loser || Game::GOMOKU.cells().any(is_near), "{cell:?}");
            position = position.play(cell).unwrap();
        }
    }
}
