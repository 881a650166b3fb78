//! A position of the real game.

use crate::board::Board;
use crate::rule::{Colour, Overline, Placement};
use crate::set::Set;

#[derive(Clone, Copy)]
pub enum Side {
    Prover,
    Opponent,
}

#[derive(Clone)]
pub struct Position<const C: usize, const L: usize> {
    colours: [Colour; 2],
    pub stones: [Set<C>; 2],
    live: [Set<L>; 2],
    has_won: [bool; 2],
    /// How many of the last moves were passes.
    passes: u8,
    /// Some lines, among them each live line of the opponent that has at most four gaps.
    pub near: Set<L>,
    pub empty: Set<C>,
    /// The empty cells on which a stone can rest, fouls among them.
    pub playable: Set<C>,
}

impl<const C: usize, const L: usize> Position<C, L> {
    /// The position with these stones of the prover and of the opponent.
    pub fn new(board: &Board<C, L>, prover: Colour, stones: [Set<C>; 2]) -> Self {
        let game = board.game;
        let mut position = Self {
            colours: [prover, prover.other()],
            stones: [Set::NONE; 2],
            live: [board.all_lines; 2],
            near: if game.k <= 4 { board.all_lines } else { Set::NONE },
            has_won: [false; 2],
            passes: 0,
            empty: board.all_cells,
            playable: match game.rule.placement() {
                Placement::AnyEmptyCell => board.all_cells,
                Placement::LowestInColumn => (0..game.columns).collect(),
            },
        };
        for cell in (stones[0] | stones[1]).members() {
            let side = if stones[0].has(cell) { Side::Prover } else { Side::Opponent };
            position.place(board, side, cell);
        }
        // Only now, since with `exact` a later stone may spoil a filled line.
        position.has_won = [0, 1].map(|side| {
            let started = position.live[side] & board.lines_through(position.stones[side]);
            !board.lines_within(started, position.stones[side]).is_empty()
        });
        position
    }

    fn place(&mut self, board: &Board<C, L>, side: Side, cell: usize) {
        let (own, other) = (side as usize, 1 - side as usize);
        self.stones[own].insert(cell);
        match board.game.rule.overline(self.colours[own]) {
            Overline::Wins => {}
            Overline::SpoilsItsLines => self.live[own] -= board.flanked_by[cell],
        }
        self.live[other] -= board.through[cell];
        if let Side::Opponent = side {
            self.near |= board.through[cell];
        }
        self.empty.remove(cell);
        self.playable.remove(cell);
        match board.game.rule.placement() {
            Placement::AnyEmptyCell => {}
            Placement::LowestInColumn => {
                let above = cell + board.game.columns;
                if above < board.game.cells() {
                    self.playable.insert(above);
                }
            }
        }
    }

    /// Makes a legal move.
    pub fn play(&mut self, board: &Board<C, L>, side: Side, cell: usize) {
        self.place(board, side, cell);
        let filled = board.lines_within(self.live(side) & board.through[cell], self.stones(side));
        self.has_won[side as usize] = !filled.is_empty();
        self.passes = 0;
    }

    pub fn pass(&mut self) {
        self.passes += 1;
    }

    /// Ends the game with a win that the board does not show.
    pub fn award_to(&mut self, colour: Colour) {
        self.has_won[self.side_of(colour) as usize] = true;
    }

    pub fn side_of(&self, colour: Colour) -> Side {
        if colour == self.colours[0] { Side::Prover } else { Side::Opponent }
    }

    pub fn stones(&self, side: Side) -> Set<C> {
        self.stones[side as usize]
    }

    pub fn live(&self, side: Side) -> Set<L> {
        self.live[side as usize]
    }

    pub fn has_won(&self, side: Side) -> bool {
        self.has_won[side as usize]
    }

    pub fn follows_a_pass(&self) -> bool {
        self.passes > 0
    }

    pub fn is_over(&self) -> bool {
        self.has_won.contains(&true) || self.empty.is_empty() || self.passes == 2
    }

    /// What two positions must share for one proof to serve both.
    pub fn key(&self, board: &Board<C, L>) -> [Set<C>; 2] {
        let rule = board.game.rule;
        let only_live_lines_matter = rule.only_a_live_line_wins()
            && rule.every_filled_line_wins()
            && rule.empty_cells_decide_the_moves();
        if only_live_lines_matter {
            let [prover, opponent] = self.live.map(|lines| board.cells_on(lines));
            // A move on no live line is then a pass, which never helps.
            let drops_dead_cells =
                self.colours.iter().all(|&colour| rule.may_take_any_cell(colour))
                    && rule.an_extra_stone_never_hurts();
            let counted =
                if drops_dead_cells { self.empty & (prover | opponent) } else { self.empty };
            [prover | counted, opponent | counted]
        } else {
            self.stones
        }
    }
}
