//! What the engine says of its searches, in the forms that managers show.

use std::time::Duration;

use forcewin::{Cell, Move, Outcome};
use forcewin_analysis::advice::AdvisedMove;
use itertools::Itertools;

use super::stones::spelled;
use super::thinking::Task;
use crate::advice::prospect;
use crate::words::distance;

/// A manager's value is so many times the logarithm of the odds.
const SCALE: f64 = 200.0;
/// The value of a proved win, where only a number will do.
const WON: i32 = 30_000;

/// The chance that a manager's `value` stands for.
pub fn chance_for(value: i32) -> f64 {
    1.0 / (1.0 + (-f64::from(value) / SCALE).exp())
}

fn value(chance: f64) -> i32 {
    ((SCALE * (chance / (1.0 - chance)).ln()).round() as i32).clamp(-WON, WON)
}

impl Task<'_> {
    /// The lines for some `moves`, best first, after so many `nodes`.
    pub fn report(&self, moves: &[AdvisedMove], nodes: u64, time: Duration) -> String {
        let rated = moves.iter().filter_map(|it| Some((it, it.chance?, it.mv.cell()?)));
        let (count, mut lines) = (rated.clone().count(), String::new());
        // Yixin-Board wipes the moves whose depth is less than the last one's.
        let depth = moves.iter().map(|it| it.line.len()).max().unwrap_or(0);
        for (index, (advised, chance, cell)) in rated.enumerate() {
            let cells = || advised.line.iter().copied().map_while(Move::cell);
            let names = cells().map(|cell| self.name(cell)).join(" ");
            let evaluation = match (advised.outcome, advised.plies) {
                (Outcome::Win, Some(plies)) => format!("+M{plies}"),
                (Outcome::Loss, Some(plies)) => format!("-M{plies}"),
                _ => value(chance).to_string(),
            };
            let rank = if count > 1 { format!("({}) ", index + 1) } else { String::new() };
            let (time, prospect) = (time.as_millis(), prospect(advised));
            lines += &format!(
                "MESSAGE {rank}depth {depth} ev {evaluation} ({prospect}) n {nodes} tm {time} pv {names}\n"
            );
            if self.settings.detail & 1 != 0 && index == 0 {
                let said =
                    [("BEST", spelled(cell)), ("VAL", value(chance).to_string()), ("PV", names)];
                lines.extend(said.map(|(key, text)| format!("MESSAGE REALTIME {key} {text}\n")));
            }
            if self.settings.detail & 2 != 0 {
                let line = cells().map(spelled).join(" ");
                lines += &format!("INFO PV {index}\nINFO NUMPV {count}\nINFO DEPTH {depth}\n");
                lines += &format!("INFO EVAL {evaluation}\nINFO WINRATE {chance}\n");
                lines += &format!("INFO BESTLINE {line}\nINFO PV DONE\n");
            }
        }
        lines
    }

    /// The line that says whether the move on this `cell` rests on a proof.
    pub fn verdict(&self, cell: Cell, chosen: &AdvisedMove) -> String {
        let (name, when) = (self.name(cell), distance(chosen.plies));
        let words = match chosen.outcome {
            Outcome::Win => format!("proved win{when} with {name}"),
            Outcome::Draw => format!("proved draw with {name}"),
            Outcome::Loss => format!("proved loss{when}; best try {name}"),
            Outcome::Unknown(_) => format!("best try {name}; nothing is proved"),
        };
        format!("MESSAGE {words}\n")
    }

    /// What the manager's board calls a cell. That of Yixin-Board is the mirror image of ours.
    pub fn name(&self, Cell { row, column }: Cell) -> String {
        let game = self.position.game();
        let (across, up) = match self.settings.is_yixin {
            true => (row, game.columns() - column),
            false => (column, game.rows() - row),
        };
        format!("{}{up}", char::from(b'a' + across as u8))
    }
}
