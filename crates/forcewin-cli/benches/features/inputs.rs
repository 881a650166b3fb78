//! Positions, records and files, from games that a middling opponent plays against itself.

use std::fs;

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
        let mut rng = fastrand::Rng::with_seed(seed);
        let games = std::iter::repeat_with(|| won(game, play(game, &mut rng)));
        Ok(Self {
            game,
            games: Vec::from_iter(games.flatten().take(count)),
            folder: TempDir::new()?,
        })
    }

    /// The small job, so many `times` over.
    pub fn job(&self, feature: Feature, times: usize) -> Result<Job> {
        let (nodes, count) = match feature {
            Feature::Review => (SOLVED_IN / 4, 1),
            Feature::Advise => (SOLVED_IN / 2, self.games.len()),
            Feature::All | Feature::Shortest => (2 * SOLVED_IN, self.games.len()),
            Feature::Explain | Feature::Defend => (25 * SOLVED_IN, 2),
            Feature::Puzzles => (0, 2),
            Feature::Read => (1, LINES * self.games.len()),
            Feature::Solve | Feature::Proof | Feature::Verify => {
                (100 * SOLVED_IN, self.games.len())
            }
        };
        let each = self.games.iter().cycle().take(count).map(|(moves, ply)| match feature {
            Feature::Review => &moves[..],
            Feature::Defend => &moves[..ply - 1],
            Feature::Advise => &moves[..ply / 2],
            _ => &moves[..*ply],
        });
        let (small, count) = (Vec::from_iter(each), count * times);
        let all = small.into_iter().cycle().take(count);
        // One move before the end of a game, all is plain.
        let last = self.games[0].0.split_last().expect("the game has moves").1;
        let (inputs, trifle) = match feature {
            Feature::Puzzles => (vec![count.to_string()], "1".into()),
            Feature::Verify => {
                (all.map(|it| self.proof(it)).collect::<Result<_>>()?, self.proof(last)?)
            }
            Feature::Read => {
                let lines = String::from_iter(all.map(|moves| self.text(moves) + "\n"));
                (vec![self.file("lines", lines.as_bytes())?], self.text(last))
            }
            Feature::Review | Feature::Defend => {
                (all.map(|it| self.text(it)).collect(), self.text(&last[..1]))
            }
            _ => (all.map(|it| self.text(it)).collect(), self.text(last)),
        };
        let (game, output) = (self.game.to_string(), self.folder.path().join("output"));
        Ok(Job { feature, game, inputs, trifle, count, nodes, output })
    }

    fn text(&self, moves: &[Move]) -> String {
        moves.iter().map(|&mv| self.game.move_name(mv)).collect()
    }

    fn proof(&self, moves: &[Move]) -> Result<String> {
        let (position, mut proof) = (Position::new(self.game).after(moves)?, Vec::new());
        Solver::new().prove(&position, &Question::new(), &mut proof)?;
        self.file(&self.text(moves), &proof)
    }

    /// The path of a file with these bytes.
    fn file(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let path = self.folder.path().join(&name[name.len().saturating_sub(200)..]);
        fs::write(&path, bytes)?;
        Ok(path.display().to_string())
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
