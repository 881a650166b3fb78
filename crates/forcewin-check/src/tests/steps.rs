//! Each turn and step that the checker accepts is true, and so is the zone that it yields.

use super::trial::Trial;
use super::{Cells, Stones, assert_often_used};
use crate::error::Result;
use crate::rule::Colour;
use crate::zone::Zone;

/// How far a candidate may still go.
#[derive(Clone, Copy)]
pub struct Style {
    /// The branches that may be nested in it.
    pub depth: usize,
    pub may_cite: bool,
}

impl Trial {
    /// Panics unless the prover succeeds here and, where it has a meaning, the zone is true.
    fn compare(&mut self, at: Stones, is_provers_turn: bool, proof: &str, zone: Zone<1>) {
        let refutation = if self.must_win && !self.truth.has_gravity {
            self.truth.refute_zone(at, is_provers_turn, zone.sets())
        } else {
            (!self.truth.succeeds(at, is_provers_turn, self.must_win)).then_some(Cells::NONE)
        };
        if let Some(extra) = refutation {
            let (game, board, extra) = (&self.game, self.diagram(at), self.names(extra));
            let goal = if self.must_win { "win" } else { "hold" };
            let [prover, other] = [self.truth.prover, self.truth.prover.other()].map(Colour::mark);
            let claim = format!("{prover} does not {goal} {board} in {game}");
            panic!("{claim} if {other} is given [{extra}], despite\n{proof}");
        }
    }

    fn try_turn(&mut self, at: Stones, proof: String) -> Option<String> {
        let zone = self.check(&proof, |part| part.turn(&mut part.position(at))).ok()?;
        self.compare(at, true, &proof, zone);
        Some(proof)
    }

    fn try_step(&mut self, at: Stones, proof: String) -> Result<String> {
        let zone = self.check(&proof, |part| part.step(&part.position(at)))?;
        self.compare(at, false, &proof, zone);
        Ok(proof)
    }

    /// Tries `step` in a part that has just closed a branch, on its line 1, for another position.
    fn try_after(&mut self, there: Stones, branch: &str, at: Stones, step: &str) -> Option<String> {
        let proof = format!("{branch}\n{step}");
        let zone = self.check(&proof, |part| {
            part.step(&part.position(there))?;
            part.text.next_line()?;
            part.step(&part.position(at))
        });
        let zone = zone.ok()?;
        let proof = format!("# For {}:\n{proof}", self.diagram(there));
        self.compare(at, false, &proof, zone);
        Some(proof)
    }

    /// Only a true position is cited, since no other part would prove it.
    fn cites(&mut self, at: Stones, is_provers_turn: bool, style: Style) -> bool {
        style.may_cite && self.one_in(20) && self.truth.succeeds(at, is_provers_turn, self.must_win)
    }

    pub fn turn(&mut self, at: Stones, style: Style) -> Option<String> {
        let [prover, opponent] = at;
        let hopeful = self.pick(self.threats(prover, self.truth.empty(at)));
        let short = match self.rng.usize(..8) {
            _ if self.cites(at, true, style) => "cite".into(),
            0 => "over".into(),
            _ => format!("{} over", self.name(hopeful)),
        };
        let short = self.try_turn(at, short).or_else(|| self.try_turn(at, "over".into()));
        short.or_else(|| self.pass(at, style)).or_else(|| {
            self.shuffled(self.truth.moves(at)).into_iter().find_map(|cell| {
                let next = [prover.with(cell), opponent];
                self.truth.succeeds(next, false, self.must_win).then_some(())?;
                let step = self.step(next, style)?;
                self.try_turn(at, format!("{} {step}", self.name(cell)))
            })
        })
    }

    fn pass(&mut self, at: Stones, style: Style) -> Option<String> {
        (self.truth.renju.is_some() && self.one_in(4)).then_some(())?;
        self.truth.succeeds(at, false, self.must_win).then_some(())?;
        let step = self.step(at, style)?;
        self.try_turn(at, format!("pass {step}"))
    }

    pub fn step(&mut self, at: Stones, style: Style) -> Option<String> {
        let short = if self.cites(at, false, style) { "cite".into() } else { self.shortcut(at) };
        let short = self.try_step(at, "over".into()).or_else(|_| self.try_step(at, short));
        short.ok().or_else(|| self.branch(at, style))
    }

    fn shortcut(&mut self, at: Stones) -> String {
        match self.rng.usize(..4) {
            0 => "blocked".into(),
            1 => "guard potential".into(),
            2 => format!("guard {}", self.pairing(&self.maker_breaker(at))),
            _ => self.follow(at),
        }
    }

    fn follow(&mut self, at: Stones) -> String {
        let threats = self.threats(at[0], self.truth.empty(at));
        let ends = (0..self.rng.usize(..3)).map(|_| self.pick(threats)).collect();
        format!("follow {}", self.names(ends))
    }

    /// Starts with a few cases that cover many moves, and adds those that the checker still wants.
    fn branch(&mut self, at: Stones, style: Style) -> Option<String> {
        let style = Style { depth: style.depth.checked_sub(1)?, ..style };
        let mut cases = String::new();
        for _ in 0..self.rng.usize(..4) {
            let Some(case) = self.wide_case(at, style) else { continue };
            match self.try_step(at, format!("{{\n{cases}{case}\n}}")) {
                Ok(branch) => return Some(branch),
                Err(error) if self.uncovered(&error).is_some() => cases += &format!("{case}\n"),
                Err(_) => {}
            }
        }
        loop {
            let cell = match self.try_step(at, format!("{{\n{cases}}}")) {
                Ok(branch) => return Some(branch),
                Err(error) => self.uncovered(&error)?,
            };
            let foul = format!("foul {}\n", self.name(cell));
            if self.truth.renju.is_some() && self.is_valid_case(at, &foul) {
                cases += &foul;
                continue;
            }
            let turn = self.turn([at[0], at[1].with(cell)], style)?;
            cases += &format!("{} {turn}\n", self.name(cell));
        }
    }

    fn is_valid_case(&mut self, at: Stones, case: &str) -> bool {
        let branch = self.try_step(at, format!("{{\n{case}}}"));
        branch.err().is_none_or(|error| self.uncovered(&error).is_some())
    }

    fn wide_case(&mut self, at: Stones, style: Style) -> Option<String> {
        let threat = self.pick(self.threats(at[0], self.truth.empty(at)));
        Some(match self.rng.usize(..10) {
            0..4 => format!("else {}", self.name(threat)),
            4..7 => format!("* {}", self.turn(at, style)?),
            7..9 => {
                let cell = self.shuffled(self.truth.moves(at)).pop()?;
                format!("{}* {}", self.name(cell), self.turn([at[0], at[1].with(cell)], style)?)
            }
            _ => format!("* {} see 1", self.name(threat)),
        })
    }
}

/// Proves a random position by a branch, and tries that branch on the positions around it.
fn branch_and_reuse(trial: &mut Trial, accepted: &mut Vec<String>) {
    let there = trial.position(8);
    let shortcut = trial.shortcut(there);
    accepted.extend(trial.try_step(there, shortcut));
    let Some(branch) = trial.branch(there, Style { depth: 3, may_cite: true }) else { return };
    for at in trial.nearest(there) {
        accepted.extend(trial.try_after(there, &branch, at, "see 1"));
        // In Renju a zone also says which stones the opponent may lose.
        if trial.truth.renju.is_some() && at[0] == there[0] && at[1].is_within(there[1]) {
            accepted.extend(trial.try_after(there, &branch, at, "like 1"));
        }
    }
    for _ in 0..4 {
        for at in [trial.neighbour(there), trial.crowded(there)] {
            accepted.extend(trial.try_after(there, &branch, at, "like 1"));
        }
    }
    // The aside must lead to `there`, since the branch may cite what is true only there.
    let at = [there[0], trial.neighbour(there)[1] - there[0]];
    let changed = trial.names((at[1] | there[1]) - (at[1] & there[1]));
    accepted.extend(trial.try_step(at, format!("aside {changed} {branch}\nlike 1")));
    accepted.push(branch);
}

#[test]
fn wins_and_their_zones_are_true() {
    let games = "4,3,3 7,2,3 4,4,4 6,3,4 5,4,5 6,3,5 6,3,6 7,3,6 \
                 9,1,2,exact 4,3,2,exact 7,2,3,exact 5,3,3,exact 6,3,4,exact \
                 4,3,3,gravity 5,3,3,gravity 5,3,3,gravity,exact";
    let accepted = Trial::repeat(1500, games, branch_and_reuse);
    assert_often_used(&accepted, &["else", "\n* ", "1* ", "see", "like", "aside", "cite"]);
}

#[test]
fn holds_are_true() {
    let games = "3,3,3 4,3,3 7,2,3,exact 4,3,3,gravity 4,4,4,gravity 5,3,3,gravity,exact";
    let accepted = Trial::repeat(600, games, |trial, accepted| {
        trial.must_win = false;
        branch_and_reuse(trial, accepted);
    });
    assert_often_used(&accepted, &["else", "see", "guard", "blocked", "follow", "cite"]);
}

/// What is accepted in Renju, for one prover and one kind of part.
fn renju(rounds: usize, prover: Colour, must_win: bool) -> Vec<String> {
    Trial::repeat(rounds, "7,5,5,renju 7,7,5,renju", |trial, accepted| {
        (trial.truth.prover, trial.must_win) = (prover, must_win);
        branch_and_reuse(trial, accepted);
    })
}

#[test]
fn blacks_wins_and_their_zones_are_true() {
    let accepted = renju(600, Colour::Black, true);
    assert_often_used(&accepted, &["else", "\n* ", "1* ", "like", "aside", "cite"]);
}

#[test]
fn whites_wins_and_their_zones_are_true() {
    let accepted = renju(1500, Colour::White, true);
    assert_often_used(&accepted, &["else", "\n* ", "foul", "like", "aside", "cite"]);
}

#[test]
fn holds_in_renju_are_true() {
    assert_often_used(&renju(150, Colour::Black, false), &["else", "pass", "blocked", "cite"]);
    assert_often_used(&renju(150, Colour::White, false), &["else", "pass", "foul", "guard"]);
}

#[test]
fn following_is_true() {
    let games = "4,3,3,gravity 3,5,3,gravity 4,4,4,gravity 5,4,4,gravity 5,3,3,gravity,exact 4,3,3";
    let accepted = Trial::repeat(5000, games, |trial, accepted| {
        let at = trial.position(8);
        for must_win in [false, true, false, true] {
            trial.must_win = must_win;
            accepted.extend(trial.try_step(at, "shadow".into()));
            let follow = trial.follow(at);
            accepted.extend(trial.try_step(at, follow));
        }
    });
    assert_often_used(&accepted, &["follow", "follow a", "follow b", "shadow"]);
}
