//! What `INFO` has said: the rule, the clocks and the limits.

use std::time::Duration;

use forcewin::internal::{memory_that_fits, threads_that_fit};
use forcewin::{Game, GameError};
use forcewin_analysis::play::Opponent;

/// The time for a move, until the manager gives one.
const USUAL_TURN: Duration = Duration::from_secs(5);

/// A move usually takes one of so many parts of what is left on the match's clock, and at most one
/// of so many.
const PARTS: [u32; 2] = [20, 8];

/// What is held back from a move's time, for a table that grows at the last moment and for the
/// manager to hear the move: a fixed time, and one of so many parts.
const RESERVE: (Duration, u32) = (Duration::from_millis(25), 8);

/// What the program takes beside the solver's tables and the tree search.
const OTHER_BYTES: usize = 32 << 20;

/// The most memory for each thread and each second of a move. Tables that grew all through a game
/// would take longer to double than is held back.
const BYTES_A_SECOND: f64 = 400e6;

const FREESTYLE: u64 = 0;
const EXACT: u64 = 1;
/// A continuous game or, from Yixin-Board, Renju.
const TWO: u64 = 2;
const RENJU: u64 = 4;

#[derive(Default)]
pub struct Settings {
    rule: u64,
    turn: Option<Duration>,
    match_time: Option<Duration>,
    time_left: Option<Duration>,
    max_memory: Option<usize>,
    hash_bytes: Option<usize>,
    threads: Option<usize>,
    pub nodes: Option<u64>,
    pub opponent: Opponent,
    /// Bit 0 asks for Yixin-Board's `REALTIME` lines, and bit 1 for its `INFO` lines.
    pub detail: u64,
    /// Whether a command has shown that the manager is Yixin-Board.
    pub is_yixin: bool,
}

impl Settings {
    /// Takes note of a key. One that it does not know is none of its business.
    pub fn note(&mut self, key: &str, value: &str) -> Result<(), String> {
        // A clock that has run out may be given as less than nothing.
        let number = || match value.parse::<i128>() {
            Ok(number) => Ok(number.clamp(0, u32::MAX as i128 * 1024) as u64),
            Err(_) => Err(format!("INFO {key} takes a whole number")),
        };
        let limit = || number().map(|number| Some(number).filter(|&number| number > 0));
        match key {
            "timeout_turn" => self.turn = Some(Duration::from_millis(number()?)),
            "timeout_match" => {
                self.match_time = limit()?.map(Duration::from_millis);
                self.restart_clock();
            }
            "time_left" => self.time_left = Some(Duration::from_millis(number()?)),
            "max_memory" => self.max_memory = limit()?.map(saturated),
            "hash_size" => self.hash_bytes = limit()?.map(|size| saturated(size << 10)),
            "thread_num" => self.threads = limit()?.map(saturated),
            "max_node" => self.nodes = limit()?,
            "level" => self.opponent.level = value.parse().map_err(|error| format!("{error}"))?,
            "seed" => {
                self.opponent.seed = value.parse().or(Err("INFO seed takes a whole number"))?
            }
            "show_detail" => self.detail = number()?,
            "rule" => {
                self.rule = number()?;
                if self.rule != TWO {
                    self.game([15, 15])?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The game on a board of so many columns and rows.
    pub fn game(&self, [columns, rows]: [usize; 2]) -> Result<Game, String> {
        let game: Result<Game, GameError> = match self.rule {
            FREESTYLE => Game::new(columns, rows, 5),
            EXACT => Game::new(columns, rows, 5).map(Game::with_exact),
            TWO if self.is_yixin => Game::renju(columns, rows),
            rule if rule & !EXACT == RENJU => Game::renju(columns, rows),
            rule => {
                return Err(format!("rule {rule} is not played; those that are, are 0, 1 and 4"));
            }
        };
        game.map_err(|error| error.to_string())
    }

    /// The solver's threads and bytes.
    pub fn resources(&self) -> (usize, usize) {
        let threads = threads_that_fit(Some(self.threads.unwrap_or(1).min(super::MOST_THREADS)));
        let room = self.max_memory.map(|most| most.saturating_sub(OTHER_BYTES).max(most / 8));
        let bytes = memory_that_fits(room.into_iter().chain(self.hash_bytes).min(), threads);
        let seconds = self.turn.unwrap_or(USUAL_TURN).as_secs_f64().max(0.1);
        (threads, bytes.min((seconds * threads as f64 * BYTES_A_SECOND) as usize))
    }

    /// The usual time for a move, and the most.
    pub fn times_for_a_move(&self) -> [Duration; 2] {
        // Without a limit on the match, some managers say that no time is left of it.
        let left = self.time_left.filter(|left| self.match_time.is_some() || !left.is_zero());
        let turn = self.turn.unwrap_or(USUAL_TURN);
        let [usual, most] = PARTS.map(|parts| left.map_or(Duration::MAX, |left| left / parts));
        let most = most.min(turn);
        [usual, (most - most / RESERVE.1).saturating_sub(RESERVE.0)]
    }

    /// Runs the match's clock, in case the manager does not say what is left.
    pub fn spend(&mut self, time: Duration) {
        self.time_left = self.time_left.map(|left| left.saturating_sub(time));
    }

    pub fn restart_clock(&mut self) {
        self.time_left = self.match_time;
    }
}

fn saturated(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
