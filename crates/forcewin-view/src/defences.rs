//! A threat and the moves that stop it, for people and for programs.

use std::fmt::{self, Formatter};

use forcewin::{Move, Outcome};
use forcewin_analysis::defend::{Defence, Defences};
use serde::Serialize;

use crate::answer::Solved;
use crate::diagram::{Diagram, FORBIDDEN, Palette, stars};
use crate::json::{Board, NamedMove, to_line};
use crate::words::{self, Spell, list};

#[derive(Serialize)]
struct Defended {
    #[serde(flatten)]
    position: Board,
    threat: Solved,
    moves: Vec<Tried>,
}

#[derive(Serialize)]
pub(crate) struct Tried {
    #[serde(flatten)]
    place: NamedMove,
    defence: String,
}

pub fn json(found: &Defences) -> String {
    let (passed, question) = found.asked();
    let threat = Solved::new(&passed, &question, &found.threat);
    to_line(&Defended { position: (&found.position).into(), threat, moves: tried(found) })
}

pub(crate) fn tried(found: &Defences) -> Vec<Tried> {
    let tried = |&(mv, defence): &(Move, Defence)| Tried {
        place: NamedMove::new(found.position.game(), mv),
        defence: defence.to_string(),
    };
    found.moves.iter().map(tried).collect()
}

/// What is threatened.
pub(crate) fn verdict(Defences { position, threats, threat, .. }: &Defences) -> String {
    let (other, by) = (position.turn().opponent(), words::threats(*threats));
    match threat.best_move.filter(|_| threat.outcome == Outcome::Win) {
        Some(mv) => {
            let first = words::move_name(position.game(), mv);
            format!("{other} threatens to win by {by}, starting with {first}.")
        }
        None if threat.stopped.is_some() => {
            format!("Whether {other} threatens to win by {by} is unknown.")
        }
        None => format!("{other} threatens no win by {by}."),
    }
}

/// What the defences to a threat add up to, unless a limit has left that open.
pub(crate) fn conclusion(found: &Defences) -> Option<String> {
    let has = |defence| found.moves_that(defence).next().is_some();
    Some(match found.counter {
        Some(mv) => {
            let (game, mover) = (found.position.game(), found.position.turn());
            let first = words::move_name(game, mv);
            format!("But {mover} has a forced win that comes first, with {first}.")
        }
        None if found.stopped.is_some() => return None,
        None if has(Defence::Stops) => {
            "Any other move fails. One that stops it may still lose in another way.".into()
        }
        None if found.is_hopeless => "No move stops it.".into(),
        None => {
            "Whether a defence starts with those fours is not settled. Any other move fails.".into()
        }
    })
}

/// All but the first board is a `#` comment, so that it reads back.
pub struct Text<'a> {
    pub found: &'a Defences,
    pub palette: &'a Palette,
    pub spell: Spell,
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { found, palette, spell } = *self;
        let (position, has_threat) = (&found.position, found.threat.outcome == Outcome::Win);
        let marks = Vec::from_iter(found.moves_that(Defence::Stops).filter(|_| has_threat));
        writeln!(f, "# {}", words::heading(position))?;
        write!(f, "{}", Diagram { position, labels: &stars(&marks), palette })?;
        writeln!(f, "# {bold}{}{bold:#}", verdict(found), bold = palette.verdict)?;
        if has_threat {
            self.moves(f, "* marks what stops it:", Defence::Stops)?;
            self.moves(f, "Fours that only delay it:", Defence::Delays)?;
            conclusion(found).map_or(Ok(()), |conclusion| writeln!(f, "# {conclusion}"))?;
        } else {
            self.moves(f, "These moves would give him one:", Defence::Fails)?;
        }
        list(f, &format!("{FORBIDDEN} marks what x may not play:"), words::fouls(position))?;
        if let Some(reason) = found.stopped {
            let open =
                words::counted(found.moves_that(Defence::Unknown).count(), "move is", "moves are");
            writeln!(f, "# {open} not settled: {}.", words::way_out(reason, spell))?;
        }
        self.threat(f)
    }
}

impl Text<'_> {
    fn moves(&self, f: &mut Formatter<'_>, label: &str, defence: Defence) -> fmt::Result {
        let game = self.found.position.game();
        list(f, label, self.found.moves_that(defence).map(|mv| words::move_name(game, mv)))
    }

    /// The board at the end of the threat, with its stones numbered.
    fn threat(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (line, (passed, _)) = (&self.found.threat.line, self.found.asked());
        let Some(position) = passed.after(line).ok().filter(|_| !line.is_empty()) else {
            return Ok(());
        };
        let label = |(mv, ply): (&Move, usize)| Some((mv.cell()?, ply.to_string()));
        let labels = Vec::from_iter(line.iter().zip(1..).filter_map(label));
        writeln!(f, "#\n# The threat, with the moves of {} as the odd numbers:", passed.turn())?;
        let diagram = Diagram { position: &position, labels: &labels, palette: self.palette };
        diagram.to_string().lines().try_for_each(|row| writeln!(f, "# {row}"))
    }
}
