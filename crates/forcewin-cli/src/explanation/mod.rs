//! Why a position or a move wins, draws or loses.
//!
//! Every claim here is the solver's answer or a [`shield`] that can be checked on the board. A win
//! is a [`siege`], a draw is a [`hold`] for each side, and [`words`] puts them into panels.

mod group;
mod growth;
mod hold;
pub mod lines;
mod oracle;
mod phrases;
mod shield;
mod siege;
#[cfg(test)]
mod tests;
mod words;

use forcewin::{Answer, Cell, Outcome, Position, Reason};

use growth::Tree;
use hold::Hold;
use oracle::EXTRA_NODES;
pub use oracle::Oracle;
use siege::Siege;

pub struct Explanation {
    pub position: Position,
    /// The move that was asked about.
    pub tried: Option<Cell>,
    /// For the side to move: of that move, or else of the position.
    pub outcome: Outcome,
    /// The best move and its outcome, if the one that was tried is known to be worse.
    pub better: Option<Answer>,
    pub story: Story,
    /// The limit that kept the explanation shorter than it would have been.
    pub stopped: Option<Reason>,
}

pub enum Story {
    /// The game is over, or the outcome unknown.
    Nothing,
    /// These moves lead to a siege.
    Win {
        moves: Vec<Cell>,
        siege: Box<Siege>,
    },
    Draw(Vec<Hold>),
}

impl Explanation {
    /// Explains a position, or the legal move `tried` in it. `depth` is the number of levels
    /// to show, each a move and its answer.
    pub fn new(
        oracle: &mut Oracle,
        position: &Position,
        tried: Option<Cell>,
        depth: Option<usize>,
    ) -> Self {
        let mut explanation = Self::without_lines(oracle, position, tried, depth);
        if let (None, Story::Win { siege, .. }) = (explanation.stopped, &mut explanation.story) {
            explanation.stopped = play_out_cuts(oracle, siege).err();
        }
        explanation
    }

    /// The same, but for the line that is played out at each cut.
    pub fn without_lines(
        oracle: &mut Oracle,
        position: &Position,
        tried: Option<Cell>,
        depth: Option<usize>,
    ) -> Self {
        let mut explanation = Self {
            position: position.clone(),
            tried,
            outcome: Outcome::Unknown(Reason::Interrupted),
            better: None,
            story: Story::Nothing,
            stopped: None,
        };
        explanation.stopped = explanation.fill(oracle, depth).err();
        if let (Outcome::Unknown(_), Some(reason)) = (explanation.outcome, explanation.stopped) {
            explanation.outcome = Outcome::Unknown(reason);
        }
        explanation
    }

    fn fill(&mut self, oracle: &mut Oracle, depth: Option<usize>) -> Result<(), Reason> {
        let mut moves = Vec::from_iter(self.tried);
        let subject = played(&self.position, &moves);
        let answer = oracle.best(&subject)?;
        self.outcome = match (self.tried, answer.outcome) {
            (Some(_), Outcome::Win) => Outcome::Loss,
            (Some(_), Outcome::Loss) => Outcome::Win,
            (_, outcome) => outcome,
        };
        if self.tried.is_some() && self.outcome != Outcome::Win {
            let best =
                oracle.if_cheap(subject.game(), EXTRA_NODES, |oracle| oracle.best(&self.position));
            self.better = best.ok().flatten().filter(|best| best.outcome != self.outcome);
        }
        match (answer.outcome, answer.best_move) {
            (Outcome::Draw, Some(draws)) => {
                return self.explain_draw(oracle, &subject, draws, depth);
            }
            (Outcome::Win, Some(wins)) => moves.push(wins),
            (Outcome::Loss, _) if !self.position.is_over() => {}
            _ => return Ok(()),
        }
        let mut siege = Siege::bare(played(&self.position, &moves));
        let grown = siege.survey(oracle).and_then(|()| siege.grow(oracle, subject.game(), depth));
        self.story = Story::Win { moves, siege: Box::new(siege) };
        grown
    }

    fn explain_draw(
        &mut self,
        oracle: &mut Oracle,
        subject: &Position,
        draws: Cell,
        depth: Option<usize>,
    ) -> Result<(), Reason> {
        let mover = self.position.turn();
        // Whoever asks about a move that lets a win slip wants to know only where the win went.
        let sides = if self.better.is_some() { 1 } else { 2 };
        let attackers = [mover, mover.opponent()].into_iter().take(sides);
        let mut holds: Vec<Hold> = attackers.map(|side| Hold::new(subject, draws, side)).collect();
        let found = holds.iter_mut().try_for_each(|hold| hold.grow(oracle, subject.game(), depth));
        self.story = Story::Draw(holds);
        found
    }
}

fn play_out_cuts(oracle: &mut Oracle, siege: &mut Siege) -> Result<(), Reason> {
    let game = siege.position.game();
    siege.cuts().into_iter().try_for_each(|cut| {
        oracle.if_cheap(game, EXTRA_NODES, |oracle| cut.find_line(oracle)).map(drop)
    })
}

fn played(position: &Position, moves: &[Cell]) -> Position {
    let end = moves.iter().try_fold(position.clone(), |position, &cell| position.play(cell));
    end.expect("the moves are legal")
}
