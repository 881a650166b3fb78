//! Labels 4x4 boards with the library alone, on one thread, and says how long that took.
//!
//! Standard input has 16 bytes for each board: 0 for an empty cell, 1 for x and 2 for o. The Python
//! package's benchmark compares itself with this.

use std::error::Error;
use std::io::{self, Read};
use std::time::Instant;

use forcewin::{Game, Outcome, Player, Position, Question, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let mut cells = Vec::new();
    io::stdin().read_to_end(&mut cells)?;

    let start = Instant::now();
    let (game, question, mut solver) = (Game::POJ1568, Question::new(), Solver::new());
    let mut wins = 0;
    for board in cells.chunks_exact(16) {
        let stones = game.cells().zip(board).filter_map(|(cell, code)| match code {
            1 => Some((cell, Player::X)),
            2 => Some((cell, Player::O)),
            _ => None,
        });
        if let Ok(position) = Position::from_stones(game, stones, None) {
            wins += u64::from(solver.solve(&position, &question).outcome == Outcome::Win);
        }
    }
    println!("{wins} wins in {} s", start.elapsed().as_secs_f64());
    Ok(())
}
