//! Why a side cannot win.

use forcewin::{Cell, Outcome, Player, Position, Question, Reason};

use super::group::{Group, Mirrors};
use super::growth::Tree;
use super::oracle::Oracle;
use super::shield::Shield;

/// With more different tries than this, none gets a board of its own.
const MOST_BOARDS: usize = 10;

/// How the defender holds a drawn position.
pub struct Hold {
    pub attacker: Player,
    /// The defender's move, if he is to move and needs one.
    pub first: Option<Cell>,
    /// The position after that.
    pub position: Position,
    pub shield: Option<Shield>,
    /// Without a shield, every move of the attacker; or none, where the tree is cut.
    pub tries: Vec<Try>,
}

pub struct Try {
    pub group: Group,
    /// What follows the first move of the group and its answer.
    pub next: Hold,
    /// Whether the answer is known to win.
    pub backfires: bool,
}

impl Hold {
    /// The hold of a drawn position, in which `draws` is a move that keeps the draw.
    pub fn new(position: &Position, draws: Cell, attacker: Player) -> Self {
        let (first, shield) = match Shield::find(position, attacker) {
            None if position.turn() != attacker => match Shield::find_with_move(position) {
                Some((cell, shield)) => (Some(cell), Some(shield)),
                None => (Some(draws), None),
            },
            shield => (None, shield),
        };
        let after = first.map(|cell| position.play(cell).expect("the move is legal"));
        let position = after.unwrap_or_else(|| position.clone());
        Self { attacker, first, position, shield, tries: Vec::new() }
    }

    pub fn is_cut(&self) -> bool {
        self.shield.is_none() && self.tries.is_empty()
    }

    /// The parts of the tree that follow, but for those in which the attacker has lost.
    pub fn sequels(&self) -> impl Iterator<Item = &Self> {
        self.tries.iter().filter(|attempt| !attempt.backfires).map(|attempt| &attempt.next)
    }

    fn attempt(&self, [cell, answer]: [Cell; 2], shield: Option<Shield>, backfires: bool) -> Try {
        let group = Group::new(cell, answer);
        let (attacker, position) = (self.attacker, group.played_on(&self.position));
        Try {
            group,
            next: Self { attacker, first: None, position, shield, tries: Vec::new() },
            backfires,
        }
    }
}

impl Tree for Hold {
    type Branch = Try;

    const IS_OPTIONAL: bool = true;

    fn cuts(&mut self) -> Vec<&mut Self> {
        if self.is_cut() {
            return vec![self];
        }
        let drawn = self.tries.iter_mut().filter(|attempt| !attempt.backfires);
        drawn.flat_map(|attempt| attempt.next.cuts()).collect()
    }

    fn find_branches(&self, oracle: &mut Oracle) -> Result<Vec<Try>, Reason> {
        let mirrors = Mirrors::of(&self.position);
        let has_room = mirrors.distinct_moves().count() <= MOST_BOARDS;
        let mut tries: Vec<Try> = Vec::new();
        for cell in mirrors.distinct_moves() {
            let after = self.position.play(cell).expect("the move is legal");
            if has_room && let Some((answer, shield)) = Shield::find_with_move(&after) {
                tries.push(self.attempt([cell, answer], Some(shield), false));
                continue;
            }
            let best = oracle.ask(&after, Question::new())?;
            // The last empty cell of a drawn game is on no live line, and that is a shield.
            let answer = best.best_move.expect("the game goes on");
            let backfires = best.outcome == Outcome::Win;
            let is_alike = |other: &&mut Try| {
                other.next.shield.is_none()
                    && (other.group.answer, other.backfires) == (answer, backfires)
            };
            match tries.iter_mut().find(is_alike) {
                Some(alike) => alike.group.moves.push(cell),
                None => tries.push(self.attempt([cell, answer], None, backfires)),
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
