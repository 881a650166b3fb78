//! A review for people: a table of the moves, and a summary.

use std::fmt::{self, Formatter};

use forcewin::{Outcome, Player, Reason, Threats};
use forcewin_analysis::review::{Finding, Review, Value, Verdict};

use super::Phrases;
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
        writeln!(f, "{}", Diagram { position, labels: &[], palette })?;
        self.table(f)?;
        writeln!(f, "\n{bold}{}{bold:#}", Phrases(review).result())?;
        if let Some(turning_point) = Phrases(review).turning_point() {
            writeln!(f, "{turning_point}")?;
        }
        for player in [Player::X, Player::O] {
            writeln!(f, "{}", self.tally(player))?;
        }
        let costly = review.costly_moves();
        if !costly.is_empty() {
            writeln!(f, "By estimate, these moves cost most:")?;
            costly.iter().try_for_each(|&it| writeln!(f, "  {}", Phrases(review).cost(it)))?;
        }
        if self.has_estimates() {
            writeln!(f, "{}", words::ESTIMATE_KEY)?;
        }
        review.stopped().map_or(Ok(()), |limit| writeln!(f, "{}", self.shortfall(limit)))
    }
}

impl Text<'_> {
    /// The result and the wins that were let go, in one line.
    pub fn summary(&self) -> String {
        let let_go = self.review.findings().filter(Finding::lets_a_win_go);
        let (unsure, missed): (Vec<_>, Vec<_>) =
            let_go.partition(|found| found.verdict() == Verdict::Unconfirmed);
        let mut line = Phrases(self.review).result();
        for (label, findings) in [("Wins let go", missed), ("Not shown to be kept", unsure)] {
            let moves = findings.iter().map(|found| format!("{} ({})", found.ply, found.mover()));
            if let Some(moves) = moves.reduce(|earlier, next| format!("{earlier}, {next}")) {
                line += &format!(" {label} at move {moves}.");
            }
        }
        line
    }

    fn has_estimates(&self) -> bool {
        self.review.values().iter().any(Value::is_estimate)
    }

    /// The moves. A column for x's chance after each is there if any chance is an estimate.
    fn table(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (review, bold) = (self.review, self.palette.verdict);
        let column =
            |text: &str| if self.has_estimates() { format!("{text:10}  ") } else { String::new() };
        writeln!(f, "{bold}Move  Played  Mover had  {}Verdict{bold:#}", column("x then has"))?;
        for (found, after) in review.findings().zip(&review.values()[1..]) {
            let played = after.position.game().move_name(found.played);
            let played = format!("{} {played}", found.mover());
            let chance = match after.chance_of(Player::X) {
                Some(chance) if after.is_estimate() => words::estimate(chance),
                _ => self.had(after.seen_by(Player::X)),
            };
            let (had, remark) = (self.had(found.before.outcome), Phrases(review).remark(found));
            let row = format!("{:4}  {played:6}  {had:9}  {}{remark}", found.ply, column(&chance));
            writeln!(f, "{}", row.trim_end())?;
        }
        Ok(())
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
        match outcome {
            Outcome::Unknown(Reason::NoSuchWin) => format!("no {}", self.sought()),
            Outcome::Unknown(_) => "unknown".into(),
            known => format!("a {known}"),
        }
    }

    fn tally(&self, player: Player) -> String {
        let had_a_win =
            |found: &Finding| found.mover() == player && found.before.outcome == Outcome::Win;
        let wins: Vec<_> = self.review.findings().filter(had_a_win).collect();
        let Some(first) = wins.first() else {
            return format!("No {} for {player} was found before any of its moves.", self.sought());
        };
        let turns = counted(wins.len(), "turn", "turns");
        let mut text = format!("{player} had a forced win on {turns}, first at move {}", first.ply);
        for (label, verdict) in [
            ("found", Verdict::Found),
            ("missed", Verdict::Missed),
            ("given away", Verdict::GivenAway),
            ("not shown to be kept", Verdict::Unconfirmed),
        ] {
            let count = wins.iter().filter(|found| found.verdict() == verdict).count();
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
}
