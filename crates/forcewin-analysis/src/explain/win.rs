//! Why a side loses: the threat against it, each defence, and the answer to that.

use std::cmp::Reverse;

use forcewin::internal::Facts;
use forcewin::{Answer, Move, Outcome, Position, Question, Reason};

use super::group::{Group, Mirrors};
use super::growth::Tree;
use crate::lines;
use crate::metered::Metered;

/// The nodes for finding a threat, or for seeing whether a known answer fits another defence.
const QUICK_NODES: u64 = 5000;

/// The nodes for learning how quickly an answer wins, where finding the quickest costs too much.
const TIMING_NODES: u64 = 300;

/// With gravity a pass changes who gets which cell, so only a quick win counts as a threat.
const GRAVITY_THREAT_PLIES: usize = 5;

/// A position that the side to move has lost, or will lose.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WinTree {
    /// The position, with the loser to move.
    pub position: Position,
    /// The number of both sides' moves up to the winning stone, if it is known exactly.
    pub plies: Option<usize>,
    /// What the winner threatens.
    pub threat: Threat,
    /// Every legal move, in groups. It is empty if the game is over, or the tree is cut here.
    pub defences: Vec<Defence>,
    /// Where the tree is cut, one way to the winning stone, unless it took too long to find.
    pub line: Vec<Move>,
}

/// What the winner would do if the defender could pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Threat {
    /// Win at once, on any of these cells.
    AtOnce(Vec<Move>),
    /// Play this move, which wins in so many plies if that is known.
    Later(Move, Option<usize>),
    /// Nothing that was found.
    Unseen,
}

/// Some moves of the loser, and what beats them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Defence {
    /// The moves and their answer.
    pub group: Group,
    /// The plies from the answer to the winning stone, if they are known for every move of the group.
    pub plies: Option<usize>,
    /// What follows the group's first move and its answer.
    pub next: WinTree,
}

impl WinTree {
    /// The tree of a lost position, before any search.
    pub(super) fn bare(position: Position) -> Self {
        let plies = position.is_over().then_some(0);
        Self { position, plies, threat: Threat::Unseen, defences: Vec::new(), line: Vec::new() }
    }

    /// Finds the distance and the threat.
    pub(super) fn survey(&mut self, solver: &mut Metered) -> Result<(), Reason> {
        if !self.position.is_over() {
            self.plies = solver.exact(&self.position)?.and_then(|answer| answer.plies);
            self.threat = Threat::find(solver, &self.position)?;
        }
        Ok(())
    }

    /// Whether the game goes on, but the tree does not.
    pub fn is_cut(&self) -> bool {
        self.defences.is_empty() && !self.position.is_over()
    }

    /// A move that wins `after` a defence, and its plies if they are known. It is one of the
    /// `known` answers if one will do, so that defences fall into few groups.
    fn answer(
        &self,
        solver: &mut Metered,
        after: &Position,
        known: Vec<Move>,
    ) -> Result<(Move, Option<usize>), Reason> {
        let wins_at_once = |&mv: &Move| after.after(&[mv]).is_ok_and(|end| end.winner().is_some());
        if let Some(mv) = known.iter().copied().chain(after.legal_moves()).find(wins_at_once) {
            return Ok((mv, Some(1)));
        }
        let quickest = if self.plies.is_some() { solver.exact(after)? } else { None };
        let plies = quickest.as_ref().and_then(|answer| answer.plies);
        for mv in known {
            let Ok(next) = after.after(&[mv]) else { continue };
            let mut lost = |nodes, question| -> Result<Option<Answer>, Reason> {
                let answer = solver.try_within(nodes, |solver| solver.ask(&next, question))?;
                Ok(answer.filter(|answer| answer.outcome == Outcome::Loss))
            };
            if let Some(plies) = plies {
                let check = solver.exact(&next)?.filter(|check| check.outcome == Outcome::Loss);
                if check.is_some_and(|check| check.plies == Some(plies - 1)) {
                    return Ok((mv, Some(plies)));
                }
            } else if lost(QUICK_NODES, Question::new())?.is_some() {
                let timed = lost(TIMING_NODES, Question::new().shortest(true))?;
                return Ok((mv, timed.and_then(|timed| Some(timed.plies? + 1))));
            }
        }
        let answer = quickest.map_or_else(|| solver.ask(after, Question::new()), Ok)?;
        assert_eq!(answer.outcome, Outcome::Win, "every move loses in {:?}", self.position);
        Ok((answer.best_move.expect("a win has a move"), plies))
    }

    /// Finds one line to the end of the game, to show in place of the defences.
    pub(super) fn find_line(&mut self, solver: &mut Metered) -> Result<(), Reason> {
        let question = Question::new().shortest(self.plies.is_some()).line(true);
        self.line = solver.ask(&self.position, question)?.line;
        Ok(())
    }
}

impl Tree for WinTree {
    type Branch = Defence;

    const IS_OPTIONAL: bool = false;

    fn cuts(&mut self) -> Vec<&mut Self> {
        if self.is_cut() {
            return vec![self];
        }
        self.defences.iter_mut().flat_map(|defence| defence.next.cuts()).collect()
    }

    /// The defence that holds out longest comes first.
    fn find_branches(&self, solver: &mut Metered) -> Result<Vec<Defence>, Reason> {
        let mirrors = Mirrors::of(&self.position);
        let mut defences: Vec<Defence> = Vec::new();
        for mv in mirrors.distinct_moves() {
            let after = self.position.play(mv).expect("the move is legal");
            let mut known = self.threat.cells().to_vec();
            for Defence { group, .. } in &defences {
                if !known.contains(&group.answer) {
                    known.push(group.answer);
                }
            }
            let (answer, plies) = self.answer(solver, &after, known)?;
            match defences.iter_mut().find(|d| (d.group.answer, d.plies) == (answer, plies)) {
                Some(alike) => alike.group.moves.push(mv),
                None => {
                    let group = Group::new(mv, answer);
                    let next = Self::bare(group.played_on(&self.position));
                    defences.push(Defence { group, plies, next });
                }
            }
        }
        for Defence { group, plies, next } in &mut defences {
            next.survey(solver)?;
            if let ([_], Some(after_answer)) = (&group.moves[..], next.plies) {
                *plies = Some(after_answer + 1);
            }
            mirrors.complete(group);
        }
        defences.sort_by_key(|d| (Reverse(d.plies.unwrap_or(usize::MAX)), d.group.moves.len()));
        Ok(defences)
    }

    fn attach(&mut self, defences: Vec<Defence>) {
        self.defences = defences;
    }

    fn needs_board(defence: &Defence) -> bool {
        defence.next.is_cut()
    }
}

impl Threat {
    fn find(solver: &mut Metered, position: &Position) -> Result<Self, Reason> {
        let (game, winner) = (position.game(), position.turn().opponent());
        let at_once = lines::wins_at_once(position, winner);
        if !at_once.is_empty() {
            return Ok(Self::AtOnce(at_once));
        }
        let passed = lines::passed(position);
        let goal = Question::new()
            .within((!Facts::of(game).opens_no_cell).then_some(GRAVITY_THREAT_PLIES));
        for question in [goal.clone().shortest(true), goal] {
            if let Some(answer) = solver.try_within(QUICK_NODES, |o| o.ask(&passed, question))? {
                return Ok(match (answer.outcome, answer.best_move) {
                    (Outcome::Win, Some(mv)) => Self::Later(mv, answer.plies),
                    _ => Self::Unseen,
                });
            }
        }
        Ok(Self::Unseen)
    }

    /// The moves that are threatened.
    pub fn cells(&self) -> &[Move] {
        match self {
            Self::AtOnce(cells) => cells,
            Self::Later(mv, _) => std::slice::from_ref(mv),
            Self::Unseen => &[],
        }
    }
}
