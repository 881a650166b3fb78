//! Plain game search, with lines and rules of its own.

use std::collections::HashMap;

use forcewin_minimax::Renju;

use super::{Cells, Stones, without};
use crate::rule::Colour;

pub struct Line {
    pub cells: Cells,
    pub flanks: Cells,
}

pub struct Truth {
    pub columns: usize,
    pub all_cells: Cells,
    pub has_gravity: bool,
    is_exact: bool,
    /// The foul test, if the game is Renju.
    pub renju: Option<Renju>,
    pub prover: Colour,
    pub lines: Vec<Line>,
    known: HashMap<(Stones, [bool; 3]), bool>,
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
                let flanks = [-1, k].into_iter().filter_map(along).collect();
                if let Some(cells) = (0..k).map(along).collect() {
                    lines.push(Line { cells, flanks });
                }
            }
        }
        Self {
            columns: columns as usize,
            all_cells: (0..(columns * rows) as usize).collect(),
            has_gravity: game.contains("gravity"),
            is_exact: game.contains("exact"),
            renju: game.contains("renju").then(|| Renju::new(columns as usize, rows as usize)),
            prover: Colour::Black,
            lines,
            known: HashMap::new(),
        }
    }

    pub fn forget(&mut self) {
        self.known.clear();
    }

    /// Which of a position's two sets of stones is Black's.
    pub fn black(&self) -> usize {
        usize::from(self.prover == Colour::White)
    }

    pub fn has_won(&self, side: usize, stones: Cells) -> bool {
        let is_exact = self.is_exact || (self.renju.is_some() && side == self.black());
        self.lines.iter().any(|line| line.is_won_by(stones, is_exact))
    }

    fn is_foul(&self, stones: Stones, side: usize, cell: usize) -> bool {
        let Some(renju) = self.renju.as_ref().filter(|_| side == self.black()) else {
            return false;
        };
        let mut board = vec![b'.'; self.all_cells.len()];
        stones[side].members().for_each(|cell| board[cell] = b'x');
        stones[1 - side].members().for_each(|cell| board[cell] = b'o');
        renju.is_foul(&board, cell)
    }

    pub fn empty(&self, [prover, opponent]: Stones) -> Cells {
        self.all_cells - prover - opponent
    }

    /// The cells on which a stone can rest, fouls among them.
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
        self.search(stones, is_provers_turn, must_win, false)
    }

    fn search(
        &mut self,
        stones: Stones,
        is_provers_turn: bool,
        must_win: bool,
        after_pass: bool,
    ) -> bool {
        let key = (stones, [is_provers_turn, must_win, after_pass]);
        if let Some(&succeeds) = self.known.get(&key) {
            return succeeds;
        }
        let ([prover, opponent], moves) = (stones, self.moves(stones));
        let mover = usize::from(!is_provers_turn);
        let succeeds = if self.has_won(1, opponent) {
            false
        } else if self.has_won(0, prover) {
            true
        } else if moves.is_empty() {
            !must_win
        } else if moves.members().any(|cell| self.has_won(mover, stones[mover].with(cell))) {
            is_provers_turn
        } else {
            let has_good_stone = moves.members().any(|cell| {
                let mut next = stones;
                next[mover].insert(cell);
                self.succeeds(next, !is_provers_turn, must_win) == is_provers_turn
                    && !self.is_foul(stones, mover, cell)
            });
            let has_good_move = has_good_stone
                || (self.renju.is_some() && {
                    let succeeds = if after_pass {
                        !must_win
                    } else {
                        self.search(stones, !is_provers_turn, must_win, true)
                    };
                    succeeds == is_provers_turn
                });
            has_good_move == is_provers_turn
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
    fn is_won_by(&self, stones: Cells, is_exact: bool) -> bool {
        self.cells.is_within(stones) && (!is_exact || (self.flanks & stones).is_empty())
    }
}

/// The game that a guard's yield stands for. The opponent has all that is not free or the prover's.
pub struct GameOnZone<'a> {
    open: Vec<Cells>,
    wins: Vec<&'a Line>,
    is_exact: bool,
    known: HashMap<(Cells, Cells), bool>,
}

impl<'a> GameOnZone<'a> {
    pub fn new(truth: &'a Truth, open: Vec<Cells>, used: Cells) -> Self {
        let wins = truth.lines.iter().filter(|line| line.cells.is_within(used)).collect();
        Self { open, wins, is_exact: truth.is_exact, known: HashMap::new() }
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
        (has_blocked || self.wins.iter().any(|line| line.is_won_by(prover, self.is_exact)))
            .then_some(true)
    }
}
