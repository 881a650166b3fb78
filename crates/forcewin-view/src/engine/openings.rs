//! Opening rules: moves that leave a game even, and the choice of a colour.

use forcewin::Cell;
use forcewin::internal::Stopwatch;
use itertools::Itertools;

use super::Engine;
use super::reports::chance_for;
use super::stones::{Stones, point, spelled};
use super::thinking::Thinker;

impl Engine {
    /// Puts down so many `stones` that leave the engine ahead by this `value`.
    pub(super) fn balance(
        &mut self,
        stones: usize,
        value: i32,
        clock: Stopwatch,
    ) -> Result<String, String> {
        let (cells, lines) = self.place(stones, chance_for(value), clock)?;
        Ok(format!("{lines}{}\n", cells.into_iter().map(spelled).join(" ")))
    }

    /// Gomocup's Swap2, once the stones are known. It never adds two stones to pass the choice back.
    pub(super) fn swap2(&mut self, clock: Stopwatch) -> Result<String, String> {
        if self.stones()?.is_empty() {
            return self.balance(3, 0, clock);
        }
        let position = self.open_position()?;
        let (best, lines) = self.search(&position, clock, Thinker::move_unless_behind);
        match best {
            Some(cell) => self.stones()?.play(point(cell), position.turn())?,
            None => self.stones()?.swap(),
        }
        Ok(format!("{lines}{}\n", best.map_or("SWAP".into(), spelled)))
    }

    /// Yixin-Board's Swap2. It asks for the move by itself, if the engine stays White.
    pub(super) fn swap_step(&mut self, step: usize, clock: Stopwatch) -> Result<String, String> {
        if step == 1 {
            self.stones = Some(Stones::new(self.stones()?.size));
            let (cells, lines) = self.place(3, 0.5, clock)?;
            let line = |(Cell { row, column }, number)| {
                format!("MESSAGE SWAP2 MOVE{number} {column} {row}\n")
            };
            return Ok(lines + &String::from_iter(cells.into_iter().zip(1..).map(line)));
        }
        if self.stones()?.points().len() != 2 * step - 1 {
            return Err(format!("yxswap2step{step} needs {} stones", 2 * step - 1));
        }
        let position = self.open_position()?;
        let (best, lines) = self.search(&position, clock, Thinker::move_unless_behind);
        Ok(format!(
            "{lines}MESSAGE SWAP2 SWAP{} {}\n",
            step - 1,
            if best.is_some() { "NO" } else { "YES" }
        ))
    }

    /// The cells, of which the first is the engine's own, and the lines to send before them.
    fn place(
        &mut self,
        stones: usize,
        chance: f64,
        clock: Stopwatch,
    ) -> Result<(Vec<Cell>, String), String> {
        let position = self.open_position()?;
        let found =
            self.search(&position, clock, |thinker, task| thinker.balance(task, stones, chance));
        let (cells, lines) = found.ok_or("no such moves leave a game to play")?;
        self.stones()?.play(point(cells[0]), position.turn())?;
        for (&cell, is_own) in cells[1..].iter().zip([false, true]) {
            self.stones()?.put(point(cell), is_own)?;
        }
        Ok((cells, lines))
    }
}
