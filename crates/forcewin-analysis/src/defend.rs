//! What the opponent threatens, and which moves stop it.
//!
//! ```
//! use forcewin::{Game, Question, Solver, notation};
//! use forcewin_analysis::defend::{Defence, defend};
//!
//! let position = notation::parse("g8a1h8a3i8", Some(Game::GOMOKU), None)?;
//! let found = defend(&mut Solver::new(), &position, &Question::new())?;
//! assert_eq!(found.moves_that(Defence::Stops).count(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::HashMap;

use forcewin::internal::{Facts, doubling};
use forcewin::{Answer, Move, MoveError, Outcome, Position, Question, Reason, Solver, Threats};

use crate::lines::{passed, wins_at_once};
use crate::metered::Metered;

/// The nodes that each move gets at first. They grow in rounds, so that a hard move holds up no other.
const FIRST_NODES: u64 = 1 << 14;

/// What it may cost to look for a defence that starts with a four, where no other move stops the threat.
const RESCUE_NODES: u64 = 1 << 20;

/// What a move does about the opponent's win by threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Defence {
    /// After it the opponent has such a win.
    Fails,
    /// It is a four that the opponent must block, but after the forced moves his threat still stands.
    Delays,
    /// After it the opponent has no such win. If no move achieves that, a four counts too when a
    /// defence is left after its block. The game may still be lost in another way.
    Stops,
    /// A limit was reached.
    Unknown,
}

/// The threat in a position, and what each move does about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Defences {
    /// The position, with the defender to move.
    pub position: Position,
    /// The kind of win that counts as a threat.
    pub threats: Threats,
    /// The solver's answer, with its line, for the same board with the opponent to move.
    pub threat: Answer,
    /// Every legal move, in board order.
    pub moves: Vec<(Move, Defence)>,
    /// Against a threat, a move with which the defender wins by threats of his own, if a short
    /// search found one.
    pub counter: Option<Move>,
    /// Whether it is proved that no defence stops the threat, even after fours. The position is then lost.
    pub is_hopeless: bool,
    /// The limit that left something unknown, if one did.
    pub stopped: Option<Reason>,
}

/// Finds the threat, and tries each move against it.
///
/// Only the limits and the threats of the `question` are used. The limits are for the whole work,
/// and the threats are [threes](Threats::Threes) unless given.
///
/// # Errors
///
/// [`MoveError::GameOver`].
pub fn defend(
    solver: &mut Solver,
    position: &Position,
    question: &Question,
) -> Result<Defences, MoveError> {
    if position.is_over() {
        return Err(MoveError::GameOver);
    }
    let threats = question.threats.unwrap_or(Threats::Threes);
    let solver = &mut Metered::new(solver, question.time, question.nodes);
    let mut found = Defences::new(solver, position, threats, true);
    let rescue = |solver: &mut Metered| found.rescue(solver, &mut HashMap::new());
    let stopped = solver.try_within(RESCUE_NODES, rescue).err();
    found.stopped = found.stopped.or(stopped);
    Ok(found)
}

impl Defences {
    /// The threat, perhaps with its `line`, and what each move does about it by itself.
    fn new(solver: &mut Metered, position: &Position, threats: Threats, line: bool) -> Self {
        let threat = solver.answer(&passed(position), Question::new().threats(threats).line(line));
        let moves = position.legal_moves().map(|mv| (mv, Defence::Unknown)).collect();
        let (position, stopped) = (position.clone(), threat.stopped);
        let mut found =
            Self { position, threats, threat, moves, counter: None, is_hopeless: false, stopped };
        found.stopped = stopped.or_else(|| found.fill(solver).err());
        found
    }

    /// The moves that have this effect.
    pub fn moves_that(&self, defence: Defence) -> impl Iterator<Item = Move> {
        self.moves.iter().filter(move |(_, own)| *own == defence).map(|&(mv, _)| mv)
    }

    /// The position with the opponent to move, and the question that [`Self::threat`] answers.
    pub fn asked(&self) -> (Position, Question) {
        (passed(&self.position), self.question().line(true))
    }

    fn question(&self) -> Question {
        Question::new().threats(self.threats)
    }

    fn fill(&mut self, solver: &mut Metered) -> Result<(), Reason> {
        if self.threat.outcome == Outcome::Win {
            let own =
                solver.try_within(FIRST_NODES, |it| it.ask(&self.position, self.question()))?;
            self.counter = own.and_then(|answer| answer.best_move);
            // A stone outside the threat's zone leaves it just as it is.
            let critical = solver.critical_cells(&passed(&self.position), self.threats)?;
            let is_far = |mv: &Move| mv.cell().is_some_and(|cell| !critical.contains(&cell));
            self.moves.iter_mut().filter(|it| is_far(&it.0)).for_each(|it| it.1 = Defence::Fails);
        } else if Facts::of(self.position.game()).extra_stone_never_hurts {
            // No move gives the opponent such a win: he could imagine that stone and win without it.
            self.moves.iter_mut().for_each(|it| it.1 = Defence::Stops);
        }
        for nodes in doubling(FIRST_NODES).step_by(2) {
            if self.moves_that(Defence::Unknown).next().is_none() {
                break;
            }
            for index in 0..self.moves.len() {
                if let (mv, Defence::Unknown) = self.moves[index]
                    && let Some(found) = solver.try_within(nodes, |it| self.judge(it, mv))?
                {
                    self.moves[index].1 = found;
                }
            }
        }
        Ok(())
    }

    fn judge(&self, solver: &mut Metered, mv: Move) -> Result<Defence, Reason> {
        let mut wins = |at: &Position| solver.wins(at, self.question());
        let after = self.position.play(mv).expect("the move is legal");
        if wins(&after)? {
            return Ok(Defence::Fails);
        }
        if self.threat.outcome != Outcome::Win || only_block(&after).is_none() {
            return Ok(Defence::Stops);
        }
        let end = after_forced_moves(after);
        let stands = match end.turn() == self.position.turn() {
            _ if end.is_over() => end.winner() == Some(self.position.turn().opponent()),
            true => wins(&passed(&end))?,
            false => wins(&end)?,
        };
        Ok(if stands { Defence::Delays } else { Defence::Stops })
    }

    /// Where no move stops the threat by itself, finds the fours after whose block a defence is left.
    /// `seen` says for the positions after such blocks whether they are hopeless.
    fn rescue(
        &mut self,
        solver: &mut Metered,
        seen: &mut HashMap<Position, bool>,
    ) -> Result<(), Reason> {
        let has_defence =
            |it: &Self| it.counter.is_some() || it.moves_that(Defence::Stops).next().is_some();
        if self.threat.outcome != Outcome::Win || self.stopped.is_some() || has_defence(self) {
            return Ok(());
        }
        for (mv, defence) in self.moves.iter_mut().filter(|it| it.1 == Defence::Delays) {
            let after = self.position.play(*mv).expect("the move is legal");
            let blocked = after.after(only_block(&after).as_slice()).expect("the block is legal");
            if !seen.contains_key(&blocked) && !blocked.is_over() {
                let mut later = Self::new(solver, &blocked, self.threats, false);
                later.stopped.map_or(Ok(()), Err)?;
                later.rescue(solver, seen)?;
                seen.insert(blocked.clone(), later.is_hopeless);
            }
            if seen.get(&blocked) == Some(&false) {
                *defence = Defence::Stops;
            }
        }
        self.is_hopeless = !has_defence(self);
        Ok(())
    }
}

/// The one legal move that blocks a four against the side to move, if that side cannot win at once.
fn only_block(position: &Position) -> Option<Move> {
    let [block] = wins_at_once(position, position.turn().opponent())[..] else { return None };
    (wins_at_once(position, position.turn()).is_empty() && position.after(&[block]).is_ok())
        .then_some(block)
}

/// The position in which the side to move no longer has to block a four.
fn after_forced_moves(position: Position) -> Position {
    match only_block(&position) {
        Some(block) => after_forced_moves(position.play(block).expect("the block is legal")),
        None => position,
    }
}

#[cfg(test)]
mod tests {
    use forcewin::Game;

    use super::*;
    use crate::deal::{Dealer, Style};
    use crate::random::Random;

    #[test]
    fn every_move_agrees_with_a_search_of_its_own() {
        let (random, mut counts) = (&mut Random::new(1), [0; 3]);
        let games =
            ["6,6,4", "6,6,4,exact", "7,6,4,gravity", "9,9,5", "9,9,5,exact", "9,9,5,renju"];
        for (round, game) in games.repeat(24).into_iter().enumerate() {
            let game: Game = game.parse().unwrap();
            let style = Style { calm: random.one_in(2), clustered: true };
            let pairs = random.between(game.k() - 2, 2 * game.k());
            let dealt = Dealer::new(game).deal(pairs, style, random);
            let position = if random.one_in(2) { passed(&dealt) } else { dealt };
            let threats = [Threats::Fours, Threats::Threes, Threats::Fukumi][round / 6 % 3];
            let question = Question::new().threats(threats).nodes(100_000);
            let found = defend(&mut Solver::new(), &position, &question).unwrap();
            assert!(found.moves.iter().map(|it| it.0).eq(position.legal_moves()));
            let mut other = Solver::new();
            for &(mv, defence) in found.moves.iter().filter(|it| it.1 != Defence::Unknown) {
                let after = position.play(mv).unwrap();
                let answer = other.solve(&after, &question);
                let fails = answer.outcome == Outcome::Win;
                assert!(
                    answer.stopped.is_some() || fails == (defence == Defence::Fails),
                    "{after:?}"
                );
                counts[defence as usize] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 5), "{counts:?}");
    }

    #[test]
    fn a_four_that_changes_nothing_only_delays() {
        // x wins by the four on h8 and its three. o has a closed three in the corner.
        let moves = "e8d8f8a1g8a2h9a3h10";
        let position = forcewin::notation::parse(moves, Some(Game::GOMOKU), None).unwrap();
        let found = defend(&mut Solver::new(), &position, &Question::new().threats(Threats::Fours));
        let names = |defence| {
            Vec::from_iter(
                found.as_ref().unwrap().moves_that(defence).map(|it| Game::GOMOKU.move_name(it)),
            )
        };
        assert_eq!(names(Defence::Delays), ["a5", "a4"]);
        assert_eq!(names(Defence::Stops), ["h11", "h8", "i8", "h7"]);
    }
}
