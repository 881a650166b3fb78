//! Why a side cannot win.

use forcewin::{Cell, Outcome, Player, Position, Question, Reason};

use super::group::{Group, Mirrors};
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
    /// Without a shield, every move of the attacker; or none, if they were too dear to answer.
    pub tries: Vec<Try>,
}

pub struct Try {
    pub group: Group,
    /// A reason that holds after the first move of the group and its answer.
    pub shield: Option<Shield>,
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

    /// Answers each move of the attacker, unless a shield speaks for them all.
    pub fn find_tries(&mut self, oracle: &mut Oracle) -> Result<(), Reason> {
        if self.shield.is_some() {
            return Ok(());
        }
        let mirrors = Mirrors::of(&self.position);
        let has_room = mirrors.distinct_moves().count() <= MOST_BOARDS;
        let mut tries: Vec<Try> = Vec::new();
        for cell in mirrors.distinct_moves() {
            let after = self.position.play(cell).expect("the move is legal");
            if let Some((answer, shield)) =
                has_room.then(|| Shield::find_with_move(&after)).flatten()
            {
                let group = Group::new(cell, answer);
                tries.push(Try { group, shield: Some(shield), backfires: false });
                continue;
            }
            let best = oracle.ask(&after, Question::new())?;
            // The last empty cell of a drawn game is on no live line, and that is a shield.
            let answer = best.best_move.expect("the game goes on");
            let backfires = best.outcome == Outcome::Win;
            let is_alike = |other: &&mut Try| {
                other.shield.is_none()
                    && (other.group.answer, other.backfires) == (answer, backfires)
            };
            match tries.iter_mut().find(is_alike) {
                Some(alike) => alike.group.moves.push(cell),
                None => {
                    tries.push(Try { group: Group::new(cell, answer), shield: None, backfires })
                }
            }
        }
        tries.iter_mut().for_each(|attempt| mirrors.complete(&mut attempt.group));
        self.tries = tries;
        Ok(())
    }
}
