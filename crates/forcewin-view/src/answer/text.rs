//! Answers for people. All but the board is a `#` comment, so that the output reads back.

use std::fmt::{self, Formatter};
use std::time::Duration;

use forcewin::internal::Facts;
use forcewin::{Answer, Move, MoveAnswer, Outcome, Position, Question, Reason};
use forcewin_analysis::extras::Outlook;
use forcewin_analysis::lines::with_players;

use super::{columns, outlook};
use crate::diagram::{Diagram, FORBIDDEN, Palette, stars};
use crate::words::{self, Spell, grouped, list, list_of_moves};

/// A search that takes this long is followed by its cost.
const NOTICEABLE: Duration = Duration::from_millis(500);

const HOPELESS: &str = "More would hardly help: no side seems near a win.";

pub struct Text<'a> {
    pub position: &'a Position,
    pub answer: &'a Answer,
    pub question: &'a Question,
    /// What else was to be made, such as `the proof`, if a limit prevented that.
    pub file: Option<&'a str>,
    pub outlook: Option<&'a Outlook>,
    pub palette: &'a Palette,
    pub spell: Spell,
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { position, answer, palette, .. } = *self;
        let marks = self.winning_moves();
        writeln!(f, "# {}", words::heading(position))?;
        write!(f, "{}", Diagram { position, labels: &stars(&marks), palette })?;
        let has_columns = Facts::of(position.game()).stones_fall && !answer.moves.is_empty();
        if has_columns {
            columns::write(f, position, &answer.moves)?;
        }
        writeln!(f, "# {bold}{}{bold:#}", self.verdict(), bold = palette.verdict)?;
        if let Some(reason) = answer.stopped {
            writeln!(f, "# {}", self.shortfall(reason))?;
        }
        if !marks.is_empty() {
            writeln!(f, "# {}", self.legend(marks.len()))?;
        }
        list(f, &format!("{FORBIDDEN} marks what x may not play:"), words::fouls(position))?;
        let step = |(player, mv)| format!("{player} {}", position.game().move_name(mv));
        list(f, "Line:", with_players(position.turn(), &answer.line).map(step))?;
        if self.question.all_moves || has_columns {
            self.moves(f)?;
        }
        self.score_key(f)?;
        if let Some(found) = self.outlook {
            outlook::write(f, found, !self.question.all_moves && !has_columns)?;
        }
        if answer.book {
            writeln!(f, "# Answered with the opening book.")?;
        }
        if answer.elapsed >= NOTICEABLE {
            let seconds = answer.elapsed.as_secs_f64();
            writeln!(f, "# Searched {} nodes in {seconds:.1} s.", grouped(answer.nodes))?;
        }
        Ok(())
    }
}

impl Text<'_> {
    fn winning_moves(&self) -> Vec<Move> {
        let wins = self.answer.moves.iter().filter(|rated| rated.proved == Outcome::Win);
        let mut cells: Vec<Move> = wins.map(|rated| rated.cell).collect();
        if let (Outcome::Win, Some(best)) = (self.answer.outcome, self.answer.best_move)
            && !cells.contains(&best)
        {
            cells.push(best);
        }
        cells
    }

    pub fn verdict(&self) -> String {
        let (mover, other) = (self.position.turn(), self.position.turn().opponent());
        if self.position.is_over() {
            return format!("The game is over: {}.", words::ending(self.position));
        }
        let best = self.answer.best_move.map(|mv| self.name(mv)).unwrap_or_default();
        let distance = distance(self.answer.plies, self.answer.score);
        match (self.answer.outcome, self.answer.proved) {
            (Outcome::Win, _) if self.answer.plies.is_some() => {
                format!("{mover} wins with {best},{distance}.")
            }
            (Outcome::Win, _) => format!("{mover} wins with {best}."),
            (Outcome::Draw, _) => format!("A draw with best play: {mover} holds it with {best}."),
            (Outcome::Loss, _) if self.question.shortest => {
                format!("{mover} loses: {other} wins{distance}. The longest defence is {best}.")
            }
            (Outcome::Loss, _) => format!("{mover} loses: {other} wins{distance} after any move."),
            (Outcome::Unknown(Reason::NoSuchWin), _) => {
                format!("{mover} has no forced win{}.", self.within())
            }
            (_, Outcome::Win) if self.question.shortest => {
                format!("{mover} wins, but how quickly is unknown.")
            }
            (_, Outcome::Win) => format!("{mover} wins, but with which move is unknown."),
            (_, Outcome::Draw) => "A draw with best play, but with which move is unknown.".into(),
            (_, Outcome::Loss) => format!("{mover} loses, but how quickly is unknown."),
            _ if self.question.threats.is_some() => {
                format!("Whether {mover} has a forced win{} is unknown.", self.within())
            }
            _ => "The outcome is unknown.".into(),
        }
    }

    /// What stopped the search, and the way out.
    fn shortfall(&self, reason: Reason) -> String {
        let left = match (self.answer.outcome, self.file) {
            (Outcome::Unknown(why), _) if why != Reason::NoSuchWin => String::new(),
            _ if self.question.all_moves && !self.all_moves_settled() => {
                " before every move was settled".into()
            }
            (_, Some(file)) => format!(" before {file} was complete"),
            _ => " before a line was found".into(),
        };
        let spell = self.spell;
        let is_hopeless = self.outlook.is_some_and(|outlook| !outlook.is_worth_more);
        match reason {
            Reason::Time if is_hopeless => format!("Time ran out. {HOPELESS}"),
            Reason::Nodes if is_hopeless => format!("The node limit was reached. {HOPELESS}"),
            Reason::Time => format!(
                "Time ran out{left}. Raise {}, or pass {}.",
                spell("time", None),
                spell("time", Some("none"))
            ),
            Reason::Nodes => {
                format!("The node limit was reached{left}. Raise {}.", spell("nodes", None))
            }
            Reason::Memory => format!("The system refused memory{left}. Free some and try again."),
            _ => format!("The search was interrupted{left}."),
        }
    }

    /// What the stars mean, and whether a move without one may win too.
    fn legend(&self, marks: usize) -> String {
        let within = self.within();
        match (self.all_moves_settled(), marks) {
            (true, 1) => format!("* marks the only move that wins{within}."),
            (true, _) => format!("* marks all {marks} moves that win{within}."),
            _ if self.question.all_moves => {
                "* marks the wins found so far. Other moves may win too.".into()
            }
            _ => format!(
                "* marks that move. Others may win too: {} settles each.",
                (self.spell)("all", None)
            ),
        }
    }

    fn all_moves_settled(&self) -> bool {
        let is_open = |rated: &MoveAnswer| matches!(rated.outcome, Outcome::Unknown(reason) if reason != Reason::NoSuchWin);
        !self.answer.moves.is_empty() && !self.answer.moves.iter().any(is_open)
    }

    /// Lists the moves, best first, with those that fare alike on one line.
    fn moves(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let by_column = Facts::of(self.position.game()).stones_fall;
        let column = |mv: Move| mv.cell().filter(|_| by_column).map(|cell| cell.column);
        let mut moves: Vec<&MoveAnswer> = self.answer.moves.iter().collect();
        moves.sort_by_key(|rated| (rank(rated), column(rated.cell)));
        for alike in moves.chunk_by(|a, b| rank(a) == rank(b)) {
            let distance = distance(alike[0].plies, alike[0].score);
            let label = match alike[0].proved {
                Outcome::Win => format!("Wins{distance}:"),
                Outcome::Draw => "Draws:".into(),
                Outcome::Loss => format!("Loses{distance}:"),
                Outcome::Unknown(Reason::NoSuchWin) => format!("No win{}:", self.within()),
                Outcome::Unknown(_) => "Not settled:".into(),
            };
            let others = moves.iter().filter(|rated| rank(rated) != rank(alike[0]));
            let these = Vec::from_iter(alike.iter().map(|rated| rated.cell));
            let others = Vec::from_iter(others.map(|rated| rated.cell));
            list_of_moves(f, (self.position.game(), &label), &these, &others)?;
        }
        Ok(())
    }

    fn score_key(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let scores = self.answer.moves.iter().map(|rated| rated.score).chain([self.answer.score]);
        if self.position.is_over() || scores.flatten().all(|score| score == 0) {
            return Ok(());
        }
        let (mover, other) = (self.position.turn(), self.position.turn().opponent());
        writeln!(
            f,
            "# Score: above 0 {mover} wins, below 0 {other} wins; the further from 0, the sooner."
        )
    }

    fn name(&self, mv: Move) -> String {
        words::move_name(self.position.game(), mv)
    }

    fn within(&self) -> String {
        words::narrowing(self.question)
    }
}

/// Sorts quick wins first and quick losses last, and then what is unknown.
fn rank(rated: &MoveAnswer) -> (u8, isize) {
    let plies = rated.plies.map_or(isize::MAX, |plies| plies as isize);
    match rated.proved {
        Outcome::Win => (0, plies),
        Outcome::Draw => (1, 0),
        Outcome::Loss => (2, -plies),
        Outcome::Unknown(Reason::NoSuchWin) => (3, 0),
        Outcome::Unknown(_) => (4, 0),
    }
}

/// ` in 3 moves (score 5)`, or as much of that as is known.
fn distance(plies: Option<usize>, score: Option<i32>) -> String {
    let score = plies.and(score).map(|score| format!(" (score {score})"));
    words::distance(plies) + &score.unwrap_or_default()
}
