//! Many boards, shared out among threads.
//!
//! Each board gets a record of 16-bit numbers, which `_labels.py` takes apart. The head has the
//! status, the best action, the outcome, the plies and the score. With all moves, each action then
//! has four: whether it is legal, and its outcome, plies and score. With advice, 32-bit floats
//! follow: the chance, the advised action, and the policy of each action.

use std::convert::Infallible;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use forcewin::internal::{Pace, SolverPool};
use forcewin::{Answer, Game, Outcome, Position, Question, Solver};
use forcewin_analysis::advice::{Advice, Request};
use forcewin_analysis::tree::KeptTree;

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

/// The most boards in one job.
const LARGEST_JOB: usize = 256;

/// Gives the board with an index, unless it is illegal.
pub type Read<'a> = Box<dyn Fn(usize) -> Option<Position> + Sync + 'a>;

pub struct Batch<'a> {
    count: usize,
    read: Read<'a>,
    question: &'a Question,
    /// The numbers in a record, and how many of them are for the advice.
    width: usize,
    advice_width: usize,
    done: AtomicUsize,
}

impl<'a> Batch<'a> {
    pub fn new(
        game: Game,
        count: usize,
        read: Read<'a>,
        question: &'a Question,
        advises: bool,
    ) -> Self {
        let advice_width = if advises { 2 * (2 + actions(game)) } else { 0 };
        let width = HEAD + if question.all_moves { actions(game) * PER_ACTION } else { 0 };
        let (width, done) = (width + advice_width, AtomicUsize::new(0));
        Self { count, read, question, width, advice_width, done }
    }

    /// The size of all the records.
    pub fn bytes(&self) -> usize {
        self.count * self.width * size_of::<Number>()
    }

    pub fn done(&self) -> usize {
        self.done.load(Relaxed)
    }

    /// Fills in the records, unless the solvers are interrupted.
    pub fn run(&self, pool: &mut SolverPool, records: &mut [u8]) {
        let (mut first, mut rest): (_, &mut [Number]) = (0, records.as_chunks_mut().0);
        // Starting the other threads can take longer than one board.
        if self.count == 1 {
            return self.label(&mut pool.solvers()[0], 0, rest);
        }
        let (threads, monitor) = (pool.solvers().len(), pool.watched_by().clone());
        let pace = Pace::new(LARGEST_JOB);
        let next = |_| {
            let count = pace.size().min((self.count - first).div_ceil(4 * threads));
            first += count;
            let job = (first - count..first, rest.split_off_mut(..count * self.width)?);
            (count > 0 && !monitor.is_interrupted()).then_some(job)
        };
        let Ok(()) = pool.for_each::<_, Infallible>(next, |solver, (indices, records)| {
            let (count, boards) =
                (indices.len(), indices.zip(records.chunks_exact_mut(self.width)));
            pace.time(count, || {
                boards.for_each(|(index, record)| self.label(solver, index, record))
            });
            self.done.fetch_add(count, Relaxed);
            Ok(())
        });
    }

    /// Writes one board's record.
    fn label(&self, solver: &mut Solver, index: usize, record: &mut [Number]) {
        let (record, floats) = record.split_at_mut(self.width - self.advice_width);
        let (floats, _) = floats.as_flattened_mut().as_chunks_mut();
        let nothing = [f32::NAN, NO_ACTION.into()].into_iter().chain(std::iter::repeat(0.0));
        floats.iter_mut().zip(nothing).for_each(|(bytes, float)| *bytes = float.to_ne_bytes());
        let (head, actions) = record.split_at_mut(HEAD);
        let (actions, _) = actions.as_chunks_mut::<PER_ACTION>();
        actions.fill([0, NO_OUTCOME, NO_PLIES, NO_SCORE].map(i16::to_ne_bytes));
        let Some(position) = (self.read)(index) else {
            head.copy_from_slice(
                &[ILLEGAL_BOARD, NO_ACTION, NO_OUTCOME, NO_PLIES, NO_SCORE].map(i16::to_ne_bytes),
            );
            return;
        };
        let game = position.game();
        let answer = match floats {
            [chance, advised, policy @ ..] => {
                let (answer, advice) = advised_answer(solver, &position, self.question);
                *chance = advice.chance.map_or(f32::NAN, |it| it as f32).to_ne_bytes();
                if let Some(best) = advice.moves.first() {
                    *advised = (action(game, best.mv) as f32).to_ne_bytes();
                }
                for it in advice.moves.iter().chain(&advice.others) {
                    policy[action(game, it.mv)] = (it.policy as f32).to_ne_bytes();
                }
                answer
            }
            _ => solver.solve(&position, self.question),
        };
        let status = if answer.stopped.is_some() { LIMIT_REACHED } else { SOLVED };
        let best = answer.best_move.map_or(NO_ACTION, |cell| action(game, cell) as i16);
        let [outcome, plies, score] = numbers(answer.outcome, answer.plies, answer.score);
        head.copy_from_slice(&[status, best, outcome, plies, score].map(i16::to_ne_bytes));
        for rated in &answer.moves {
            let [outcome, plies, score] = numbers(rated.outcome, rated.plies, rated.score);
            actions[action(game, rated.cell)] = [1, outcome, plies, score].map(i16::to_ne_bytes);
        }
    }
}

/// The answer and the advice get half of the limits each, and learn from one another.
fn advised_answer(
    solver: &mut Solver,
    position: &Position,
    question: &Question,
) -> (Answer, Advice) {
    let (time, nodes) = (question.time.map(|it| it / 2), question.nodes.map(|it| it / 2));
    let (question, request) = (&question.clone().time(time).nodes(nodes), Request::new().top(1));
    let answer = solver.solve(position, question);
    let request = &request.time(time).nodes(nodes);
    let advice =
        KeptTree::default().advise(solver, (position, Some(&answer)), request, &mut |_| ());
    let is_news = answer.stopped.is_some()
        && answer.proved != advice.outcome
        && advice.outcome.reason().is_none();
    (if is_news { solver.solve(position, question) } else { answer }, advice)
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
