//! A review for people: a table of the moves, and a summary.

use std::fmt::{self, Formatter};

use forcewin::{Cell, Outcome, Player, Reason, Threats};
use forcewin_analysis::review::{Finding, Review, Verdict};

use crate::diagram::{Diagram, Palette};
use crate::words::{self, Spell, counted};

pub struct Text<'a> {
    pub review: &'a Review,
    pub palette: &'a Palette,
    pub spell: Spell,
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { review, palette, .. } = *self;
        let (position, bold) = (&review.last().position, palette.verdict);
        let moves = counted(review.findings().len(), "move", "moves");
        // The stones tell whose turn it is, unless the record has set some up or White began.
        let is_plain = review.findings().len() == position.stone_count()
            && position.closing_moves().is_empty()
            && (position.turn() == Player::X) == position.stone_count().is_multiple_of(2);
        let heading =
            if is_plain { words::game(position.game()) } else { words::heading(position) };
        writeln!(f, "{heading}, {moves}")?;
        writeln!(f, "{}", Diagram { position, marks: &[], palette })?;
        writeln!(f, "{bold}Move  Played  Mover had  Verdict{bold:#}")?;
        for found in review.findings() {
            let played = format!("{} {}", found.mover(), position.game().move_name(found.played));
            let (had, remark) = (self.had(found.before.outcome), self.remark(found));
            writeln!(
                f,
                "{}",
                format!("{:4}  {played:6}  {had:9}  {remark}", found.ply).trim_end()
            )?;
        }
        writeln!(f, "\n{bold}{}{bold:#}", self.result())?;
        if let Some(winner) = review.winner() {
            writeln!(f, "{}", self.turning_point(winner.opponent()))?;
        }
        for player in [Player::X, Player::O] {
            writeln!(f, "{}", self.tally(player))?;
        }
        review.stopped().map_or(Ok(()), |limit| writeln!(f, "{}", self.shortfall(limit)))
    }
}

impl Text<'_> {
    /// The result and the wins that were let go, in one line.
    pub fn summary(&self) -> String {
        let is_let_go = |found: &Finding| {
            found.before.outcome == Outcome::Win && found.verdict() != Verdict::Found
        };
        let (unsure, missed): (Vec<_>, Vec<_>) = self
            .review
            .findings()
            .filter(is_let_go)
            .partition(|found| found.verdict() == Verdict::Unconfirmed);
        let mut line = self.result();
        for (label, findings) in [("Wins let go", missed), ("Not shown to be kept", unsure)] {
            let moves = findings.iter().map(|found| format!("{} ({})", found.ply, found.mover()));
            if let Some(moves) = moves.reduce(|earlier, next| format!("{earlier}, {next}")) {
                line += &format!(" {label} at move {moves}.");
            }
        }
        line
    }

    /// The kind of win that was searched for.
    fn sought(&self) -> &'static str {
        match self.review.threats() {
            None => "forced win",
            Some(Threats::Fours) => "VCF",
            Some(_) => "VCT",
        }
    }

    fn had(&self, outcome: Outcome) -> String {
        let had = match outcome {
            Outcome::Win => "a win",
            Outcome::Draw => "a draw",
            Outcome::Loss => "a loss",
            Outcome::Unknown(Reason::NoSuchWin) => return format!("no {}", self.sought()),
            Outcome::Unknown(_) => "unknown",
        };
        had.into()
    }

    fn remark(&self, found: Finding) -> String {
        let (other, better) = (found.mover().opponent(), self.better(found));
        let foul = found.before.position.foul(found.played).filter(|_| found.mover() == Player::X);
        match found.verdict() {
            _ if let Some(foul) = foul => format!("a foul: {}{better}", words::a_foul(foul)),
            Verdict::Found => "found".into(),
            Verdict::Missed => format!("missed: only a draw is left{better}"),
            Verdict::GivenAway => format!("given away: {other} now has a forced win{better}"),
            Verdict::Unconfirmed => format!("not shown to keep the win{better}"),
            Verdict::Allowed => format!("{other} now has a forced win"),
            _ => String::new(),
        }
    }

    /// `; h8 wins`, if such a move is known.
    fn better(&self, found: Finding) -> String {
        let verb = if found.before.outcome == Outcome::Win { "wins" } else { "draws" };
        let phrase = |cell| format!("; {} {verb}", self.name(cell));
        found.before.best_move.map(phrase).unwrap_or_default()
    }

    fn result(&self) -> String {
        let (last, position) = (self.review.last(), &self.review.last().position);
        match (self.review.winner(), position.is_over()) {
            (Some(winner), true) => format!("{winner} won."),
            (None, true) if position.closing_moves().is_empty() => {
                "The board is full: a draw.".into()
            }
            (None, true) => "Both sides passed: a draw.".into(),
            (Some(winner), false) => {
                let with = last.best_move.map(|cell| format!(", with {}", self.name(cell)));
                let with = with.unwrap_or_default();
                format!("The game stops unfinished, and {winner} has a forced win{with}.")
            }
            _ if last.outcome == Outcome::Draw => {
                "The game stops unfinished, and is a draw with best play.".into()
            }
            _ => "The game stops unfinished, and its outcome is unknown.".into(),
        }
    }

    fn turning_point(&self, loser: Player) -> String {
        let Some(found) = self.review.losing_move() else {
            return format!("No move lost the game: {loser} was lost from the start.");
        };
        let played = format!("move {}, {}", found.ply, self.name(found.played));
        match found.verdict() {
            Verdict::GivenAway => format!("{loser} lost it with {played}{}.", self.better(found)),
            _ => format!("{loser} was lost after {played}; whether already before it is unknown."),
        }
    }

    fn tally(&self, player: Player) -> String {
        let wins = || {
            let moves = self.review.findings().filter(move |found| found.mover() == player);
            moves.filter(|found| found.before.outcome == Outcome::Win)
        };
        let Some(first) = wins().next() else {
            return format!("No {} for {player} was found before any of its moves.", self.sought());
        };
        let turns = counted(wins().count(), "turn", "turns");
        let mut text = format!("{player} had a forced win on {turns}, first at move {}", first.ply);
        for (label, verdict) in [
            ("found", Verdict::Found),
            ("missed", Verdict::Missed),
            ("given away", Verdict::GivenAway),
            ("not shown to be kept", Verdict::Unconfirmed),
        ] {
            let count = wins().filter(|found| found.verdict() == verdict).count();
            if count > 0 {
                text += &format!("; {count} {label}");
            }
        }
        text + "."
    }

    fn shortfall(&self, limit: Reason) -> String {
        let count = counted(self.review.open_positions().count(), "position is", "positions are");
        let raise = |option| format!("Raise {} to settle more", (self.spell)(option, None));
        let cause = match limit {
            Reason::Time => format!("time ran out. {}", raise("time")),
            Reason::Nodes => format!("the node limit was reached. {}", raise("nodes")),
            Reason::Memory => "the system refused memory".into(),
            _ => "the review was interrupted".into(),
        };
        format!("{count} unknown: {cause}.")
    }

    fn name(&self, cell: Cell) -> String {
        words::move_name(self.review.last().position.game(), cell)
    }
}
