//! A tree that lasts from position to position, for as long as the game stays the same.

use forcewin::internal::{Model, job};
use forcewin::{Game, Player, Solver};

use super::Tree;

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

    pub fn forget(&mut self) {
        self.tree = None;
    }
}
