//! An engine that speaks Gomocup's protocol and reports `Eval` in its messages as Rapfi does.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use forcewin::{Cell, Game, Position};

use crate::Result;

pub struct Peer {
    child: Child,
    output: Receiver<String>,
    /// How long it may be silent.
    patience: Duration,
    last_word: Instant,
}

/// What the peer says while it thinks.
pub enum Word {
    Eval(String),
    Move(Cell),
}

impl Peer {
    /// Starts it, with so much `time` for each move.
    pub fn start(command: &str, game: Game, time: Duration) -> Result<Self> {
        let words: Vec<_> = command.split(' ').collect();
        let mut command = Command::new(words[0]);
        let mut child =
            command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            lines.map_while(std::io::Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut peer = Self {
            child,
            output,
            patience: 2 * time + Duration::from_secs(5),
            last_word: Instant::now(),
        };
        let rule = if game.is_renju() { 4 } else { u8::from(game.is_exact()) };
        let (time, size) = (time.as_millis(), game.columns());
        peer.say(&format!(
            "INFO rule {rule}\nINFO timeout_turn {time}\nINFO timeout_match 0\nSTART {size}"
        ))?;
        while peer.line()?.trim() != "OK" {}
        Ok(peer)
    }

    /// Lets it think about a position.
    pub fn ask(&mut self, position: &Position) -> Result<()> {
        // The protocol wants the stones in the order of a game, ending with the opponent's.
        let stones = |own| {
            position.game().cells().filter(move |&cell| {
                position.stone(cell).is_some_and(|side| (side == position.turn()) == own)
            })
        };
        let mut turns: Vec<_> =
            stones(false).zip((0..).step_by(2)).chain(stones(true).zip((1..).step_by(2))).collect();
        turns.sort_by_key(|&(_, ago)| std::cmp::Reverse(ago));
        let board: String = turns
            .iter()
            .map(|(cell, ago)| format!("{},{},{}\n", cell.column, cell.row, 2 - ago % 2))
            .collect();
        self.say(&format!("BOARD\n{board}DONE"))
    }

    pub fn next_word(&mut self) -> Result<Word> {
        loop {
            let line = self.line()?;
            if let Some((_, rest)) = line.split_once("Eval ") {
                return Ok(Word::Eval(rest.split(' ').next().unwrap_or_default().into()));
            }
            if let Some((column, row)) = line.trim().split_once(',')
                && let (Ok(column), Ok(row)) = (column.parse(), row.parse())
            {
                return Ok(Word::Move(Cell::new(row, column)));
            }
        }
    }

    /// Lets it think about its answer to the other side's move.
    pub fn tell(&mut self, Cell { row, column }: Cell) -> Result<()> {
        // Rapfi drops what it is sent in the instant after its move.
        thread::sleep(Duration::from_millis(10).saturating_sub(self.last_word.elapsed()));
        self.say(&format!("TURN {column},{row}"))
    }

    /// Waits for its move.
    pub fn reply(&mut self) -> Result<Cell> {
        loop {
            if let Word::Move(cell) = self.next_word()? {
                self.last_word = Instant::now();
                return Ok(cell);
            }
        }
    }

    fn say(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(self.child.stdin.as_mut().expect("it is piped"), "{text}")?)
    }

    fn line(&mut self) -> Result<String> {
        let line = self.output.recv_timeout(self.patience).map_err(|_| "the peer is silent")?;
        if line.starts_with("ERROR") {
            Err(format!("the peer says {line}").into())
        } else {
            Ok(line)
        }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
