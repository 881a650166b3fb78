//! Advice for people. All but the board is a `#` comment, so that the output reads back.
//!
//! Only a result is bold, has a mark on the board, or says that a side wins, draws or loses.

use std::fmt::{self, Formatter};

use forcewin::{Outcome, Reason};
use forcewin_analysis::advice::{Advice, AdvisedMove};

use crate::diagram::{Diagram, FORBIDDEN, Palette, stars};
use crate::json::names;
use crate::words::{self, list};

/// The most moves that are shown after the first, so that a row fits a terminal.
const LONGEST_LINE: usize = 13;

pub struct Text<'a> {
    pub advice: &'a Advice,
    pub palette: &'a Palette,
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { advice: advice @ Advice { position, moves, .. }, palette } = *self;
        let wins =
            Vec::from_iter(moves.iter().filter(|it| it.outcome == Outcome::Win).map(|it| it.mv));
        writeln!(f, "# {}", words::heading(position))?;
        write!(f, "{}", Diagram { position, labels: &stars(&wins), palette })?;
        match (verdict(advice), advice.chance) {
            (Some(verdict), _) => writeln!(f, "# {bold}{verdict}{bold:#}", bold = palette.verdict)?,
            (_, Some(chance)) => {
                let (mover, chance) = (position.turn(), words::estimate(chance));
                writeln!(f, "# The outcome is unknown. The chance for {mover} is {chance}.")?;
            }
            _ => {
                writeln!(f, "# The outcome is unknown, and this game has no model to estimate it.")?
            }
        }
        self.table(f)?;
        if !wins.is_empty() {
            writeln!(f, "# * marks a proved win. Moves that are not listed may win too.")?;
        }
        if moves.iter().any(AdvisedMove::is_estimate) {
            writeln!(f, "# {}", words::ESTIMATE_KEY)?;
        }
        list(f, &format!("{FORBIDDEN} marks what x may not play:"), words::fouls(position))?;
        match advice.stopped {
            Some(Reason::Memory) => writeln!(f, "# The system refused memory."),
            Some(Reason::Interrupted) => writeln!(f, "# The search was interrupted."),
            _ => Ok(()),
        }
    }
}

impl Text<'_> {
    fn table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (game, moves) = (self.advice.position.game(), &self.advice.moves);
        let row = |it: &AdvisedMove| {
            let mut line = names(game, &it.line[1..]);
            if line.len() > LONGEST_LINE {
                line.splice(LONGEST_LINE.., ["...".into()]);
            }
            [game.move_name(it.mv), prospect(it), line.join(" ")]
        };
        let heading = ["Move", "Prospect", "Then"].map(String::from);
        let rows = Vec::from_iter([heading].into_iter().chain(moves.iter().map(row)));
        let width = rows.iter().map(|[_, prospect, _]| prospect.len()).max().unwrap_or(0);
        rows.iter().filter(|_| !moves.is_empty()).try_for_each(|[name, prospect, line]| {
            writeln!(f, "{}", format!("# {name:4}  {prospect:width$}  {line}").trim_end())
        })
    }
}

/// What is proved of the position, if anything is.
pub fn verdict(Advice { position, outcome, plies, moves, .. }: &Advice) -> Option<String> {
    let (mover, other, when) =
        (position.turn(), position.turn().opponent(), words::distance(*plies));
    let best = moves.first().map(|best| words::move_name(position.game(), best.mv));
    Some(match (outcome, best) {
        _ if position.is_over() => format!("The game is over: {}.", words::ending(position)),
        (Outcome::Win, Some(best)) => format!("{mover} wins with {best}."),
        (Outcome::Draw, _) => "A draw with best play.".into(),
        (Outcome::Loss, _) => format!("{mover} loses: {other} wins{when} after any move."),
        _ => return None,
    })
}

/// `wins in 3 moves`, or `~31%`.
pub fn prospect(advised: &AdvisedMove) -> String {
    let when = words::distance(advised.plies);
    match advised.outcome {
        Outcome::Win => format!("wins{when}"),
        Outcome::Draw => "draws".into(),
        Outcome::Loss => format!("loses{when}"),
        Outcome::Unknown(_) => advised.chance.map_or("unknown".into(), words::estimate),
    }
}

/// `best so far: i9 ~31%`
pub fn headline(advice: &Advice) -> Option<String> {
    let best = advice.moves.first()?;
    Some(format!("best so far: {} {}", advice.position.game().move_name(best.mv), prospect(best)))
}
