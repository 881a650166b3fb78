//! Gomocup's protocol, with what Yixin-Board adds: a line in, and the lines that answer it.
//!
//! `docs/engine.md` lists the commands.

mod command;
mod settings;
mod stones;
mod thinking;

use forcewin::internal::{Deadline, Stopwatch, cores};
use forcewin::{Game, Monitor, Position};

pub use command::Command;
use command::Point;
use settings::Settings;
use stones::{Stones, point};
use thinking::Thinker;

const MOST_THREADS: usize = 256;

/// The logarithm of the most kilobytes that Yixin-Board may offer for the tables.
const LARGEST_HASH: u32 = 24;

pub struct Engine {
    settings: Settings,
    /// None before the first `START`.
    stones: Option<Stones>,
    list: List,
    thinker: Thinker,
}

/// What the lines up to a `DONE` are.
enum List {
    None,
    /// The stones so far, or the first thing that was wrong with them.
    Board {
        stones: Result<Stones, String>,
        wants_move: bool,
    },
    /// Perhaps the cells of a command that is ignored.
    Ignored,
}

impl Engine {
    /// An engine whose searches end at once while `monitor` is interrupted.
    pub fn new(monitor: Monitor) -> Self {
        Self {
            settings: Settings::default(),
            stones: None,
            list: List::None,
            thinker: Thinker::new(monitor),
        }
    }

    /// Whole lines, or none. The `clock` has been running since the command came.
    pub fn answer(&mut self, command: Command, clock: Stopwatch) -> String {
        use Command::{ClearTables, Ignored, SearchDefences, ShowForbidden, ShowInfo, Stop};
        self.settings.is_yixin |= matches!(
            command,
            Stop | ShowForbidden
                | ShowInfo
                | SearchDefences
                | ClearTables
                | Ignored
                | Command::YixinStart(_)
                | Command::Board { wants_move: false }
        );
        let answer = match (std::mem::replace(&mut self.list, List::None), command) {
            (List::Board { stones, wants_move }, Command::Done) => stones.and_then(|stones| {
                self.stones = Some(stones);
                if wants_move { self.play(clock) } else { Ok(String::new()) }
            }),
            (List::Board { stones, wants_move }, Command::Numbers(numbers)) => {
                self.list = List::Board {
                    stones: stones.and_then(|it| with_stone(it, &numbers)),
                    wants_move,
                };
                Ok(String::new())
            }
            (List::Board { wants_move, .. }, Command::Unknown(_)) => {
                self.list = List::Board { stones: Err(STONE.into()), wants_move };
                Ok(String::new())
            }
            (list, Command::Blank | Command::Stop)
            | (list @ List::Ignored, Command::Numbers(_)) => {
                self.list = list;
                Ok(String::new())
            }
            (List::Ignored, Command::Done) => Ok(String::new()),
            (List::Board { .. }, command) => {
                Ok(error("the stones of BOARD did not end with DONE")
                    + &self.answer(command, clock))
            }
            (_, command) => self.obey(command, clock),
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
            Command::Begin if self.stones()?.is_empty() => self.play(clock)?,
            Command::Begin => return Err("BEGIN needs an empty board".into()),
            Command::Turn(point) => {
                self.stones()?.put(point, false)?;
                self.play(clock)?
            }
            Command::Board { wants_move } => {
                let stones = self.stones().map(|stones| Stones::new(stones.size));
                self.list = List::Board { stones, wants_move };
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
                let (position, [_, time]) =
                    (self.open_position()?, self.settings.times_for_a_move());
                let lines =
                    self.thinker.defences(&position, &self.settings, Deadline::after(time / 2));
                lines + &self.think(&position, clock).1
            }
            Command::ClearTables => {
                self.thinker.forget();
                String::new()
            }
            Command::Ignored => {
                self.list = List::Ignored;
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

    fn play(&mut self, clock: Stopwatch) -> Result<String, String> {
        let position = self.open_position()?;
        let (point, lines) = self.think(&position, clock);
        self.stones()?.play(point, position.turn()).map(|()| lines)
    }

    /// The move, and the lines that end with it.
    fn think(&mut self, position: &Position, clock: Stopwatch) -> (Point, String) {
        let (cell, lines) = self.thinker.choose(position, &self.settings, clock);
        self.settings.spend(clock.elapsed());
        (point(cell), format!("{lines}{},{}\n", cell.column, cell.row))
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

const STONE: &str = "a stone of BOARD is x,y,1 for the engine's own or x,y,2 for the opponent's";

fn with_stone(mut stones: Stones, numbers: &[usize]) -> Result<Stones, String> {
    let &[one, other, owner @ (1 | 2)] = numbers else { return Err(STONE.into()) };
    stones.put([one, other], owner == 1).map(|()| stones)
}

fn error(cause: &str) -> String {
    format!("ERROR {cause}\n")
}
