//! Many boards, shared out among threads.
//!
//! Each board gets a record of 16-bit numbers, which `_labels.py` takes apart: status, best action,
//! outcome, plies and score; and with all moves, for each action whether it is legal and those three.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use forcewin::internal::SolverPool;
use forcewin::{Game, Outcome, Position, Question, Solver};

use crate::game::{action, actions};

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

/// Gives the board with an index, unless it is illegal.
type Read<'a> = &'a (dyn Fn(usize) -> Option<Position> + Sync);

pub struct Batch<'a> {
    game: Game,
    count: usize,
    read: Read<'a>,
    question: &'a Question,
    /// The numbers in a record.
    width: usize,
    done: AtomicUsize,
}

/// The first board that no thread has taken yet, and the room for the records from there on.
type Queue<'a> = Mutex<(usize, &'a mut [Number])>;

impl<'a> Batch<'a> {
    pub fn new(game: Game, count: usize, read: Read<'a>, question: &'a Question) -> Self {
        let width = HEAD + if question.all_moves { actions(game) * PER_ACTION } else { 0 };
        Self { game, count, read, question, width, done: AtomicUsize::new(0) }
    }

    /// The size of all the records.
    pub fn bytes(&self) -> usize {
        self.count * self.width * size_of::<Number>()
    }

    /// How many parts of `whole` can work on the boards.
    pub fn room_for_threads(&self, whole: &Solver) -> usize {
        whole.room_for_threads(self.game, self.question.threats)
    }

    pub fn done(&self) -> usize {
        self.done.load(Relaxed)
    }

    /// Fills in the records, unless the solvers are interrupted.
    pub fn run(&self, pool: &mut SolverPool, records: &mut [u8]) {
        let queue = Mutex::new((0, records.as_chunks_mut().0));
        let threads = pool.solvers().len();
        match self.count {
            // Starting the other threads can take longer than one board.
            1 => self.work(&mut pool.solvers()[0], &queue, 1),
            _ => pool.run(&|solver| self.work(solver, &queue, threads)),
        }
    }

    fn work(&self, solver: &mut Solver, queue: &Queue<'_>, threads: usize) {
        let mut lot = 1;
        while !solver.watched_by().is_interrupted() {
            let mut rest = queue.lock().expect("no thread panics while it holds the queue");
            let first = rest.0;
            let count = lot.min((self.count - first).div_ceil(4 * threads));
            let Some(records @ [_, ..]) = rest.1.split_off_mut(..count * self.width) else {
                return;
            };
            rest.0 += count;
            drop(rest);
            let boards = (first..).zip(records.chunks_exact_mut(self.width));
            let nodes: u64 = boards.map(|(index, record)| self.label(solver, index, record)).sum();
            self.done.fetch_add(count, Relaxed);
            lot = if nodes < LOT_NODES { LARGEST_LOT.min(2 * lot) } else { (lot / 4).max(1) };
        }
    }

    /// Writes one board's record, and gives the nodes that it cost.
    fn label(&self, solver: &mut Solver, index: usize, record: &mut [Number]) -> u64 {
        let (head, actions) = record.split_at_mut(HEAD);
        let (actions, _) = actions.as_chunks_mut::<PER_ACTION>();
        actions.fill([0, NO_OUTCOME, NO_PLIES, NO_SCORE].map(i16::to_ne_bytes));
        let Some(position) = (self.read)(index) else {
            head.copy_from_slice(
                &[ILLEGAL_BOARD, NO_ACTION, NO_OUTCOME, NO_PLIES, NO_SCORE].map(i16::to_ne_bytes),
            );
            return 0;
        };
        let (game, answer) = (position.game(), solver.solve(&position, self.question));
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
