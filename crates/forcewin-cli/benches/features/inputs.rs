//! Positions, records and files, from games that a middling opponent plays against itself.

use std::fs::{self, File};

use forcewin::{Game, Move, Outcome, Position, Question, Solver};

use forcewin_analysis::lines::stone_moves;
use forcewin_analysis::play::{Effort, Level, Opponent};
use forcewin_analysis::tree::KeptTree;
use tempfile::TempDir;

use crate::{Feature, Job, Result};

/// A game's position is its earliest from which on the winner's turns are solved in so many nodes.
const SOLVED_IN: u64 = 4000;
/// The lines of a small file for each game.
const LINES: usize = 100;

pub struct Inputs {
    game: Game,
    /// Each game's moves, and how many of them lead to its position.
    games: Vec<(Vec<Move>, usize)>,
    folder: TempDir,
}

impl Inputs {
    pub fn new(game: Game, count: usize, seed: u64) -> Result<Self> {
        let (mut rng, solver) = (fastrand::Rng::with_seed(seed), &mut Solver::new().book(None));
        let games = std::iter::repeat_with(|| won(game, play(game, &mut rng)));
        let games = Vec::from_iter(games.flatten().take(count));
        let folder = TempDir::new()?;
        for (number, (moves, ply)) in games.iter().enumerate() {
            let file = File::create(folder.path().join(number.to_string()))?;
            solver.prove(&Position::new(game).after(&moves[..*ply])?, &Question::new(), file)?;
        }
        Ok(Self { game, games, folder })
    }

    /// The small job, so many `times` over.
    pub fn job(&self, feature: Feature, times: usize) -> Job {
        let path = |name: String| self.folder.path().join(name).display().to_string();
        let text = |moves: &[Move]| String::from_iter(moves.iter().map(|&it| self.game.move_name(it)));
        let each = self.games.iter().enumerate().map(|(number, (moves, ply))| match feature {
            Feature::Verify => path(number.to_string()),
            Feature::Puzzles => number.to_string(),
            Feature::Review => text(moves),
            Feature::Defend => text(&moves[..ply - 1]),
            Feature::Advise => text(&moves[..ply / 2]),
            _ => text(&moves[..*ply]),
        });
        let (nodes, count) = match feature {
            Feature::Review => (SOLVED_IN / 2, 1),
            Feature::Advise => (SOLVED_IN / 2, self.games.len()),
            Feature::All | Feature::Shortest => (10 * SOLVED_IN, self.games.len()),
            Feature::Read => (1, LINES * self.games.len()),
            _ => (1000 * SOLVED_IN, self.games.len()),
        };
        let small = Vec::from_iter(each.cycle().take(count));
        let mut inputs = Vec::from_iter(small.into_iter().cycle().take(count * times));
        if feature == Feature::Read {
            let file = path(format!("lines-{times}"));
            fs::write(&file, inputs.join("\n")).expect("the folder is ours");
            inputs = vec![file];
        }
        Job { feature, game: self.game.to_string(), inputs, nodes, output: path("out".into()).into() }
    }
}

fn play(game: Game, rng: &mut fastrand::Rng) -> Vec<Move> {
    let opponent = Opponent { level: Level::new(6).expect("it is a level"), seed: rng.u64(..) };
    let (solver, tree) = (&mut Solver::new().book(None), &mut KeptTree::of_size(16 << 20));
    let (mut position, mut moves) = (Position::new(game), Vec::new());
    while !position.is_over() {
        let mv = if moves.len() < 6 {
            let mut cells = Vec::from_iter(stone_moves(&position));
 cells.sort_by_key(|&cell| game.distance_from_centre(cell));
 rng.choice(cells.iter().take(25)).map(|&cell| cell.into())
        } else {
            let effort = (Effort::of_nodes(100_000), &[][..]);
            opponent.play((solver, tree), &position, effort, &mut |_| ()).map(|it| it.mv)
        };
        moves.extend(mv);
        position = Position::new(game).after(&moves).expect("the moves are legal");
    }
    moves
}

/// The game, and the ply of its position, if it has a winner.
fn won(game: Game, moves: Vec<Move>) -> Option<(Vec<Move>, usize)> {
    let is_won = |&ply: &usize| {
        let position = Position::new(game).after(&moves[..ply]).expect("the moves are legal");
        let answer = Solver::new().book(None).solve(&position, &Question::new().nodes(SOLVED_IN));
        answer.outcome == Outcome::Win
    };
    let ply = (1..moves.len()).rev().step_by(2).take_while(is_won).last()?;
    Some((moves, ply))
}
