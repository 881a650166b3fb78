//! What is behind one Python `Solver`. Results cross over as the command prints them.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use forcewin::Book;
use forcewin::internal::SolverPool;
use forcewin_analysis::advice::{self, advise};
use forcewin_analysis::defend::defend;
use forcewin_analysis::explain::{Request, explain};
use forcewin_analysis::play::{Effort, Level, Opponent};
use forcewin_analysis::puzzles::{Puzzles, Shortage};
use forcewin_analysis::review::review_in_steps;
use forcewin_analysis::tree::KeptTree;
use forcewin_view::diagram::Palette;
use forcewin_view::json::{NamedMove, to_line};
use forcewin_view::{answer, defences, explanation, puzzle, review, words};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::cells::Encoding;
use crate::game::Game;
use crate::label::{Batch, Read};
use crate::position::Position;
use crate::question::Question;
use crate::watch::watch;
use crate::words::{keyword, refuse};
use crate::{proof, run, settings};

const PALETTE: &Palette = &Palette::PLAIN;

/// The moves of a puzzle's win, unless a number is asked for.
const USUAL_WIN: usize = 2;

/// A puzzle's JSON, question and solution.
type ShownPuzzle = (String, String, String);

#[derive(FromPyObject)]
enum Boards<'py> {
    /// With the side to move, and whether 1 stands for an observer.
    Cells(Bound<'py, PyBytes>, Option<String>, bool),
    Positions(Vec<Py<Position>>),
}

#[pyclass]
pub struct Solver {
    /// It never searches, and only hands its settings and its monitor to the pool.
    whole: forcewin::Solver,
    /// One solver with all the threads, or one for each thread.
    pool: SolverPool,
    /// For the jobs of a long run. Python asks that threads can share an object.
    tree: Mutex<KeptTree>,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        memory: Option<usize>,
        threads: Option<usize>,
        built_in: bool,
        book: Option<&[u8]>,
    ) -> PyResult<Self> {
        let book = book.map(Book::read).transpose().map_err(refuse)?;
        let whole = settings::solver(memory, threads);
        let whole = if built_in { whole } else { whole.book(book) };
        Ok(Self { pool: SolverPool::new(&whole, 1), whole, tree: Mutex::default() })
    }

    fn solve(
        &mut self,
        position: &Position,
        question: &Question,
        proof: Option<proof::Destination>,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(String, Option<String>)> {
        let (position, question) = (&position.0, &question.0);
        let (found, why_unproved) = self.search(tick, |solver| match proof {
            None => Ok((solver.solve(position, question), None)),
            Some(file) => proof::write(solver, position, question, &file),
        })??;
        Ok((answer::json(position, question, &found), why_unproved))
    }

    fn work(&mut self, root: &Position, job: &str, tick: &Bound<'_, PyAny>) -> PyResult<String> {
        let mut tree = std::mem::take(&mut self.tree).into_inner().unwrap_or_default();
        let report = self.search(tick, |solver| run::work((solver, &mut tree), &root.0, job));
        self.tree = tree.into();
        report?
    }

    fn label<'py>(
        &mut self,
        boards: Boards<'py>,
        game: &Game,
        question: &Question,
        advises: bool,
        tick: &Bound<'py, PyAny>,
    ) -> PyResult<(Bound<'py, PyBytes>, usize)> {
        let (count, read): (_, Read<'_>) = match &boards {
            Boards::Cells(cells, turn, is_relative) => {
                let encoding = Encoding::new(game, turn.as_deref(), *is_relative)?;
                let (cells, area) = (cells.as_bytes(), game.0.area());
                let read = move |index: usize| encoding.read(&cells[index * area..][..area]).ok();
                (cells.len() / area, Box::new(read))
            }
            Boards::Positions(all) => (all.len(), Box::new(|at| Some(all[at].get().0.clone()))),
        };
        let batch = Batch::new(game.0, count, read, &question.0, advises);
        let threads = SolverPool::room(&self.whole, game.0, question.0.threats);
        let records = PyBytes::new_with(tick.py(), batch.bytes(), |records| {
            self.run(threads, tick, || batch.done() as u64, |pool| batch.run(pool, records))
        })?;
        Ok((records, count))
    }

    fn advise(
        &mut self,
        position: &Position,
        top: usize,
        limits: &Question,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(String, String)> {
        let request = advice::Request::new().top(top).time(limits.0.time).nodes(limits.0.nodes);
        let advice = &self.search(tick, |solver| advise(solver, &position.0, &request))?;
        let text = forcewin_view::advice::Text { advice, palette: PALETTE };
        Ok((forcewin_view::advice::json(advice), text.to_string()))
    }

    fn play(
        &mut self,
        position: &Position,
        opponent: (usize, u64),
        limits: &Question,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<String> {
        let opponent =
            Opponent { level: Level::new(opponent.0).map_err(refuse)?, seed: opponent.1 };
        let time = limits.0.time.unwrap_or(Duration::MAX);
        let effort = Effort { most_nodes: limits.0.nodes, ..Effort::of(time) };
        let chosen = self.search(tick, |solver| {
            opponent.play(
                (solver, &mut KeptTree::default()),
                &position.0,
                (effort, &[]),
                &mut |_| (),
            )
        })?;
        let chosen =
            chosen.ok_or_else(|| refuse("the game is over, so there is no move to make"))?;
        Ok(to_line(&NamedMove::new(position.0.game(), chosen.mv)))
    }

    fn explain(
        &mut self,
        position: &Position,
        tried: Option<usize>,
        depth: Option<usize>,
        limits: &Question,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(String, String, String)> {
        let request = Request::new().tried(tried.map(|index| position.0.game().nth_move(index)));
        let request = request.depth(depth).time(limits.0.time).nodes(limits.0.nodes);
        self.search(tick, |solver| {
            let found = explain(solver, &position.0, &request).map_err(refuse)?;
            let mut text = explanation::text(&found, PALETTE, keyword);
            if let Some(reason) = found.stopped {
                text += &format!("This is incomplete: {}\n", words::way_out(reason, keyword));
            }
            Ok((explanation::json(&found), text, explanation::svg(&found)))
        })?
    }

    fn defend(
        &mut self,
        position: &Position,
        question: &Question,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(String, String)> {
        let found = self.search(tick, |solver| defend(solver, &position.0, &question.0))?;
        let found = &found.map_err(refuse)?;
        let text = defences::Text { found, palette: PALETTE, spell: keyword };
        Ok((defences::json(found), text.to_string()))
    }

    fn review(
        &mut self,
        start: &Position,
        moves: Vec<usize>,
        line: usize,
        question: &Question,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(String, String)> {
        let moves = Vec::from_iter(moves.into_iter().map(|index| start.0.game().nth_move(index)));
        let found = self.search_in_steps(tick, |solver, step_done| {
            review_in_steps(solver, &start.0, &moves, &question.0, step_done)
        })?;
        let review = &found.map_err(refuse)?;
        let text = review::Text { review, palette: PALETTE, spell: keyword };
        Ok((review::json(review, line, None), text.to_string()))
    }

    fn puzzles(
        &mut self,
        kind: (PyRef<'_, Game>, Option<usize>, bool, bool),
        count: usize,
        seed: u64,
        limits: &Question,
        tick: &Bound<'_, PyAny>,
    ) -> PyResult<(Vec<ShownPuzzle>, Option<String>)> {
        let (game, moves, is_unique, defends) = (kind.0.0, kind.1, kind.2, kind.3);
        self.search_in_steps(tick, |solver, step_done| {
            let source = match defends {
                true => Puzzles::defences(game, moves),
                false => Puzzles::new(game, moves.unwrap_or(USUAL_WIN)),
            };
            let mut source = source.seed(seed).unique(is_unique).time(limits.0.time);
            let mut found = Vec::new();
            while found.len() < count && !solver.watched_by().is_interrupted() {
                let made = found.len();
                match source.find(solver) {
                    Ok(new) => {
                        let question = puzzle::question(&new, made, PALETTE);
                        found.push((puzzle::json(&new), question, puzzle::solution(&new)));
                    }
                    Err(end) => return (found, Some(shortage(end, made))),
                }
                step_done();
            }
            (found, None)
        })
    }
}

impl Solver {
    /// Runs `work` with one solver that has all the threads. `tick` gets the nodes.
    fn search<T: Send>(
        &mut self,
        tick: &Bound<'_, PyAny>,
        work: impl FnOnce(&mut forcewin::Solver) -> T + Send,
    ) -> PyResult<T> {
        let monitor = self.whole.watched_by().clone();
        self.run(1, tick, || monitor.nodes(), |pool| work(&mut pool.solvers()[0]))
    }

    /// Like [`Self::search`], but `tick` gets how often `work` has called its second argument.
    fn search_in_steps<T: Send>(
        &mut self,
        tick: &Bound<'_, PyAny>,
        work: impl FnOnce(&mut forcewin::Solver, &mut dyn FnMut()) -> T + Send,
    ) -> PyResult<T> {
        let steps = AtomicU64::new(0);
        let step_done = &mut || _ = steps.fetch_add(1, Relaxed);
        self.run(1, tick, || steps.load(Relaxed), |pool| work(&mut pool.solvers()[0], step_done))
    }

    /// Runs `work` with so many solvers, which keep their tables if there were as many before.
    /// `tick` gets the `progress`.
    fn run<T: Send>(
        &mut self,
        solvers: usize,
        tick: &Bound<'_, PyAny>,
        progress: impl Fn() -> u64,
        work: impl FnOnce(&mut SolverPool) -> T + Send,
    ) -> PyResult<T> {
        if self.pool.solvers().len() != solvers {
            self.pool = SolverPool::new(&self.whole, solvers);
        }
        let monitor = self.whole.watched_by();
        monitor.reset();
        watch(tick.py(), monitor, || tick.call1((progress(),)).map(drop), || work(&mut self.pool))
    }
}

/// Why there are no more puzzles than those `made`.
fn shortage(end: Shortage, made: usize) -> String {
    match (end, made) {
        (Shortage::NoMoreExist, 0) => "the game has no such puzzle".into(),
        (Shortage::NoMoreFound, 0) => "none was found, though some may exist".into(),
        (Shortage::Stopped(reason), _) => words::way_out(reason, keyword),
        _ => end.to_string(),
    }
}
