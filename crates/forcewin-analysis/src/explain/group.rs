//! Moves that need only one explanation between them.

use forcewin::internal::Symmetry;
use forcewin::{Move, Position};

/// Moves that meet the same answer, and their mirror images.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// The moves. Each has been solved, but the tree goes on only from the first.
    pub moves: Vec<Move>,
    /// The answer to each of them.
    pub answer: Move,
    /// Each image of one of the moves, with the same image of the answer.
    pub mirrored: Vec<[Move; 2]>,
}

impl Group {
    pub(super) fn new(first: Move, answer: Move) -> Self {
        Self { moves: vec![first], answer, mirrored: Vec::new() }
    }

    /// Every move of the group, with its answer.
    pub fn exchanges(&self) -> impl Iterator<Item = [Move; 2]> {
        self.moves.iter().map(|&mv| [mv, self.answer]).chain(self.mirrored.iter().copied())
    }

    /// The position after the first move and its answer.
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
    pub fn distinct_moves(&self) -> impl Iterator<Item = Move> {
        let game = self.position.game();
        let is_first = move |&at: &Move| self.symmetries.iter().all(|s| s.apply(game, at) >= at);
        self.position.legal_moves().filter(is_first)
    }

    /// Adds the mirror images of a group's moves. An image with the same answer joins the group's
    /// `moves`, and the others go to `mirrored`.
    pub fn complete(&self, group: &mut Group) {
        let game = self.position.game();
        let mut images: Vec<[Move; 2]> = (group.exchanges())
            .flat_map(|exchange| {
                self.symmetries.iter().map(move |s| exchange.map(|mv| s.apply(game, mv)))
            })
            .filter(|[mv, _]| !group.moves.contains(mv))
            .collect();
        images.sort_by_key(|&[mv, answer]| (mv, answer != group.answer));
        images.dedup_by_key(|[mv, _]| *mv);
        let same = images.extract_if(.., |[_, answer]| *answer == group.answer);
        group.moves.extend(same.map(|[mv, _]| mv));
        group.mirrored = images;
    }
}
