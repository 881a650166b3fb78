//! Why a position or a move wins, draws or loses.
//!
//! Every claim here is the solver's answer, or a [`DrawReason`] that can be checked on the board.
//!
//! ```
//! use forcewin::{Outcome, Solver, notation};
//! use forcewin_analysis::explain::{Request, Story, explain};
//!
//! let position = notation::parse("o.../.ox./.xxx/xooo", None, None)?;
//! let request = Request::new().tried(position.move_named("b4")?);
//! let explanation = explain(&mut Solver::new(), &position, &request)?;
//! assert_eq!(explanation.outcome, Outcome::Win);
//! let Story::Win { tree, .. } = explanation.story else { unreachable!() };
//! assert_eq!(tree.threat.cells().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draw;
mod group;
mod growth;
mod reason;
mod request;
#[cfg(test)]
mod tests;
mod win;

use forcewin::{Answer, Move, MoveError, Outcome, Position, Reason, Solver};

pub use draw::{DrawTree, Try};
pub use group::Group;
use growth::Tree;
pub use reason::DrawReason;
pub use request::Request;
pub use win::{Defence, Threat, WinTree};

use crate::extent::most_boards;
use crate::lines::seen_by;
use crate::metered::{EXTRA_NODES, Metered};

/// Why a position or a move wins, draws or loses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The position that was asked about.
    pub position: Position,
    /// The move that was asked about.
    pub tried: Option<Move>,
    /// The outcome of that move, or of the position if none was tried, for the side to move.
    pub outcome: Outcome,
    /// The best move and its outcome, if the one that was tried is known to be worse.
    pub better: Option<Answer>,
    /// The grounds for the outcome.
    pub story: Story,
    /// The limit that kept the explanation shorter than it would have been.
    pub stopped: Option<Reason>,
    /// Whether a further level would have made the tree too large.
    pub is_full: bool,
}

/// The grounds for an outcome.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Story {
    /// The game is over, or the outcome unknown.
    Nothing,
    /// One side wins.
    #[non_exhaustive]
    Win {
        /// The move that was tried, if one was, and then the winner's, if he is to move.
        moves: Vec<Move>,
        /// The position after those moves, and all that follows.
        tree: Box<WinTree>,
    },
    /// For each side that is in question, why it cannot win.
    Draw(Vec<DrawTree>),
}

/// Explains a position, or one move in it. What a limit leaves open is left out.
///
/// # Errors
///
/// If the move that is [tried](Request::tried) is not legal.
pub fn explain(
    solver: &mut Solver,
    position: &Position,
    request: &Request,
) -> Result<Explanation, MoveError> {
    let Request { tried, depth, omits_lines, time, nodes } = *request;
    tried.map(|mv| position.play(mv)).transpose()?;
    let solver = &mut Metered::new(solver, time, nodes);
    let mut explanation = Explanation {
        position: position.clone(),
        tried,
        outcome: Outcome::Unknown(Reason::Interrupted),
        better: None,
        story: Story::Nothing,
        stopped: None,
        is_full: false,
    };
    let filled = explanation.fill(solver, depth).and_then(|()| match &mut explanation.story {
        Story::Win { tree, .. } if !omits_lines => play_out_cuts(solver, tree),
        _ => Ok(()),
    });
    explanation.stopped = filled.err();
    if let (Outcome::Unknown(_), Err(reason)) = (explanation.outcome, filled) {
        explanation.outcome = Outcome::Unknown(reason);
    }
    Ok(explanation)
}

impl Explanation {
    /// The number of both sides' moves up to the winning stone, if it is known exactly.
    pub fn plies(&self) -> Option<usize> {
        match &self.story {
            Story::Win { moves, tree } => tree.plies.map(|plies| plies + moves.len()),
            Story::Nothing | Story::Draw(_) => None,
        }
    }

    fn fill(&mut self, solver: &mut Metered, depth: Option<usize>) -> Result<(), Reason> {
        let mut moves = Vec::from_iter(self.tried);
        let subject = played(&self.position, &moves);
        let answer = solver.best(&subject)?;
        self.outcome = seen_by(self.position.turn(), &subject, answer.outcome);
        if self.tried.is_some() && self.outcome != Outcome::Win {
            let best =
                solver.if_cheap(subject.game(), EXTRA_NODES, |solver| solver.best(&self.position));
            self.better = best.ok().flatten().filter(|best| best.outcome != self.outcome);
        }
        match (answer.outcome, answer.best_move) {
            (Outcome::Draw, Some(draws)) => {
                return self.explain_draw(solver, &subject, draws, depth);
            }
            (Outcome::Win, Some(wins)) => moves.push(wins),
            (Outcome::Loss, _) if !self.position.is_over() && subject.final_foul().is_none() => {}
            _ => return Ok(()),
        }
        let mut tree = WinTree::bare(played(&self.position, &moves));
        let game = subject.game();
        let grown =
            tree.survey(solver).and_then(|()| tree.grow(solver, game, depth, most_boards(game)));
        self.story = Story::Win { moves, tree: Box::new(tree) };
        grown.map(|is_full| self.is_full = is_full)
    }

    fn explain_draw(
        &mut self,
        solver: &mut Metered,
        subject: &Position,
        draws: Move,
        depth: Option<usize>,
    ) -> Result<(), Reason> {
        let mover = self.position.turn();
        // Whoever asks about a move that lets a win slip wants to know only where the win went.
        let sides = if self.better.is_some() { 1 } else { 2 };
        let attackers = [mover, mover.opponent()].into_iter().take(sides);
        let mut trees: Vec<DrawTree> =
            attackers.map(|side| DrawTree::new(subject, draws, side)).collect();
        let (game, most) = (subject.game(), most_boards(subject.game()) / sides);
        let found = trees.iter_mut().try_for_each(|tree| {
            tree.grow(solver, game, depth, most).map(|is_full| self.is_full |= is_full)
        });
        self.story = Story::Draw(trees);
        found
    }
}

fn play_out_cuts(solver: &mut Metered, tree: &mut WinTree) -> Result<(), Reason> {
    let game = tree.position.game();
    tree.cuts().into_iter().try_for_each(|cut| {
        solver.if_cheap(game, EXTRA_NODES, |solver| cut.find_line(solver)).map(drop)
    })
}

fn played(position: &Position, moves: &[Move]) -> Position {
    position.replay(moves).expect("the moves are legal")
}
