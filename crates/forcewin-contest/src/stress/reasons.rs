//! Why the expected answer is right, and the program's is not.

use forcewin::{Cell, Move, Outcome, Player, Position, Question, Solver};

use crate::case::{self, Case, Reply};
use forcewin_view::words::counted;

/// One sentence a line.
pub fn why(case: &Case, reply: Reply) -> String {
    let mut sentences = Vec::new();
    sentences.extend(reply.map(|cell| objection(case, cell)));
    sentences.push(match case.answer {
        Some(cell) => consequence(&case.position, cell).1,
        None => "No move of x forces a win.".into(),
    });
    sentences.join("\n") + "\n"
}

/// The move whose explanation says most: the program's if that fails, or else the right one.
pub fn telling_move(case: &Case, reply: Reply) -> Option<Cell> {
    let position = &case.position;
    let fails =
        |&cell: &Cell| position.play(cell).is_ok() && consequence(position, cell).0 != Outcome::Win;
    reply.filter(fails).or(case.answer)
}

/// An answer as the contest writes it, with the cell's name on the diagram.
pub fn labelled(position: &Position, reply: Reply) -> String {
    let game = position.game();
    match reply.filter(|&cell| game.contains(cell)) {
        Some(cell) => format!("{}, which is {}", case::spelled(reply), game.move_name(cell)),
        None => case::spelled(reply),
    }
}

fn objection(case: &Case, cell: Cell) -> String {
    let position = &case.position;
    let name = |cell| position.game().move_name(cell);
    if position.stone(cell).is_some() {
        return format!("{} is not empty.", name(cell));
    } else if position.play(cell).is_err() {
        return format!(
            "{} is off the board: rows and columns count from 0.",
            case::spelled(Some(cell))
        );
    }
    match (consequence(position, cell), case.answer) {
        ((Outcome::Win, _), Some(first)) => {
            format!(
                "{} wins too, but {} comes first, row by row from the top left.",
                name(cell),
                name(first)
            )
        }
        ((_, sentence), _) => sentence,
    }
}

/// How the game ends for x after a legal move, and a sentence that shows it.
fn consequence(position: &Position, cell: Cell) -> (Outcome, String) {
    let name = |mv: Move| position.game().move_name(mv);
    let after = position.play(cell).expect("the move is legal");
    let answer = Solver::new().solve(&after, &Question::new().shortest(true).line(true));
    let sides = [Player::X, Player::O].into_iter().cycle();
    let moves = sides.zip([cell.into()].into_iter().chain(answer.line));
    let line: Vec<_> = moves.map(|(side, mv)| format!("{side} {}", name(mv))).collect();
    let (length, line) = (counted(line.len().div_ceil(2), "move", "moves"), line.join(", "));
    let first = name(cell.into());
    match (answer.outcome, answer.best_move) {
        (Outcome::Loss, None) => (Outcome::Win, format!("{first} wins at once.")),
        (Outcome::Loss, _) => {
            (Outcome::Win, format!("{first} wins in {length} against the longest defence: {line}."))
        }
        (Outcome::Win, _) => {
            (Outcome::Loss, format!("{first} loses: {line}, and o has four in a row."))
        }
        (outcome, reply) => {
            let reply = reply.map_or(String::new(), |mv| format!(" after o {}", name(mv)));
            (outcome, format!("{first} only draws: x cannot force a win{reply}."))
        }
    }
}
