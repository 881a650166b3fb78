//! The attacker's moves at one node, all of which need an answer.

use super::State;
use super::heuristics::{Heuristics, off_centre};
use crate::bits::BitSet;
use crate::board::{Geometry, MakerBreaker, Permutation, Shape};
use crate::search::cost::UNLIMITED;
use crate::system::Cpu;

/// With more stones than this, a position is hardly ever its own mirror image, and its lines alone
/// tell the moves apart.
const EARLY: u32 = 8;

pub(super) struct Challenges<'a> {
    /// Each move, the strongest first, with a guess at the cost of answering it, as a fraction of
    /// the cost for the strongest.
    ranked: Vec<(usize, f32)>,
    symmetries: Vec<&'a Permutation>,
    discount: f32,
}

impl<'a> Challenges<'a> {
    #[inline(always)]
    pub fn new<S: Shape>(
        geometry: &'a Geometry<S>,
        position: &MakerBreaker<S>,
        cells: S::Cells,
    ) -> Self {
        geometry.cpu.run(
            #[inline(always)]
            || Self::rank(geometry, position, cells),
        )
    }

    #[inline(always)]
    fn rank<S: Shape>(
        geometry: &'a Geometry<S>,
        position: &MakerBreaker<S>,
        cells: S::Cells,
    ) -> Self {
        let heuristics = Heuristics::of(position);
        let strength = heuristics.challenge.weigher(geometry, position);
        let mut ranked = Vec::with_capacity(cells.len() as usize);
        let is_early = (position.stones[0] | position.stones[1]).len() <= EARLY;
        for cell in cells.iter() {
            let loss = if is_early { off_centre(geometry.game, cell) } else { 0.0 };
            ranked.push((cell, strength(cell) as f32 - loss));
        }
        sort_strongest_first(&mut ranked);
        let strongest = ranked.first().map_or(0.0, |&(_, strength)| strength);
        for (_, strength) in &mut ranked {
            *strength = heuristics.relative_cost(strongest - *strength);
        }

        let mut symmetries = Vec::new();
        if position.is_regular && is_early {
            let keeps = |symmetry: &&Permutation| {
                position.stones.map(|side| symmetry.apply(side)) == position.stones
            };
            symmetries.extend(geometry.symmetries.iter().filter(keeps));
        }
        Self { ranked, symmetries, discount: heuristics.discount }
    }

    #[inline(always)]
    pub fn strongest(&self, among: impl BitSet) -> Option<usize> {
        self.ranked.iter().map(|&(cell, _)| cell).find(|&cell| among.contains(cell))
    }

    /// The move, and those that are the same by a symmetry of the position.
    pub fn images<Cells: BitSet>(&self, cell: usize) -> Cells {
        let cell = Cells::single(cell);
        self.symmetries.iter().fold(cell, |images, symmetry| images | symmetry.apply(cell))
    }

    /// The cost of answering all the moves in `among`, as a multiple of the cost of answering `cell`.
    #[inline(always)]
    pub fn multiple(&self, cell: usize, among: impl BitSet, has_answers: bool) -> f32 {
        let (mut own, mut total) = (1.0, 0.0);
        for &(other, cost) in &self.ranked {
            total += if among.contains(other) { cost } else { 0.0 };
            own = if other == cell { cost } else { own };
        }
        total / own * if has_answers { self.discount } else { 1.0 }
    }

    /// Calls `answer` for the attacker's moves, the strongest first, until all moves on the `empty`
    /// cells are refuted. `answer` gives the zone of one answer, and this gives the zone of all
    /// together.
    pub fn answer_each<S: Shape, E>(
        geometry: &'a Geometry<S>,
        position: &MakerBreaker<S>,
        empty: S::Cells,
        mut answer: impl FnMut(usize) -> Result<S::Cells, E>,
    ) -> Result<S::Cells, E> {
        let challenges = Self::new(geometry, position, position.empty);
        let mut state = State::at_cost(UNLIMITED, empty);
        while let Some(cell) = challenges.strongest(state.unanswered) {
            challenges.refute(geometry, position, &mut state, cell, answer(cell)?);
        }
        Ok(state.zone)
    }

    /// Takes note of an answer to `cell` that needs `zone`, and of every move that it refutes.
    #[inline(always)]
    pub fn refute<S: Shape>(
        &self,
        geometry: &Geometry<S>,
        position: &MakerBreaker<S>,
        state: &mut State<S>,
        cell: usize,
        zone: S::Cells,
    ) {
        state.zone |= zone | S::Cells::single(cell);
        state.unanswered &= zone;
        state.unanswered.remove(cell);
        // A move is dominated if it lies on no line that misses `cell`.
        let [rows, columns, falling, rising] =
            geometry.cells_by_direction((position.open | position.own) - geometry.through(cell));
        state.unanswered &= rows | columns | falling | rising;
        for symmetry in &self.symmetries {
            state.unanswered &= symmetry.apply(state.unanswered);
            state.zone |= symmetry.apply(state.zone);
        }
    }
}

fn sort_strongest_first(moves: &mut [(usize, f32)]) {
    moves.sort_by(|one, other| other.1.total_cmp(&one.1));
}
