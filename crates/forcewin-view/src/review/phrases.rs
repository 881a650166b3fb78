//! The sentences of a review that the text and the page share.

use forcewin::{Move, Outcome};
use forcewin_analysis::lines::foul_by;
use forcewin_analysis::review::{Finding, Review, Verdict};

use crate::words;

pub(crate) struct Phrases<'a>(pub &'a Review);

impl Phrases<'_> {
    /// What a move did, or nothing if that is not worth saying.
    pub fn remark(&self, found: Finding) -> String {
        let (other, better) = (found.mover().opponent(), self.better(found));
        let foul = foul_by(&found.before.position, found.played);
        match found.verdict() {
            _ if let Some(foul) = foul => format!("a foul: {}{better}", words::a_foul(foul)),
            Verdict::Found if found.overlooks_the_end() => format!("keeps the win{better} at once"),
            Verdict::Found => "found".into(),
            Verdict::Missed => format!("missed: only a draw is left{better}"),
            Verdict::GivenAway => format!("given away: {other} now has a forced win{better}"),
            Verdict::Unconfirmed => format!("not shown to keep the win{better}"),
            Verdict::Allowed => format!("{other} now has a forced win"),
            _ => String::new(),
        }
    }

    pub fn result(&self) -> String {
        let (last, position) = (self.0.last(), &self.0.last().position);
        match (self.0.winner(), position.is_over()) {
            (Some(winner), true) => format!("{winner} won."),
            (None, true) if position.closing_moves().is_empty() => {
                "The board is full: a draw.".into()
            }
            (None, true) => "Both sides passed: a draw.".into(),
            (Some(winner), false) => {
                let with = last.best_move.map(|mv| format!(", with {}", self.name(mv)));
                let with = with.unwrap_or_default();
                format!("The game stops unfinished, and {winner} has a forced win{with}.")
            }
            _ if last.outcome == Outcome::Draw => {
                "The game stops unfinished, and is a draw with best play.".into()
            }
            _ => "The game stops unfinished, and its outcome is unknown.".into(),
        }
    }

    /// Where the game was lost, if it was.
    pub fn turning_point(&self) -> Option<String> {
        let loser = self.0.winner()?.opponent();
        let Some(found) = self.0.losing_move() else {
            return Some(format!("No move lost the game: {loser} was lost from the start."));
        };
        let played = format!("move {}, {}", found.ply, self.name(found.played));
        Some(match found.verdict() {
            Verdict::GivenAway => format!("{loser} lost it with {played}{}.", self.better(found)),
            _ => format!("{loser} was lost after {played}; whether already before it is unknown."),
        })
    }

    /// `Move 12, o h8: from ~55% to ~20%; i9 looked better.`, for one of the costly moves.
    pub fn cost(&self, found: Finding) -> String {
        let (before, after) = (found.before.outcome, found.after);
        let [from, to] = [(before, found.before.chance), (after, found.chance_after)].map(
            |(outcome, chance)| match outcome {
                Outcome::Unknown(_) => chance.map(words::estimate).unwrap_or_default(),
                proved => format!("a {proved}"),
            },
        );
        let looked =
            found.before.advised_move.map(|mv| format!("; {} looked better", self.name(mv)));
        let (ply, mover, played) = (found.ply, found.mover(), self.name(found.played));
        let better = looked.unwrap_or_else(|| self.better(found));
        format!("Move {ply}, {mover} {played}: from {from} to {to}{better}.")
    }

    /// `; h8 wins`, if such a move is known.
    fn better(&self, found: Finding) -> String {
        let verb = if found.before.outcome == Outcome::Win { "wins" } else { "draws" };
        let phrase = |mv| format!("; {} {verb}", self.name(mv));
        found.before.best_move.map(phrase).unwrap_or_default()
    }

    fn name(&self, mv: Move) -> String {
        words::move_name(self.0.last().position.game(), mv)
    }
}
