//! Growing a tree level by level, for as long as it stays short.

use forcewin::{Game, Reason};

use crate::metered::{EXTRA_NODES, Metered};

/// Unless a depth is asked for, a tree grows while it has at most this many boards.
const MOST_BOARDS: usize = 12;

pub(super) trait Tree: Sized {
    /// A group of moves, their answer, and the tree after that.
    type Branch;

    /// Whether even the first level is left out if it costs much.
    const IS_OPTIONAL: bool;

    /// The places at which the game goes on, but the tree does not.
    fn cuts(&mut self) -> Vec<&mut Self>;

    /// Branches that between them hold every legal move.
    fn find_branches(&self, solver: &mut Metered) -> Result<Vec<Self::Branch>, Reason>;

    fn attach(&mut self, branches: Vec<Self::Branch>);

    fn needs_board(branch: &Self::Branch) -> bool;

    /// Adds `depth` whole levels, or without a depth as many as are cheap and keep the tree short.
    /// Returns whether it stopped because a level would make more than `most` branches in all.
    fn grow(
        &mut self,
        solver: &mut Metered,
        game: Game,
        depth: Option<usize>,
        most: usize,
    ) -> Result<bool, Reason> {
        let (mut boards, mut branches) = (1, 0);
        for levels in 0..depth.unwrap_or(usize::MAX) {
            let cuts = self.cuts();
            let is_extra = depth.is_none() && levels > 0;
            let mut next_level = |solver: &mut Metered| -> Result<Vec<_>, Reason> {
                let mut level = Vec::new();
                for cut in &cuts {
                    let found = cut.find_branches(solver)?;
                    branches += found.len();
                    boards += found.iter().filter(|branch| Self::needs_board(branch)).count();
                    if (levels > 0 && branches > most) || (is_extra && boards > MOST_BOARDS) {
                        return Ok(Vec::new());
                    }
                    level.push(found);
                }
                Ok(level)
            };
            let level = match is_extra || (depth.is_none() && Self::IS_OPTIONAL) {
                true => solver.if_cheap(game, EXTRA_NODES, next_level)?.unwrap_or_default(),
                false => next_level(solver)?,
            };
            if level.is_empty() {
                break;
            }
            cuts.into_iter().zip(level).for_each(|(cut, branches)| cut.attach(branches));
        }
        Ok(branches > most)
    }
}
