//! Random positions, with few empty cells and many lines that are nearly full.

use super::trial::Trial;
use super::{Cells, Stones, without};

impl Trial {
    /// A position that is seldom over.
    pub fn position(&mut self, most_empty: usize) -> Stones {
        loop {
            let (mut stones, gaps) = if self.truth.renju.is_some() {
                self.crossing_lines()
            } else {
                self.started_lines()
            };
            let rest = self.shuffled(self.truth.empty(stones) - gaps);
            let spare = self.rng.usize(..=most_empty.saturating_sub(gaps.len()));
            for cell in rest.into_iter().skip(spare) {
                let first = self.rng.usize(..2);
                let is_quiet = |&side: &usize| !self.truth.has_won(side, stones[side].with(cell));
                if let Some(side) = [first, 1 - first].into_iter().find(is_quiet) {
                    stones[side].insert(cell);
                }
            }
            let stones = self.settled(stones);
            let is_won = (0..2).any(|side| self.truth.has_won(side, stones[side]));
            if self.truth.empty(stones).len() <= most_empty && (!is_won || self.one_in(50)) {
                return stones;
            }
        }
    }

    /// The stones on a few lines, and the gaps of those lines. The prover's are nearer to full.
    fn started_lines(&mut self) -> (Stones, Cells) {
        let (mut stones, mut gaps) = ([Cells::NONE; 2], Cells::NONE);
        for side in [1, 0, 0, 1, 0].into_iter().take(self.rng.usize(..=5)) {
            let line = self.rng.choice(&self.truth.lines).unwrap().cells;
            if (line & stones[1 - side]).is_empty() {
                let count = self.rng.usize(1..=if side == 0 { 2 } else { line.len() });
                gaps |= self.shuffled(line - stones[side]).into_iter().take(count).collect();
                stones[side] |= line - gaps;
            }
        }
        (stones, gaps)
    }

    /// Like [`Self::started_lines`], but around a cell that is a foul or nearly one: two lines of
    /// Black pass through it, and most often one of the prover.
    fn crossing_lines(&mut self) -> (Stones, Cells) {
        let (black, point) = (self.truth.black(), self.pick(Cells::NONE));
        let (mut stones, mut gaps) = ([Cells::NONE; 2], Cells::NONE.with(point));
        for (index, side) in [black, black, 0, 0].into_iter().enumerate() {
            let crosses = index < 2 || self.rng.bool();
            let lines = self.truth.lines.iter().filter(|line| {
                (line.cells & stones[1 - side]).is_empty() && (!crosses || line.cells.has(point))
            });
            let Some(line) = self.rng.choice(lines.collect::<Vec<_>>()) else { continue };
            let (cells, flanks) = (line.cells, line.flanks);
            let count = self.rng.usize(1..=2) - usize::from(side != black);
            gaps |= self.shuffled(cells - stones[side] - gaps).into_iter().take(count).collect();
            stones[side] |= cells - gaps;
            if side == black {
                let free = flanks - stones[0] - stones[1] - gaps;
                for flank in free.members() {
                    if self.one_in(3) {
                        gaps.insert(flank)
                    } else {
                        stones[1 - black].insert(flank)
                    }
                }
            }
        }
        (stones, gaps)
    }

    /// The position with up to three cells changed. Most often the opponent gains stones.
    pub fn neighbour(&mut self, mut stones: Stones) -> Stones {
        for _ in 0..self.rng.usize(1..=3) {
            let is_gain = self.rng.bool();
            let cell = self.pick(if is_gain { self.truth.empty(stones) } else { Cells::NONE });
            stones.iter_mut().for_each(|side| side.remove(cell));
            let owner = if is_gain { 1 } else { self.rng.usize(..3) };
            if let Some(side) = stones.get_mut(owner) {
                side.insert(cell);
            }
        }
        self.settled(stones)
    }

    /// Each position in which one stone has changed sides, come or gone.
    pub fn nearest(&self, [prover, opponent]: Stones) -> Vec<Stones> {
        let changes = self.truth.all_cells.members().flat_map(|cell| {
            let [x, o] = [without(prover, cell), without(opponent, cell)];
            [[x, o], [x.with(cell), o], [x, o.with(cell)]]
        });
        changes.filter(|&next| next != [prover, opponent] && self.truth.all_rest(next)).collect()
    }

    /// The position in which the opponent has gained some cells of one of his live lines.
    pub fn crowded(&mut self, [prover, opponent]: Stones) -> Stones {
        let lines = self.truth.lines.iter().map(|line| line.cells);
        let live: Vec<_> = lines.filter(|&line| (line & prover).is_empty()).collect();
        let line = self.rng.choice(live).unwrap_or(Cells::NONE);
        let gained = self.shuffled(line - opponent).into_iter().skip(self.rng.usize(..4));
        self.settled([prover, opponent | gained.collect()])
    }

    /// The position with only its full columns, which rest even upside down.
    pub fn full_columns(&self, stones: Stones) -> Stones {
        let (columns, empty) = (self.truth.columns, self.truth.empty(stones));
        let is_in_full = |cell: &usize| empty.members().all(|gap| gap % columns != cell % columns);
        stones.map(|side| side.members().filter(is_in_full).collect())
    }

    /// The image under one of the eight ways to turn or mirror a square, or of the four that any
    /// other board has. With gravity its stones may float.
    pub fn image(&mut self, stones: Stones) -> Stones {
        let (columns, rows) = (self.board.game.columns, self.board.game.rows);
        let [mirror, flip, transpose] = [(); 3].map(|()| self.rng.bool());
        let image = |cell: usize| {
            let x = if mirror { columns - 1 - cell % columns } else { cell % columns };
            let y = if flip { rows - 1 - cell / columns } else { cell / columns };
            if transpose && columns == rows { x * columns + y } else { y * columns + x }
        };
        stones.map(|side| side.members().map(image).collect())
    }

    /// With gravity, the position once every stone has fallen.
    fn settled(&self, stones: Stones) -> Stones {
        if !self.truth.has_gravity {
            return stones;
        }
        let mut settled = [Cells::NONE; 2];
        let mut next: Vec<_> = (0..self.truth.columns).collect();
        for cell in (stones[0] | stones[1]).members() {
            let lowest = &mut next[cell % self.truth.columns];
            settled[usize::from(stones[1].has(cell))].insert(*lowest);
            *lowest += self.truth.columns;
        }
        settled
    }
}
