//! Moves that need only one explanation between them.

use forcewin::internal::Symmetry;
use forcewin::{Cell, Position};

/// Moves that meet the same answer, and their mirror images.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// The moves. Each has been solved, but the tree goes on only from the first.
    pub moves: Vec<Cell>,
    /// The answer to each of them.
    pub answer: Cell,
    /// Each image of one of the moves, with the same image of the answer.
    pub mirrored: Vec<[Cell; 2]>,
}

impl Group {
    pub(super) fn new(first: Cell, answer: Cell) -> Self {
        Self { moves: vec![first], answer, mirrored: Vec::new() }
    }

    /// Every move of the group, with its answer.
    pub fn exchanges(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.moves.iter().map(|&cell| [cell, self.answer]).chain(self.mirrored.iter().copied())
    }

    /// The position after the first move and its answer.
    #[doc(hidden)]
    pub fn played_on(&self, position: &Position) -> Position {
        position
            .after(&[self.moves[0], self.answer])
            .expect("the move and its answer have been tried")
    }
}

/// The symmetries that leave a position as it is.
pub(super) struct Mirrors<'a> {
    position: &'a Position,
    symmetries: Vec<Symmetry>,
}

impl<'a> Mirrors<'a> {
    pub fn of(position: &'a Position) -> Self {
        let game = position.game();
        let keeps = |symmetry: &Symmetry| {
            game.cells().all(|at| position.stone(symmetry.cell(game, at)) == position.stone(at))
        };
        Self { position, symmetries: Symmetry::all(game).filter(keeps).collect() }
    }

    /// The legal moves that are not the image of an earlier one.
    pub fn distinct_moves(&self) -> impl Iterator<Item = Cell> {
        let game = self.position.game();
        let is_first = move |&at: &Cell| self.symmetries.iter().all(|s| s.cell(game, at) >= at);
        self.position.legal_moves().filter(is_first)
    }

    /// Adds the images of a group's moves. One that can keep the answer joins those moves.
    pub fn complete(&self, group: &mut Group) {
        let game = self.position.game();
        let mut images: Vec<[Cell; 2]> = (group.exchanges())
            .flat_map(|exchange| {
                self.symmetries.iter().map(move |s| exchange.map(|cell| s.cell(game, cell)))
            })
            .filter(|[cell, _]| !group.moves.contains(cell))
            .collect();
        images.sort_by_key(|&[cell, answer]| (cell, answer != group.answer));
        images.dedup_by_key(|[cell, _]| *cell);
        let same = images.extract_if(.., |[_, answer]| *answer == group.answer);
        group.moves.extend(same.map(|[cell, _]| cell));
        group.mirrored = images;
    }
}
