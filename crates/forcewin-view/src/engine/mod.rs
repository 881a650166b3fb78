//! Gomocup's protocol, with what Yixin-Board adds: a line in, and the lines that answer it.
//!
//! `docs/engine.md` lists the commands.

mod command;
mod lists;
mod openings;
mod reports;
mod settings;
mod stones;
mod thinking;

use std::collections::BTreeSet;

use forcewin::internal::{Stopwatch, cores};
use forcewin::{Game, Monitor, Position};
use forcewin_analysis::play::Opponent;

pub use command::Command;
use command::Point;
use lists::List;
use settings::Settings;
use stones::{Stones, cell, point, spelled};
use thinking::{Task, Thinker};

const MOST_THREADS: usize = 256;

/// The logarithm of the most kilobytes that Yixin-Board may offer for the tables.
const LARGEST_HASH: u32 = 24;

pub struct Engine {
    settings: Settings,
    /// None before the first `START`.
    stones: Option<Stones>,
    /// The points that the engine is not to play.
    blocked: BTreeSet<Point>,
    /// The list that has begun, until its `DONE`.
    list: Option<List>,
    thinker: Thinker,
}

impl Engine {
    /// An engine whose searches end at once while `monitor` is interrupted. They `tell` the manager
    /// whole lines as they go.
    pub fn new(monitor: Monitor, opponent: Opponent, tell: fn(&str)) -> Self {
        let mut settings = Settings::default();
        settings.opponent = opponent;
        let thinker = Thinker::new(monitor, tell);
        Self { settings, stones: None, blocked: BTreeSet::new(), list: None, thinker }
    }

    /// Whole lines, or none. The `clock` has been running since the command came.
    pub fn answer(&mut self, command: Command, clock: Stopwatch) -> String {
        self.settings.is_yixin |= command.is_yixins();
        let answer = match self.list.take() {
            Some(list) => self.go_on_with(list, command, clock),
            None => self.obey(command, clock),
        };
        answer.unwrap_or_else(|cause| error(&cause))
    }

    fn obey(&mut self, command: Command, clock: Stopwatch) -> Result<String, String> {
        Ok(match command {
            Command::Start(size) => self.start(size)?,
            // Its cells come row first, so the board is kept transposed.
            Command::YixinStart([width, height]) => self.start([height, width])?,
            Command::Restart => {
                let size = self.stones()?.size;
                self.start(size)?
            }
            Command::Takeback(point) => self.stones()?.take(point).map(|()| "OK\n".into())?,
            Command::Begin if self.stones()?.is_empty() => self.play(1, clock)?,
            Command::Begin => return Err("BEGIN needs an empty board".into()),
            Command::Turn(point) => {
                self.stones()?.put(point, false)?;
                self.play(1, clock)?
            }
            Command::Best(count) => self.play(count, clock)?,
            Command::Balance(stones, value) => self.balance(stones, value, clock)?,
            Command::SwapStep(step) => self.swap_step(step, clock)?,
            Command::List(listing) => self.begin(Some(listing)),
            Command::Ignored => self.begin(None),
            Command::ClearBlocks => {
                self.blocked.clear();
                String::new()
            }
            Command::Info(key, value) => {
                self.settings.note(&key, &value).map(|()| String::new())?
            }
            Command::About => {
                format!("name=\"forcewin\", version=\"{}\"\n", env!("CARGO_PKG_VERSION"))
            }
            Command::ShowForbidden => {
                let game = self.game()?;
                let position = self.stones()?.as_shown(game)?;
                let points =
                    position.forbidden().map(|cell| format!("{:02}{:02}", cell.column, cell.row));
                format!("FORBID {}.\n", String::from_iter(points))
            }
            Command::ShowInfo => format!(
                "MESSAGE INFO MAX_THREAD_NUM {}\nMESSAGE INFO MAX_HASH_SIZE {LARGEST_HASH}\n",
                cores().min(MOST_THREADS)
            ),
            Command::SearchDefences => {
                let position = self.open_position()?;
                let task =
                    Task { position: &position, barred: &[], settings: &self.settings, clock };
                let lines = self.thinker.defences(task);
                lines + &self.think(&position, 1, clock)?.1
            }
            Command::ClearTables => {
                self.thinker.forget();
                String::new()
            }
            Command::Blank | Command::Stop | Command::End => String::new(),
            Command::Numbers(_) | Command::Done => return Err("no BOARD has begun".into()),
            Command::Garbled(usage) => return Err(usage.into()),
            Command::Unknown(text) => format!("UNKNOWN {text}\n"),
        })
    }

    fn start(&mut self, size @ [columns, rows]: Point) -> Result<String, String> {
        Game::new(columns, rows, 5).map_err(|error| error.to_string())?;
        self.stones = Some(Stones::new(size));
        self.settings.restart_clock();
        Ok("OK\n".into())
    }

    /// Shows the `top` moves, and plays the best.
    fn play(&mut self, top: usize, clock: Stopwatch) -> Result<String, String> {
        let position = self.open_position()?;
        let (point, lines) = self.think(&position, top, clock)?;
        self.stones()?.play(point, position.turn()).map(|()| lines)
    }

    /// The move, and the lines that end with it.
    fn think(
        &mut self,
        position: &Position,
        top: usize,
        clock: Stopwatch,
    ) -> Result<(Point, String), String> {
        let found = self.search(position, clock, |thinker, task| thinker.choose(task, top));
        let (cell, lines) = found.ok_or("every move is blocked")?;
        Ok((point(cell), format!("{lines}{}\n", spelled(cell))))
    }

    /// Lets the thinker `work` on a position, on the match's clock.
    fn search<T>(
        &mut self,
        position: &Position,
        clock: Stopwatch,
        work: impl FnOnce(&mut Thinker, Task) -> T,
    ) -> T {
        let barred = &Vec::from_iter(self.blocked.iter().map(|&point| cell(point).into()));
        let found =
            work(&mut self.thinker, Task { position, barred, settings: &self.settings, clock });
        self.settings.spend(clock.elapsed());
        found
    }

    fn stones(&mut self) -> Result<&mut Stones, String> {
        self.stones.as_mut().ok_or_else(|| "there is no board before START".into())
    }

    fn game(&mut self) -> Result<Game, String> {
        let size = self.stones()?.size;
        self.settings.game(size)
    }

    fn open_position(&mut self) -> Result<Position, String> {
        let game = self.game()?;
        Some(self.stones()?.position(game)?)
            .filter(|it| !it.is_over())
            .ok_or_else(|| "the game is over".into())
    }
}

fn error(cause: &str) -> String {
    format!("ERROR {cause}\n")
}
