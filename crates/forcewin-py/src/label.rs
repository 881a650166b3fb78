//! Many boards, shared out among threads.
//!
//! Each board gets a record of 16-bit numbers, which `_labels.py` takes apart: status, best action,
//! outcome, plies and score; and with all moves, for each action whether it is legal and those three.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{io, thread};

use forcewin::{Cell, Game, Monitor, Outcome, Solver};

use crate::position::Encoding;
use crate::question::Question;
use crate::watch::spawn;

type Number = [u8; 2];

const SOLVED: i16 = 0;
const LIMIT_REACHED: i16 = 1;
const ILLEGAL_BOARD: i16 = 2;

const NO_OUTCOME: i16 = -128;
const NO_ACTION: i16 = -1;
const NO_PLIES: i16 = -1;
const NO_SCORE: i16 = i16::MIN;

const HEAD: usize = 5;
const PER_ACTION: usize = 4;

/// A thread takes more boards at a time for as long as a lot costs fewer nodes than this. So easy
/// boards cost no locking, and hard ones do not pile up behind one thread.
const LOT_NODES: u64 = 4096;
const LARGEST_LOT: usize = 256;

pub struct Batch<'a> {
    cells: &'a [u8],
    encoding: Encoding,
    question: &'a Question,
    area: usize,
    /// The numbers in a record.
    width: usize,
    done: AtomicUsize,
}

/// The boards that no thread has taken yet, and the room for their records.
type Queue<'a> = Mutex<(&'a [u8], &'a mut [Number])>;

impl<'a> Batch<'a> {
    pub fn new(cells: &'a [u8], encoding: Encoding, question: &'a Question) -> Self {
        let game = encoding.game;
        let area = game.rows() * game.columns();
        let actions = if game.has_gravity() { game.columns() } else { area };
        let width = HEAD + if question.all_moves { actions * PER_ACTION } else { 0 };
        Self { cells, encoding, question, area, width, done: AtomicUsize::new(0) }
    }

    /// The size of all the records.
    pub fn bytes(&self) -> usize {
        self.cells.len() / self.area * self.width * size_of::<Number>()
    }

    pub fn done(&self) -> usize {
        self.done.load(Relaxed)
    }

    /// Fills in the records, with a thread for each solver, unless `monitor` is interrupted.
    pub fn run(
        &self,
        solvers: &mut [Solver],
        monitor: &Monitor,
        records: &mut [u8],
    ) -> io::Result<()> {
        let queue = &Mutex::new((self.cells, records.as_chunks_mut().0));
        let threads = solvers.len();
        let (own, others) = solvers.split_first_mut().expect("there is a solver");
        thread::scope(|scope| {
            for solver in others.iter_mut().take((self.cells.len() / self.area).saturating_sub(1)) {
                spawn(scope, move || self.work(solver, queue, threads, monitor))
                    .inspect_err(|_| monitor.interrupt())?;
            }
            self.work(own, queue, threads, monitor);
            Ok(())
        })
    }

    fn work(&self, solver: &mut Solver, queue: &Queue<'_>, threads: usize, monitor: &Monitor) {
        let mut lot = 1;
        while !monitor.is_interrupted() {
            let mut rest = queue.lock().expect("no thread panics while it holds the queue");
            let count = lot.min((rest.0.len() / self.area).div_ceil(4 * threads));
            let (Some(cells @ [_, ..]), Some(records)) =
                (rest.0.split_off(..count * self.area), rest.1.split_off_mut(..count * self.width))
            else {
                return;
            };
            drop(rest);
            let boards = cells.chunks_exact(self.area).zip(records.chunks_exact_mut(self.width));
            let nodes: u64 = boards.map(|(cells, record)| self.label(solver, cells, record)).sum();
            self.done.fetch_add(count, Relaxed);
            lot = if nodes < LOT_NODES { LARGEST_LOT.min(2 * lot) } else { (lot / 4).max(1) };
        }
    }

    /// Writes one board's record, and gives the nodes that it cost.
    fn label(&self, solver: &mut Solver, cells: &[u8], record: &mut [Number]) -> u64 {
        let (head, actions) = record.split_at_mut(HEAD);
        let (actions, _) = actions.as_chunks_mut::<PER_ACTION>();
        actions.fill([0, NO_OUTCOME, NO_PLIES, NO_SCORE].map(i16::to_ne_bytes));
        let Ok(position) = self.encoding.read(cells) else {
            head.copy_from_slice(
                &[ILLEGAL_BOARD, NO_ACTION, NO_OUTCOME, NO_PLIES, NO_SCORE].map(i16::to_ne_bytes),
            );
            return 0;
        };
        let (game, answer) = (position.game(), solver.solve(&position, &self.question.inner));
        let status = if answer.stopped.is_some() { LIMIT_REACHED } else { SOLVED };
        let best = answer.best_move.map_or(NO_ACTION, |cell| action(game, cell) as i16);
        let [outcome, plies, score] = numbers(answer.outcome, answer.plies, answer.score);
        head.copy_from_slice(&[status, best, outcome, plies, score].map(i16::to_ne_bytes));
        for rated in &answer.moves {
            let [outcome, plies, score] = numbers(rated.outcome, rated.plies, rated.score);
            actions[action(game, rated.cell)] = [1, outcome, plies, score].map(i16::to_ne_bytes);
        }
        answer.nodes
    }
}

fn action(game: Game, cell: Cell) -> usize {
    if game.has_gravity() { cell.column } else { cell.row * game.columns() + cell.column }
}

fn numbers(outcome: Outcome, plies: Option<usize>, score: Option<i32>) -> [i16; 3] {
    let outcome = match outcome {
        Outcome::Win => 1,
        Outcome::Draw => 0,
        Outcome::Loss => -1,
        Outcome::Unknown(_) => NO_OUTCOME,
    };
    [
        outcome,
        plies.map_or(NO_PLIES, |plies| plies as i16),
        score.map_or(NO_SCORE, |score| score as i16),
    ]
}
