//! The engine's searches.

use std::time::Duration;

use forcewin::internal::Stopwatch;
use forcewin::{Cell, Monitor, Move, Outcome, Position, Question, Solver};
use forcewin_analysis::advice::{Advice, AdvisedMove, Request};
use forcewin_analysis::defend::{Defence, defend};
use forcewin_analysis::natural;
use forcewin_analysis::play::balance::{Goal, balance};
use forcewin_analysis::play::{Effort, tried};
use forcewin_analysis::tree::KeptTree;
use itertools::Itertools;

use super::settings::Settings;
use super::stones::spelled;
use crate::words::{counted, estimate};

/// Even with no time, a move gets so many nodes. They take about a millisecond.
const LEAST_NODES: u64 = 300;

/// A search first reports after this time, and then whenever its time has doubled.
const FIRST_REPORT: Duration = Duration::from_millis(100);

pub struct Thinker {
    monitor: Monitor,
    tell: fn(&str),
    /// With the threads and the bytes that they were given.
    searches: Option<((usize, usize), (Solver, KeptTree))>,
}

/// A position that is not over, and all that bears on a search of it.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub position: &'a Position,
    pub barred: &'a [Move],
    pub settings: &'a Settings,
    pub clock: Stopwatch,
}

impl Task<'_> {
    fn effort(&self) -> Effort {
        let [usual_time, time] = self.settings.times_for_a_move();
        let time = time.saturating_sub(self.clock.elapsed());
        Effort { time, usual_time, least_nodes: LEAST_NODES, most_nodes: self.settings.nodes }
    }

    fn request(&self, top: usize) -> Request {
        let Effort { time, usual_time, most_nodes, .. } = self.effort();
        Request::new().top(top).time(time.min(usual_time)).nodes(most_nodes).without(self.barred)
    }
}

impl Thinker {
    pub fn new(monitor: Monitor, tell: fn(&str)) -> Self {
        Self { monitor, tell, searches: None }
    }

    pub fn forget(&mut self) {
        self.searches = None;
    }

    /// A stone to play, unless all are barred, and the lines to send before it. Several `top` moves
    /// are analysis, and so at full strength.
    pub fn choose(&mut self, task: Task, top: usize) -> Option<(Cell, String)> {
        let (moves, lines) = self.reported(task, |(solver, tree), publish| match top {
            1 => {
                let limits = (task.effort(), task.barred);
                Vec::from_iter(task.settings.opponent.play(
                    (solver, tree),
                    task.position,
                    limits,
                    publish,
                ))
            }
            _ => tree.advise(solver, (task.position, None), &task.request(top), publish).moves,
        });
        // The protocol has no pass.
        let best = moves.into_iter().next().filter(|best| best.mv.cell().is_some());
        let chosen =
            best.or_else(|| Some(tried(natural::stone(task.position, task.barred)?.into())))?;
        let cell = chosen.mv.cell()?;
        Some((cell, lines + &task.verdict(cell, &chosen)))
    }

    /// The best stone, unless the other side's prospects are better, and the lines that show why.
    pub fn move_unless_behind(&mut self, task: Task) -> (Option<Cell>, String) {
        let (moves, lines) = self.reported(task, |(solver, tree), publish| {
            tree.advise(solver, (task.position, None), &task.request(1), publish).moves
        });
        let best = moves.first().filter(|best| best.chance.is_none_or(|chance| chance >= 0.5));
        (best.and_then(|best| best.mv.cell()), lines)
    }

    /// So many `stones` that leave the engine about this `chance`, and the line that says so.
    pub fn balance(
        &mut self,
        task: Task,
        stones: usize,
        chance: f64,
    ) -> Option<(Vec<Cell>, String)> {
        let goal = Goal { stones, chance, barred: task.barred, seed: task.settings.opponent.seed };
        let (moves, chance) =
            balance(self.searches(task.settings), task.position, &goal, task.effort())?;
        let cells = Vec::from_iter(moves.into_iter().filter_map(Move::cell));
        let (names, mover) =
            (cells.iter().map(|&cell| task.name(cell)).join(" "), task.position.turn());
        let side = if mover == forcewin::Player::X { "Black" } else { "White" };
        let line = chance.map(|it| format!("MESSAGE after {names}, {side} has {}\n", estimate(it)));
        Some((cells, line.unwrap_or_default()))
    }

    /// The moves of a `search`, and its last report. The earlier ones are told as it goes.
    fn reported(
        &mut self,
        task: Task,
        search: impl FnOnce((&mut Solver, &mut KeptTree), &mut dyn FnMut(&Advice)) -> Vec<AdvisedMove>,
    ) -> (Vec<AdvisedMove>, String) {
        let (tell, monitor, mut due) = (self.tell, self.monitor.clone(), FIRST_REPORT);
        let before = monitor.nodes();
        let report =
            |moves: &[_]| task.report(moves, monitor.nodes() - before, task.clock.elapsed());
        let moves = search(self.searches(task.settings), &mut |advice| {
            if advice.elapsed >= due && advice.stopped.is_none() {
                due = 2 * advice.elapsed;
                tell(&report(&advice.moves));
            }
        });
        let lines = report(&moves);
        (moves, lines)
    }

    /// The lines that show which moves stop the opponent's threat.
    pub fn defences(&mut self, task: Task) -> String {
        let question = Question::new().time(task.effort().time / 2).nodes(task.settings.nodes);
        let found = defend(self.searches(task.settings).0, task.position, &question)
            .expect("the game goes on");
        let stones = |defence| found.moves_that(defence).filter_map(Move::cell);
        let mut lines = String::from("MESSAGE REALTIME REFRESH\n");
        for cell in stones(Defence::Fails) {
            lines += &format!("MESSAGE REALTIME LOSE {}\n", spelled(cell));
        }
        let names = |defence| Vec::from_iter(stones(defence).map(|cell| task.name(cell))).join(" ");
        let (stops, fours) = (names(Defence::Stops), names(Defence::Delays));
        let words = match (found.threat.outcome, found.stopped) {
            _ if let Some(cell) = found.counter.and_then(Move::cell) => {
                format!("a forced win with {} comes before the threat", task.name(cell))
            }
            (Outcome::Win, None) if !stops.is_empty() => {
                format!("the threat is stopped by {stops}")
            }
            (Outcome::Win, None) if found.is_hopeless => "no move stops the threat".into(),
            (Outcome::Win, None) => {
                format!("a defence to the threat may start with the fours {fours}")
            }
            (_, None) => "there is no threat of a win by fours and threes".into(),
            _ => format!(
                "{} not settled",
                counted(stones(Defence::Unknown).count(), "move is", "moves are")
            ),
        };
        lines + &format!("MESSAGE {words}\n")
    }

    fn searches(&mut self, settings: &Settings) -> (&mut Solver, &mut KeptTree) {
        let resources @ (threads, bytes) = settings.resources();
        self.searches.take_if(|(own, _)| *own != resources);
        let (_, (solver, tree)) = self.searches.get_or_insert_with(|| {
            let solver = Solver::new().threads(threads).memory(bytes - bytes / 2);
            (resources, (solver.monitor(self.monitor.clone()), KeptTree::of_size(bytes / 2)))
        });
        (solver, tree)
    }
}
