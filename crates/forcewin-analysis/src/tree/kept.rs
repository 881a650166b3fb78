//! A tree that lasts from position to position, for as long as the game stays the same.

use forcewin::internal::{Model, job};
use forcewin::{Game, Player, Position, Solver};

use super::{NODES_PER_PLAYOUT, Opinion, Tree};

/// By default it takes a quarter of its solver's memory, once a game needs it.
#[derive(Default)]
pub struct KeptTree {
    bytes: Option<usize>,
    tree: Option<Tree<'static>>,
}

impl KeptTree {
    /// One of so many bytes, beside its solver's memory.
    pub fn of_size(bytes: usize) -> Self {
        Self { bytes: Some(bytes), tree: None }
    }

    /// The tree for a game, if the model knows that.
    pub(crate) fn get(&mut self, solver: &mut Solver, game: Game) -> Option<&mut Tree<'static>> {
        self.tree.take_if(|tree| tree.game() != game);
        if self.tree.is_none() && Model::number(game, Player::X).is_some() {
            self.tree = Tree::new(game, self.bytes.unwrap_or_else(|| job::make_room(solver, game)));
        }
        self.tree.as_mut()
    }

    /// What the tree thinks of a position that is not over, after about so many `playouts` on one
    /// thread. Those from earlier positions count. Gives the nodes that the new ones are worth too.
    pub fn opinion(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        playouts: u64,
    ) -> Option<(Opinion, u64)> {
        let tree = self.get(solver, position.game())?;
        tree.turn_to(position);
        // Half of the playouts go into searches for wins, and are no visits.
        let had = 2 * tree.opinion_of(position).map_or(0, |it| u64::from(it.visits));
        let made = tree.grow(1, |made| had + made < playouts);
        Some((tree.opinion(), made * NODES_PER_PLAYOUT))
    }

    pub fn forget(&mut self) {
        self.tree = None;
    }
}
