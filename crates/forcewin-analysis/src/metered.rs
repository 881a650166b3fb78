//! Many small questions to one solver, within one set of limits.

use std::time::Duration;

use forcewin::internal::{Deadline, job};
use forcewin::{Answer, Cell, Game, Outcome, Position, Question, Reason, Solver, Threats};

/// The nodes that the exact distance of one position may cost. Beyond that, any way to win will do.
const DISTANCE_NODES: u64 = 100_000;

/// The nodes for each part that nobody has asked for: a further level, a line, or a better move.
pub(crate) const EXTRA_NODES: u64 = 1_000_000;

pub(crate) struct Metered<'a> {
    solver: &'a mut Solver,
    deadline: Deadline,
    nodes_left: u64,
}

impl<'a> Metered<'a> {
    pub fn new(solver: &'a mut Solver, time: Option<Duration>, nodes: Option<u64>) -> Self {
        Self { solver, deadline: Deadline::after(time), nodes_left: nodes.unwrap_or(u64::MAX) }
    }

    /// A whole answer, or the limit that prevented it.
    pub fn ask(&mut self, position: &Position, question: Question) -> Result<Answer, Reason> {
        // The solver would not look at the clock during a question of a few nodes.
        if self.deadline.has_passed() {
            return Err(Reason::Time);
        }
        let answer = self.answer(position, question);
        answer.stopped.map_or(Ok(answer), Err)
    }

    /// Whether the side to move has the win that the `question` asks for.
    pub fn wins(&mut self, position: &Position, question: Question) -> Result<bool, Reason> {
        Ok(self.ask(position, question)?.outcome == Outcome::Win)
    }

    /// As much of an answer as the limits allow.
    pub fn answer(&mut self, position: &Position, question: Question) -> Answer {
        let answer = self.solver.solve(position, &self.limited(question));
        self.nodes_left = self.nodes_left.saturating_sub(answer.nodes);
        answer
    }

    /// See [`job::critical_cells`].
    pub fn critical_cells(
        &mut self,
        position: &Position,
        threats: Threats,
    ) -> Result<Vec<Cell>, Reason> {
        let (cells, nodes) =
            job::critical_cells(self.solver, position, threats, &self.limited(Question::new()));
        self.nodes_left = self.nodes_left.saturating_sub(nodes);
        cells
    }

    fn limited(&self, question: Question) -> Question {
        question.time(self.deadline.left()).nodes(self.nodes_left)
    }

    /// What `work` finds, or `None` if it takes more than `nodes`. The overall limits are errors.
    pub fn try_within<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Reason>,
    ) -> Result<Option<T>, Reason> {
        let held_back = self.nodes_left.saturating_sub(nodes);
        self.nodes_left -= held_back;
        let result = work(self);
        self.nodes_left += held_back;
        match result {
            Err(Reason::Nodes) if held_back > 0 => Ok(None),
            result => result.map(Some),
        }
    }

    /// Like [`Self::try_within`] for a part that may be left out. A large board gets fewer nodes,
    /// since each takes longer.
    pub fn if_cheap<T>(
        &mut self,
        game: Game,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Reason>,
    ) -> Result<Option<T>, Reason> {
        self.try_within(nodes / (game.area() as u64 / 32).max(1), work)
    }

    /// The outcome and a best move; the quickest win or longest defence if that comes cheap.
    pub fn best(&mut self, position: &Position) -> Result<Answer, Reason> {
        let answer = self.ask(position, Question::new())?;
        if answer.outcome == Outcome::Draw {
            return Ok(answer);
        }
        // A limit that strikes now takes nothing away from the outcome.
        Ok(self.exact(position).ok().flatten().unwrap_or(answer))
    }

    /// The answer with its exact distance, if that comes cheap.
    pub fn exact(&mut self, position: &Position) -> Result<Option<Answer>, Reason> {
        self.if_cheap(position.game(), DISTANCE_NODES, |solver| {
            solver.ask(position, Question::new().shortest(true))
        })
    }
}
