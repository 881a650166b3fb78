//! Why a side cannot win.

use forcewin::{Move, Outcome, Player, Position, Question, Reason};

use super::group::{Group, Mirrors};
use super::growth::Tree;
use super::reason::DrawReason;
use crate::metered::Metered;

/// With more different tries than this, none gets a board of its own.
const MOST_BOARDS: usize = 10;

/// How the defender holds a drawn position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DrawTree {
    /// The side that cannot win.
    pub attacker: Player,
    /// The defender's move, if he is to move and needs one.
    pub first: Option<Move>,
    /// The position after that.
    pub position: Position,
    /// A short reason, if one was found.
    pub reason: Option<DrawReason>,
    /// Every move of the attacker. It is empty if there is a reason, or the tree is cut here.
    pub tries: Vec<Try>,
}

/// Some moves of the attacker, and what meets them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Try {
    /// The moves and their answer.
    pub group: Group,
    /// What follows the first move of the group and its answer.
    pub next: DrawTree,
    /// Whether the moves lose, in which case the answer wins. Otherwise it keeps the draw.
    pub backfires: bool,
}

impl DrawTree {
    /// The tree of a drawn position, in which `draws` is a move that keeps the draw.
    pub(super) fn new(position: &Position, draws: Move, attacker: Player) -> Self {
        let (first, reason) = match DrawReason::find(position, attacker) {
            None if position.turn() != attacker => match DrawReason::find_with_move(position) {
                Some((mv, reason)) => (Some(mv), Some(reason)),
                None => (Some(draws), None),
            },
            reason => (None, reason),
        };
        let after = first.map(|mv| position.play(mv).expect("the move is legal"));
        let position = after.unwrap_or_else(|| position.clone());
        Self { attacker, first, position, reason, tries: Vec::new() }
    }

    /// Whether only the search has shown it, and neither a reason nor the tries are given.
    pub fn is_cut(&self) -> bool {
        self.reason.is_none() && self.tries.is_empty()
    }

    /// The subtrees of the tries that do not backfire.
    pub fn sequels(&self) -> impl Iterator<Item = &Self> {
        self.tries.iter().filter(|attempt| !attempt.backfires).map(|attempt| &attempt.next)
    }

    fn attempt(&self, [mv, answer]: [Move; 2], reason: Option<DrawReason>, backfires: bool) -> Try {
        let group = Group::new(mv, answer);
        let (attacker, position) = (self.attacker, group.played_on(&self.position));
        let next = Self { attacker, first: None, position, reason, tries: Vec::new() };
        Try { group, next, backfires }
    }
}

impl Tree for DrawTree {
    type Branch = Try;

    const IS_OPTIONAL: bool = true;

    fn cuts(&mut self) -> Vec<&mut Self> {
        if self.is_cut() {
            return vec![self];
        }
        let drawn = self.tries.iter_mut().filter(|attempt| !attempt.backfires);
        drawn.flat_map(|attempt| attempt.next.cuts()).collect()
    }

    fn find_branches(&self, solver: &mut Metered) -> Result<Vec<Try>, Reason> {
        let mirrors = Mirrors::of(&self.position);
        let has_room = mirrors.distinct_moves().count() <= MOST_BOARDS;
        let mut tries: Vec<Try> = Vec::new();
        for mv in mirrors.distinct_moves() {
            let after = self.position.play(mv).expect("the move is legal");
            if after.is_over() {
                // A second pass, which is no try for a win.
                continue;
            }
            let best = solver.ask(&after, Question::new())?;
            // An answer with a short reason only keeps the draw. If the try loses, a win is better.
            if has_room
                && best.outcome == Outcome::Draw
                && let Some((answer, reason)) = DrawReason::find_with_move(&after)
            {
                tries.push(self.attempt([mv, answer], Some(reason), false));
                continue;
            }
            // The last empty cell of a drawn game is on no live line, and that is a reason.
            let answer = best.best_move.expect("the game goes on");
            let next = after.play(answer).expect("the move is legal");
            if next.is_over() && next.winner().is_none() {
                let reason = DrawReason::find(&next, self.attacker);
                tries.push(self.attempt([mv, answer], reason, false));
                continue;
            }
            let backfires = best.outcome == Outcome::Win;
            let is_alike = |other: &&mut Try| {
                other.next.reason.is_none()
                    && (other.group.answer, other.backfires) == (answer, backfires)
            };
            match tries.iter_mut().find(is_alike) {
                Some(alike) => alike.group.moves.push(mv),
                None => tries.push(self.attempt([mv, answer], None, backfires)),
            }
        }
        tries.iter_mut().for_each(|attempt| mirrors.complete(&mut attempt.group));
        Ok(tries)
    }

    fn attach(&mut self, tries: Vec<Try>) {
        self.tries = tries;
    }

    fn needs_board(attempt: &Try) -> bool {
        !attempt.backfires
    }
}
