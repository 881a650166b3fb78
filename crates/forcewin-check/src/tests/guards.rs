//! Each guard that the checker accepts is true on the Z and U that it yields.

use super::trial::Trial;
use super::truth::GameOnZone;
use super::{Cells, Stones, assert_often_used, stones, without};
use crate::error::Result;
use crate::maker_breaker::{MakerBreaker, Needs};

type Position = MakerBreaker<1, 2>;

impl Trial {
    /// The position in which each line is open that has a gap, and no stone of the prover.
    pub fn maker_breaker(&self, stones: Stones) -> Position {
        let (prover, empty) = (stones[0], self.truth.empty(stones));
        let open = self.board.lines_through(empty) - self.board.lines_through(prover);
        Position { prover, empty, open }
    }

    fn open_lines(&self, at: &Position) -> Vec<Cells> {
        at.open.members().map(|line| self.board.cells_of[line]).collect()
    }

    /// Panics unless Z and U mean what they should.
    fn compare_guard(&self, at: &Position, proof: &str, Needs { zone, used }: Needs<1>) {
        let is_true = zone.is_within(at.empty)
            && used.is_within(zone | at.prover)
            && GameOnZone::new(&self.truth, self.open_lines(at), used).holds(at.prover, zone);
        if !is_true {
            let board = self.diagram([at.prover, self.truth.all_cells - at.prover - at.empty]);
            let open: Vec<_> = at.open.members().map(|line| self.board.name(line)).collect();
            let (game, zone, used) = (&self.game, self.names(zone), self.names(used));
            panic!("Z [{zone}], U [{used}] do not guard {open:?} on {board} in {game}:\n{proof}");
        }
    }

    fn try_guard(&self, at: &Position, proof: String) -> Result<String> {
        let needs = self.check(&proof, |part| part.guard(&mut at.clone()))?;
        self.compare_guard(at, &proof, needs);
        Ok(proof)
    }

    /// Tries `see` in a part that has just closed a branch for another position.
    fn try_see(&self, there: &Position, branch: &str, at: &Position) -> Option<String> {
        let proof = format!("{branch}\nsee 1");
        let needs = self.check(&proof, |part| {
            part.guard(&mut there.clone())?;
            part.text.next_line()?;
            part.guard(&mut at.clone())
        });
        self.compare_guard(at, &proof, needs.ok()?);
        Some(proof)
    }

    /// A guard with up to `depth` nested branches.
    fn guard(&mut self, at: &Position, depth: usize) -> Option<String> {
        let first = self.rng.usize(..4);
        (first..first + 4).find_map(|kind| match kind % 4 {
            0 => self.guard_branch(at, depth),
            1 => {
                let pairing = self.pairing(at);
                self.try_guard(at, pairing).ok()
            }
            2 => self.try_guard(at, "potential".into()).ok(),
            _ if self.one_in(3) => self.pair_then(at, depth),
            _ => None,
        })
    }

    /// Two of the cells, or else whatever is at hand.
    fn two_of(&mut self, cells: Cells) -> [usize; 2] {
        let first = self.pick(cells);
        [first, self.pick(without(cells, first))]
    }

    pub fn pairing(&mut self, at: &Position) -> String {
        let (mut proof, mut left) = (String::from("pairs"), at.clone());
        for line in at.open.members() {
            if left.open.has(line) && !self.one_in(20) {
                let gaps = left.gaps(&self.board, line);
                let pair =
                    self.two_of(if gaps.len() < 2 { at.gaps(&self.board, line) } else { gaps });
                proof += &format!(" {}{}", self.name(pair[0]), self.name(pair[1]));
                left = self.after_pair(&left, pair);
            }
        }
        proof
    }

    fn after_pair(&self, at: &Position, [a, b]: [usize; 2]) -> Position {
        let open = at.open - (self.board.through[a] & self.board.through[b]);
        Position { empty: at.empty - Cells::from_iter([a, b]), open, ..*at }
    }

    fn pair_then(&mut self, at: &Position, depth: usize) -> Option<String> {
        let line = self.rng.choice(self.open_lines(at))?;
        let pair = self.two_of(line & at.empty);
        let mut next = self.after_pair(at, pair);
        if self.one_in(4) {
            next.empty = at.empty;
        }
        let guard = self.guard(&next, depth)?;
        let proof = format!("pairs {}{} then {guard}", self.name(pair[0]), self.name(pair[1]));
        self.try_guard(at, proof).ok()
    }

    /// Starts with any reply, and adds those that the checker still wants.
    fn guard_branch(&mut self, at: &Position, depth: usize) -> Option<String> {
        let depth = depth.checked_sub(1)?;
        let threats = self.threats(at.prover, at.empty);
        let starts_with_else = self.one_in(if threats.is_empty() { 20 } else { 2 });
        let mut replies = if starts_with_else { self.threat(at, threats) } else { String::new() };
        for _ in 0..6 {
            let wanted = match self.try_guard(at, format!("{{\n{replies}}}")) {
                Ok(branch) => return Some(branch),
                Err(_) if replies.is_empty() => at.empty,
                Err(error) => Cells::NONE.with(self.uncovered(&error)?),
            };
            let cell = self.pick(wanted);
            let other_threats = without(threats, cell);
            replies += &if !other_threats.is_empty() && self.rng.bool() {
                self.threat(at, other_threats)
            } else {
                self.exchange(at, cell, depth)?
            };
        }
        None
    }

    /// An `else`, with extra cells that are mostly enough.
    fn threat(&mut self, at: &Position, threats: Cells) -> String {
        let cell = self.pick(if threats.is_empty() { at.empty } else { threats });
        let mut extra = Cells::NONE;
        for line in self.open_lines(at) {
            if (line & extra.with(cell)).len() < 2 {
                extra |= self.two_of(line & at.empty).into_iter().collect();
            }
        }
        format!("else {} {}\n", self.name(cell), self.names(extra))
    }

    fn exchange(&mut self, at: &Position, cell: usize, depth: usize) -> Option<String> {
        let empty = without(at.empty, cell);
        let is_forcing = |&cell: &usize| !self.threats(at.prover.with(cell), empty).is_empty();
        let forcing = empty.members().filter(is_forcing).collect();
        let near = empty & self.board.cells_on(at.open & self.board.through[cell]);
        [forcing, near, near, empty].into_iter().find_map(|likely| {
            let answer = self.pick(likely);
            let next = Position {
                prover: at.prover.with(answer),
                empty: without(empty, answer),
                open: at.open - self.board.through[answer],
            };
            let guard = self.guard(&next, depth)?;
            Some(format!("{} {} {guard}\n", self.name(cell), self.name(answer)))
        })
    }

    /// Stones that are often symmetric, or would be if their colours were.
    fn guarded_stones(&mut self) -> Stones {
        let stones = self.position(9);
        if self.rng.bool() {
            return stones;
        }
        let [prover, opponent] = self.image(stones);
        let empty = self.truth.empty(stones) & self.truth.empty([prover, opponent]);
        let prover = if self.one_in(4) { prover } else { prover & stones[0] };
        [prover, self.truth.all_cells - prover - empty]
    }

    /// Pairs may have closed any of the lines.
    fn with_some_lines_closed(&mut self, stones: Stones) -> Position {
        let at = self.maker_breaker(stones);
        let share = if self.rng.bool() { 1 } else { self.rng.usize(2..=4) };
        Position { open: at.open.members().filter(|_| self.one_in(share)).collect(), ..at }
    }
}

#[test]
fn guards_and_their_zones_are_true() {
    let games = "3,3,3 4,3,3 4,4,3 9,1,3 6,2,3 4,4,4 5,3,4 5,3,3,exact 7,2,3,exact";
    let accepted = Trial::repeat(2500, games, |trial, accepted| {
        let stones = trial.guarded_stones();
        let there = trial.with_some_lines_closed(stones);
        accepted.extend(trial.guard(&there, 0));
        let Some(branch) = trial.guard_branch(&there, 2) else { return };
        for _ in 0..4 {
            let stones = trial.neighbour(stones);
            let at = trial.with_some_lines_closed(stones);
            accepted.extend(trial.try_see(&there, &branch, &at));
        }
        accepted.push(branch);
    });
    assert_often_used(&accepted, &["pairs", "then", "potential", "else", "see", " {"]);
}

/// It takes two forks and two threats to show this, which is too much to draw at random.
#[test]
fn a_cell_that_a_threat_uses_is_not_dominated() {
    let trial = Trial::new("22,1,3");
    let at = trial.maker_breaker(stones("..o..x..o..xoxx.ox..x."));
    let threat = "else p1 a1 b1 d1 e1 g1 h1 j1 k1";
    let proof = format!("{{\n{threat}\nv1 s1 {{\n{threat}\nelse t1\n}}\n}}");
    let error = trial.try_guard(&at, proof).unwrap_err();
    assert_eq!(error.to_string(), "p1 is not covered by the branch of line 1");
}
