//! Many small questions to one solver, within one set of limits.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use forcewin::internal::{Deadline, SolverPool, job};
use forcewin::{Answer, Cell, Game, Outcome, Position, Question, Reason, Solver, Threats};

/// The nodes that the exact distance of one position may cost. Beyond that, any way to win will do.
const DISTANCE_NODES: u64 = 100_000;

/// The nodes for each part that nobody has asked for: a further level, a line, or a better move.
pub(crate) const EXTRA_NODES: u64 = 1_000_000;

pub(crate) struct Metered<'a> {
    solver: &'a mut Solver,
    deadline: Deadline,
    nodes_left: u64,
    spent: u64,
    is_out_of_memory: bool,
}

impl<'a> Metered<'a> {
    pub fn new(solver: &'a mut Solver, time: Option<Duration>, nodes: Option<u64>) -> Self {
        let (deadline, nodes_left) = (Deadline::after(time), nodes.unwrap_or(u64::MAX));
        Self { solver, deadline, nodes_left, spent: 0, is_out_of_memory: false }
    }

    /// The nodes and playouts so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The limit that has been reached, if one has.
    pub fn stop(&self) -> Option<Reason> {
        let limits = [
            (self.solver.watched_by().is_interrupted(), Reason::Interrupted),
            (self.is_out_of_memory, Reason::Memory),
            (self.nodes_left == 0, Reason::Nodes),
            (self.deadline.has_passed(), Reason::Time),
        ];
        limits.into_iter().find_map(|(is_reached, reason)| is_reached.then_some(reason))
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
        self.charge(answer.nodes);
        self.is_out_of_memory |= answer.stopped == Some(Reason::Memory);
        answer
    }

    /// As much of an answer as so many `nodes` allow, within the limits.
    pub fn briefly(&mut self, position: &Position, question: Question, nodes: u64) -> Answer {
        let nodes = if self.stop().is_some() { 0 } else { nodes };
        self.answer(position, question.nodes(nodes))
    }

    /// The answer of a new solver with one thread and so many `bytes`, within the limits.
    pub fn afresh(&mut self, bytes: usize, position: &Position, question: Question) -> Answer {
        let mut solver = self.solver.part(1).threads(1).memory(bytes);
        let answer = solver.solve(position, &self.limited(question));
        self.charge(answer.nodes);
        answer
    }

    /// As much of an answer as one of so many `parts` of what is left allows.
    pub fn in_part(&mut self, position: &Position, question: Question, parts: u32) -> Answer {
        let time = self.deadline.left().map(|left| left / parts);
        self.briefly(position, question.time(time), self.nodes_left / u64::from(parts))
    }

    /// Lets a tree of `game` `grow` by about so many `playouts`, within the limits. A playout counts
    /// as a node. `grow` gets the threads, and the test of whether to go on.
    pub fn grow(
        &mut self,
        game: Game,
        playouts: u64,
        grow: impl FnOnce(usize, &(dyn Fn(u64) -> bool + Sync)) -> u64,
    ) {
        let (monitor, deadline) = (self.solver.watched_by(), self.deadline);
        let (most, counted) = (playouts.min(self.nodes_left), AtomicU64::new(0));
        let made = grow(SolverPool::room(self.solver, game, None), &|made| {
            job::count_nodes(monitor, made - counted.swap(made, Relaxed));
            made < most && !deadline.has_passed() && !monitor.is_interrupted()
        });
        self.charge(made);
    }

    fn charge(&mut self, nodes: u64) {
        (self.nodes_left, self.spent) = (self.nodes_left.saturating_sub(nodes), self.spent + nodes);
    }

    /// See [`job::critical_cells`].
    pub fn critical_cells(
        &mut self,
        position: &Position,
        threats: Threats,
    ) -> Result<Vec<Cell>, Reason> {
        let (cells, nodes) =
            job::critical_cells(self.solver, position, threats, &self.limited(Question::new()));
        self.charge(nodes);
        cells
    }

    fn limited(&self, question: Question) -> Question {
        let time = self.deadline.left().into_iter().chain(question.time).min();
        let nodes = question.nodes.map_or(self.nodes_left, |own| own.min(self.nodes_left));
        question.time(time).nodes(nodes)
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
