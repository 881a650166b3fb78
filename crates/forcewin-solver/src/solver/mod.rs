//! Users' questions, and how they are put to the search.
//!
//! [`Solver::solve`] starts a [`Report`], which holds the bounds on the score. A [`RootSearch`]
//! narrows those bounds with the [`Engine`]'s tests, and the report then becomes the [`Answer`].

mod answer;
mod book_probe;
mod estimate;
pub mod job;
mod pool;
mod question;
mod report;
mod restricted;
mod root_search;
mod share;

use std::fmt;
use std::io::Write;
use std::mem;

pub use answer::{Answer, MoveAnswer, ProofError};
use book_probe::{BookChoice, BookProbe};
pub use job::{Finding, PartError};
pub use pool::{Pace, SolverPool};
pub use question::Question;
use report::Report;
use root_search::RootSearch;
pub use share::most_beside;
use share::{SPARE_BYTES, Share};

use crate::book::Book;
use crate::knowledge::threats::Threats;
use crate::proof::Text;
use crate::rules::{Cell, Game, Move, Position, Reason};
use crate::search::{Budget, Engine, Halt, Monitor, Resources, Task};
use crate::system::{self, Deadline, Stopwatch};

/// The nodes within which [`Solver::first_win`] counts a position as easy.
const EASY_NODES: u64 = 2048;

/// Solves positions of any game, and remembers what it has learnt about the latest game.
///
/// What a search for fours has learnt serves a later search for threes, for any win, or for a
/// proof. The exception is gravity: there the questions about threats have tables of their own,
/// which replace the others.
///
/// ```
/// use forcewin::{Game, Outcome, Position, Question, Solver};
///
/// let answer = Solver::new().solve(&Position::new(Game::TICTACTOE), &Question::new());
/// assert_eq!(answer.outcome, Outcome::Draw);
/// ```
pub struct Solver {
    memory: Option<usize>,
    /// See [`Share::spare`].
    spare: usize,
    /// The bytes of a book, or of the plan for one, that count against the memory.
    held: usize,
    threads: usize,
    monitor: Monitor,
    book: BookChoice,
    /// Whether a part of the memory is [set aside](Self::make_room).
    has_made_room: bool,
    engine: Option<(Task, Box<dyn Engine>)>,
}

impl Solver {
    /// A solver with one thread, [`Self::default_memory`] and the built-in opening books.
    pub fn new() -> Self {
        Self {
            memory: None,
            spare: SPARE_BYTES,
            held: 0,
            threads: 1,
            monitor: Monitor::new(),
            book: BookChoice::BuiltIn,
            has_made_room: false,
            engine: None,
        }
    }

    /// 1 GiB or a quarter of what the machine allows this process, whichever is less.
    pub fn default_memory() -> usize {
        system::default_memory()
    }

    /// Sets the most bytes that the tables may take. They start small and grow as a search needs.
    /// Any size gives the same outcomes; too little only costs time.
    ///
    /// The threads' stacks and a [book](Self::book) count too, as far as they take more than 18 MB.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), engine: None, ..self }
    }

    /// Sets the most threads that may work on one position. One thread repeats its answers and node
    /// counts exactly. Fewer work where their stacks could take over half of the memory.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), engine: None, ..self }
    }

    /// Lets `monitor` watch and interrupt this solver.
    #[must_use]
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Uses this opening book, or none, in place of the built-in ones. A book serves only its own
    /// game, and never a proof, though it gives the answer where a limit has stopped one.
    #[must_use]
    pub fn book(self, book: impl Into<Option<Book>>) -> Self {
        let book = book.into();
        Self { held: book.as_ref().map_or(0, Book::bytes), book: BookChoice::Given(book), ..self }
    }

    /// Counts `bytes` that the caller holds against the solver's memory, as a book's are counted.
    #[must_use]
    pub fn beside(self, bytes: usize) -> Self {
        Self { held: self.held + bytes, engine: None, ..self }
    }

    /// The most bytes that its tables may take.
    pub fn memory_limit(&self) -> usize {
        self.share().bytes
    }

    /// The most threads that it may use.
    pub fn thread_limit(&self) -> usize {
        self.threads
    }

    /// Its [monitor](Self::monitor).
    pub fn watched_by(&self) -> &Monitor {
        &self.monitor
    }

    /// A new solver with the same book and monitor, whose memory and threads are this solver's
    /// divided by `parts`.
    pub fn part(&self, parts: usize) -> Self {
        let (monitor, book) = (self.monitor.clone(), self.book.clone());
        let Share { bytes, spare } = self.share();
        let part = Self { monitor, book, spare: spare / parts, ..Self::new() };
        part.memory(bytes / parts).threads(self.threads / parts)
    }

    /// Answers a question about a position. What a limit leaves open is unknown, never a guess.
    pub fn solve(&mut self, position: &Position, question: &Question) -> Answer {
        self.answer_with(position, question, |report, search| report.fill(search))
    }

    /// The exact score, on the scale of [`Answer::score`]. It costs less than an answer, which
    /// has to find the first of the best moves too.
    ///
    /// ```
    /// use forcewin::{Game, Solver, notation};
    ///
    /// let position = notation::parse("121212", Some(Game::CONNECT4), None)?;
    /// assert_eq!(Solver::new().score(&position)?, 18);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// There is no limit, so only [`Reason::Interrupted`] and [`Reason::Memory`].
    pub fn score(&mut self, position: &Position) -> Result<i32, Reason> {
        Ok(self.root_search(position, None, None, Deadline::NEVER)?.score(position)?.0)
    }

    /// Answers a question, and writes a proof of the outcome to `out`, within the same limits.
    ///
    /// The crate `forcewin-check` checks proofs. A proof claims an outcome, never a distance. The
    /// rest of the question, such as the distance, gets half of the limits before the proof and
    /// whatever is left after it. So an answer may come with a whole proof and yet be
    /// [stopped](Answer::stopped).
    ///
    /// ```
    /// use forcewin::{Game, Position, Question, Solver};
    ///
    /// let mut proof = Vec::new();
    /// Solver::new().prove(&Position::new(Game::TICTACTOE), &Question::new(), &mut proof)?;
    /// assert!(String::from_utf8(proof)?.contains("outcome draw"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`ProofError`]. What has been written by then is not a proof.
    pub fn prove(
        &mut self,
        position: &Position,
        question: &Question,
        mut out: impl Write,
    ) -> Result<Answer, ProofError> {
        let mut text = Text::new(position.game(), &mut out);
        let (answer, is_whole) = job::write_strategy(self, position, question, &mut text);
        if !is_whole {
            return Err(ProofError::Unproved(Box::new(answer)));
        }
        text.finish().map(|()| answer).map_err(ProofError::Write)
    }

    /// The first move in board order that forces a win, however slowly. A finished game has none.
    ///
    /// ```
    /// use forcewin::{Cell, Game, Position, Solver};
    ///
    /// let position = Position::new(Game::new(4, 3, 3)?);
    /// assert_eq!(Solver::new().first_win(&position)?, Some(Cell::new(0, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// There is no limit, so only [`Reason::Interrupted`] and [`Reason::Memory`].
    #[inline(always)]
    pub fn first_win(&mut self, position: &Position) -> Result<Option<Cell>, Reason> {
        if position.is_over() {
            return Ok(None);
        }
        // Easy boards come by the million, so only a hard one pays for making a `RootSearch`.
        self.ensure_engine(Task::new(position.game(), None));
        let (_, engine) = self.engine.as_mut().ok_or(Reason::Memory)?;
        let (engine, mut budget) =
            (engine.as_mut(), Budget::new(&self.monitor, None, Deadline::NEVER));
        budget.allow(EASY_NODES);
        match engine.first_win(position, &mut budget) {
            Ok(first) => Ok(first.map(|index| position.game().cell(index.into()))),
            Err(Halt::Stopped(reason)) => Err(reason),
            Err(Halt::Paused) => {
                RootSearch { engine, threats: None, budget, book: BookProbe::new(&self.book) }
                    .first_win(position)
                    .map(|first| first.and_then(Move::cell))
            }
        }
    }

    /// Empties the tables, so that the next answer is exactly the one that a new solver would give.
    /// Outcomes never depend on earlier questions; node counts and the choice among equally good
    /// moves may.
    pub fn forget(&mut self) {
        if let Some((_, engine)) = &mut self.engine {
            engine.forget();
        }
    }

    /// Answers a question with what `fill` puts into the report.
    fn answer_with(
        &mut self,
        position: &Position,
        question: &Question,
        fill: impl FnOnce(&mut Report<'_>, &mut RootSearch<'_>) -> Result<(), Reason>,
    ) -> Answer {
        let start = Stopwatch::start();
        let Question { threats, nodes, time, .. } = *question;
        let mut report = Report::new(position, question);
        let (stopped, nodes, book) =
            match self.root_search(position, threats, nodes, start.deadline(time)) {
                Ok(mut search) => {
                    search.engine.age();
                    if threats.is_some() {
                        search.book = BookProbe::nothing();
                    }
                    let stopped = fill(&mut report, &mut search).err();
                    (stopped, search.budget.nodes(), search.book.has_helped)
                }
                Err(reason) => (Some(reason), 0, false),
            };
        Answer { book, nodes, elapsed: start.elapsed(), ..report.answer(stopped) }
    }

    /// Sets a part of the memory aside, for a proof's branches or a tree search, and gives its size.
    /// The search's tables do without that part from now on.
    fn make_room(&mut self, game: Game, threats: Option<Threats>) -> usize {
        let is_first = !mem::replace(&mut self.has_made_room, true);
        let (for_tables, bytes) = self.resources(Task::new(game, threats));
        if let (true, Some((_, engine))) = (is_first, &mut self.engine) {
            engine.shrink(for_tables.bytes);
        }
        bytes
    }

    /// Builds the engine for `task`, unless the solver has it already.
    #[inline(always)]
    fn ensure_engine(&mut self, task: Task) {
        if self.engine.as_ref().is_none_or(|(current, _)| *current != task) {
            self.change_task(task);
        }
    }

    #[cold]
    fn change_task(&mut self, task: Task) {
        // The old table goes first, so that the two never take memory together.
        self.engine = None;
        self.engine = task.engine(self.resources(task).0).map(|engine| (task, engine));
    }

    fn share(&self) -> Share {
        let bytes = self.memory.unwrap_or_else(Self::default_memory);
        Share { bytes, spare: self.spare }.beside(self.held)
    }

    /// What the engine for `task` may use, and the bytes that are set aside.
    fn resources(&self, task: Task) -> (Resources, usize) {
        let Resources { bytes, threads } =
            self.share().resources(self.threads, task.thread_bytes());
        let aside = if self.has_made_room { bytes / 4 } else { 0 };
        (Resources { bytes: bytes - aside, threads }, aside)
    }

    #[inline(always)]
    fn root_search(
        &mut self,
        position: &Position,
        threats: Option<Threats>,
        nodes: Option<u64>,
        deadline: Deadline,
    ) -> Result<RootSearch<'_>, Reason> {
        self.ensure_engine(Task::new(position.game(), threats));
        let (_, engine) = self.engine.as_mut().ok_or(Reason::Memory)?;
        Ok(RootSearch {
            engine: engine.as_mut(),
            threats,
            budget: Budget::new(&self.monitor, nodes, deadline),
            book: BookProbe::new(&self.book),
        })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
