//! Plain game search, with lines and rules of its own.

use std::collections::HashMap;

use super::{Cells, Stones, without};

pub struct Line {
    pub cells: Cells,
    /// Where a stone of its own side spoils it.
    spoilers: Cells,
}

pub struct Truth {
    pub columns: usize,
    pub all_cells: Cells,
    pub has_gravity: bool,
    pub lines: Vec<Line>,
    known: HashMap<(Stones, bool, bool), bool>,
}

impl Truth {
    pub fn new(game: &str) -> Self {
        let number = |index| game.split(',').nth(index).unwrap().parse::<i32>().unwrap();
        let [columns, rows, k] = [0, 1, 2].map(number);
        let mut lines = Vec::new();
        for start in 0..columns * rows {
            for (right, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                let along = |steps: i32| {
                    let (x, y) = (start % columns + steps * right, start / columns + steps * up);
                    let is_on_board = (0..columns).contains(&x) && (0..rows).contains(&y);
                    is_on_board.then_some((y * columns + x) as usize)
                };
                let beyond = [-1, k].into_iter().filter_map(along);
                let spoilers = beyond.filter(|_| game.contains("exact")).collect();
                if let Some(cells) = (0..k).map(along).collect() {
                    lines.push(Line { cells, spoilers });
                }
            }
        }
        Self {
            columns: columns as usize,
            all_cells: (0..(columns * rows) as usize).collect(),
            has_gravity: game.contains("gravity"),
            lines,
            known: HashMap::new(),
        }
    }

    pub fn forget(&mut self) {
        self.known.clear();
    }

    pub fn has_won(&self, stones: Cells) -> bool {
        self.lines.iter().any(|line| line.is_won_by(stones))
    }

    pub fn empty(&self, [prover, opponent]: Stones) -> Cells {
        self.all_cells - prover - opponent
    }

    pub fn moves(&self, stones: Stones) -> Cells {
        let empty = self.empty(stones);
        empty.members().filter(|&cell| self.has_support(empty, cell)).collect()
    }

    pub fn all_rest(&self, stones: Stones) -> bool {
        (stones[0] | stones[1]).members().all(|cell| self.has_support(self.empty(stones), cell))
    }

    fn has_support(&self, empty: Cells, cell: usize) -> bool {
        !self.has_gravity || cell < self.columns || !empty.has(cell - self.columns)
    }

    /// Whether the prover wins or, if that is enough, draws.
    pub fn succeeds(&mut self, stones: Stones, is_provers_turn: bool, must_win: bool) -> bool {
        let key = (stones, is_provers_turn, must_win);
        if let Some(&succeeds) = self.known.get(&key) {
            return succeeds;
        }
        let ([prover, opponent], moves) = (stones, self.moves(stones));
        let mover = if is_provers_turn { prover } else { opponent };
        let succeeds = if self.has_won(opponent) {
            false
        } else if self.has_won(prover) {
            true
        } else if moves.is_empty() {
            !must_win
        } else if moves.members().any(|cell| self.has_won(mover.with(cell))) {
            is_provers_turn
        } else if is_provers_turn {
            moves
                .members()
                .any(|cell| self.succeeds([prover.with(cell), opponent], false, must_win))
        } else {
            moves.members().all(|cell| self.succeeds([prover, opponent.with(cell)], true, must_win))
        };
        self.known.insert(key, succeeds);
        succeeds
    }

    /// Extra stones that the zone allows, but against which the prover does not win.
    pub fn refute_zone(
        &mut self,
        stones: Stones,
        is_provers_turn: bool,
        [z1, z2, z3, z4]: [Cells; 4],
    ) -> Option<Cells> {
        let [prover, opponent] = stones;
        let limits = [(2, z2), (3, z3), (4, z4), (5, self.all_cells)];
        let lines = self.lines.iter().map(|line| line.cells);
        let lines: Vec<_> = lines.filter(|&line| (line & prover).is_empty()).collect();
        let is_allowed = |extra: &Cells| {
            let is_spare = |on_line: Cells| limits.iter().all(|&(n, z)| (on_line & z).len() < n);
            lines.iter().all(|&line| is_spare(line & *extra))
        };
        let mut allowed = vec![Cells::NONE];
        for cell in (self.empty(stones) - z1).members() {
            let larger = allowed.iter().map(|extra| extra.with(cell)).filter(is_allowed);
            allowed.extend(larger.collect::<Vec<_>>());
        }
        allowed
            .into_iter()
            .find(|&extra| !self.succeeds([prover, opponent | extra], is_provers_turn, true))
    }
}

impl Line {
    fn is_won_by(&self, stones: Cells) -> bool {
        self.cells.is_within(stones) && (self.spoilers & stones).is_empty()
    }
}

/// The game that a guard's yield stands for. The opponent has all that is not free or the prover's.
pub struct GameOnZone<'a> {
    open: Vec<Cells>,
    wins: Vec<&'a Line>,
    known: HashMap<(Cells, Cells), bool>,
}

impl<'a> GameOnZone<'a> {
    pub fn new(truth: &'a Truth, open: Vec<Cells>, used: Cells) -> Self {
        let wins = truth.lines.iter().filter(|line| line.cells.is_within(used)).collect();
        Self { open, wins, known: HashMap::new() }
    }

    /// Whether the prover succeeds when the opponent is to move, and may pass.
    pub fn holds(&mut self, prover: Cells, free: Cells) -> bool {
        if let Some(holds) = self.result(prover, free).or(self.known.get(&(prover, free)).copied())
        {
            return holds;
        }
        let holds = free.members().all(|cell| self.answers(prover, without(free, cell)))
            && self.answers(prover, free);
        self.known.insert((prover, free), holds);
        holds
    }

    fn answers(&mut self, prover: Cells, free: Cells) -> bool {
        self.result(prover, free).unwrap_or_else(|| {
            free.members().any(|cell| self.holds(prover.with(cell), without(free, cell)))
        })
    }

    fn result(&self, prover: Cells, free: Cells) -> Option<bool> {
        if self.open.iter().any(|&line| (line & (prover | free)).is_empty()) {
            return Some(false);
        }
        let has_blocked = self.open.iter().all(|&line| !(line & prover).is_empty());
        (has_blocked || self.wins.iter().any(|line| line.is_won_by(prover))).then_some(true)
    }
}
