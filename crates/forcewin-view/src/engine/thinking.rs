//! The engine's searches, and what it says of them.

use forcewin::internal::{Deadline, Stopwatch};
use forcewin::{Cell, Monitor, Move, Outcome, Position, Question, Solver};
use forcewin_analysis::defend::{Defence, defend};
use forcewin_analysis::play::{Choice, Chooser, Effort, natural_stone};

use super::settings::Settings;
use crate::words::{counted, distance};

/// Even with no time, a move gets so many nodes. They take about a millisecond.
const LEAST_NODES: u64 = 300;

pub struct Thinker {
    monitor: Monitor,
    /// With the threads and the bytes that they were given.
    searches: Option<((usize, usize), Searches)>,
}

struct Searches {
    solver: Solver,
    chooser: Chooser,
}

impl Thinker {
    pub fn new(monitor: Monitor) -> Self {
        Self { monitor, searches: None }
    }

    pub fn forget(&mut self) {
        self.searches = None;
    }

    /// A stone to play in a position that is not over, and the lines to send before it.
    pub fn choose(
        &mut self,
        position: &Position,
        settings: &Settings,
        clock: Stopwatch,
    ) -> (Cell, String) {
        let [usual_time, time] = settings.times_for_a_move();
        let time = time.saturating_sub(clock.elapsed());
        let effort =
            Effort { time, usual_time, least_nodes: LEAST_NODES, most_nodes: settings.nodes };
        let Searches { solver, chooser } = self.searches(settings);
        let choice = chooser.choose(solver, position, effort).expect("the game goes on");
        // The protocol has no pass.
        let cell = choice.mv.cell().unwrap_or_else(|| natural_stone(position));
        let Choice { outcome, plies, .. } =
            if choice.mv == cell { choice } else { Choice::tried(cell.into()) };
        let (name, when) = (name(position, cell, settings), distance(plies));
        let words = match outcome {
            Outcome::Win => format!("proved win{when} with {name}"),
            Outcome::Draw => format!("proved draw with {name}"),
            Outcome::Loss => format!("proved loss{when}; best try {name}"),
            Outcome::Unknown(_) => format!("best try {name}; nothing is proved"),
        };
        (cell, format!("MESSAGE {words}\n"))
    }

    /// The lines that show which moves stop the opponent's threat.
    pub fn defences(
        &mut self,
        position: &Position,
        settings: &Settings,
        deadline: Deadline,
    ) -> String {
        let question = Question::new().time(deadline.left()).nodes(settings.nodes);
        let found = defend(&mut self.searches(settings).solver, position, &question)
            .expect("the game goes on");
        let stones = |defence| found.moves_that(defence).filter_map(Move::cell);
        let mut lines = String::from("MESSAGE REALTIME REFRESH\n");
        for cell in stones(Defence::Fails) {
            lines += &format!("MESSAGE REALTIME LOSE {},{}\n", cell.column, cell.row);
        }
        let names = |defence| {
            Vec::from_iter(stones(defence).map(|cell| name(position, cell, settings))).join(" ")
        };
        let (stops, fours) = (names(Defence::Stops), names(Defence::Delays));
        let words = match (found.threat.outcome, found.stopped) {
            _ if let Some(cell) = found.counter.and_then(Move::cell) => {
                format!(
                    "a forced win with {} comes before the threat",
                    name(position, cell, settings)
                )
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

    fn searches(&mut self, settings: &Settings) -> &mut Searches {
        let resources @ (threads, bytes) = settings.resources();
        self.searches.take_if(|(own, _)| *own != resources);
        let new = || Searches {
            solver: Solver::new()
                .threads(threads)
                .memory(bytes - bytes / 2)
                .monitor(self.monitor.clone()),
            chooser: Chooser::new(bytes / 2),
        };
        &mut self.searches.get_or_insert_with(|| (resources, new())).1
    }
}

/// What the manager's board calls a cell. That of Yixin-Board is the mirror image of ours.
fn name(position: &Position, Cell { row, column }: Cell, settings: &Settings) -> String {
    let game = position.game();
    let (across, up) = match settings.is_yixin {
        true => (row, game.columns() - column),
        false => (column, game.rows() - row),
    };
    format!("{}{up}", char::from(b'a' + across as u8))
}
