//! Alpha-beta with a null window, for every game.
//!
//! With a null window each node answers yes or no: can the attacker force a win with so many more
//! stones? His nodes stop at the first move that wins, the defender's at the first that holds.

use super::abdada::{BusyTable, claim};
use super::fours::FourSearch;
use super::moves::MoveStack;
use super::table::Table;
use super::{Budget, Decision, Halt};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Key, Shape, Side};
use crate::knowledge::dominance::is_dominated;
use crate::knowledge::fours::quick_win;
use crate::knowledge::potential::Weights;
use crate::knowledge::threats::{Threats, candidates, has_let_up, in_haste, strictness};
use crate::system::Cpu;

/// How many more stones the attacker needs at most, or `None` if the stones allowed are too few.
type Win = Option<u16>;

/// Below this many empty cells, a search costs less than the table.
const TABLE_FROM: u32 = 7;

/// Below this many empty cells, trying every move costs less than telling which ones matter.
const SELECT_FROM: u32 = 17;

/// Below this many empty cells, threads do not spread out over a node's moves.
const SHARE_FROM: u32 = 14;

pub(super) struct AlphaBeta<'a, 'b, S: Shape> {
    pub geometry: &'a Geometry<S>,
    /// The threats that the attacker has to keep up, if any.
    pub threats: Option<Threats>,
    pub table: &'a Table<S::Cells, 0>,
    pub busy: Option<&'a BusyTable>,
    pub moves: &'a mut MoveStack,
    pub budget: &'a mut Budget<'b>,
}

impl<'b, S: Shape> AlphaBeta<'_, 'b, S> {
    /// Settles whether the attacker wins with so many `stones`. `side` is to move, and cannot win at
    /// once.
    pub fn root(&mut self, board: &Board<S>, side: Side, stones: u16) -> Result<Decision, Halt> {
        self.geometry.cpu.run(
            #[inline(always)]
            || {
                self.moves.clear();
                if side == Attacker
                    && let Some(mut search) = self.by_fours(board, stones)
                {
                    let won = |(needed, cell)| Decision::Won(needed, Some(cell));
                    return Ok(search.root(board, stones)?.map_or(Decision::Held(None), won));
                }
                if side == Attacker && self.is_held_moving_second(board, stones) {
                    return Ok(Decision::Held(None));
                }
                let geometry = self.geometry;
                if side == Defender
                    && board.threats(geometry, Attacker).is_empty()
                    && self.has_let_up(board, self.threats)?
                {
                    return Ok(Decision::Held(board.legal(geometry, side, board.empty()).first()));
                }
                let (win, cell) = self.try_moves(board, side, stones)?;
                Ok(win.map_or(Decision::Held(cell), |needed| Decision::Won(needed, cell)))
            },
        )
    }

    /// The attacker's first winning move in board order.
    #[inline(always)]
    pub fn first_win(&mut self, board: &Board<S>) -> Result<Option<u16>, Halt> {
        let geometry = self.geometry;
        let stones = self.most_stones(board);
        if self.is_held_moving_second(board, stones) {
            return Ok(None);
        }
        self.moves.clear();
        let wins = board.threats(geometry, Attacker);
        let blocks = board.threats(geometry, Defender);
        let moves =
            board.legal(geometry, Attacker, if blocks.is_empty() { board.empty() } else { blocks });
        let lines = board.live(Attacker) | board.live(Defender);
        let mut failed = S::Cells::EMPTY;
        for cell in (wins | moves).iter() {
            if wins.contains(cell)
                || (!is_dominated(geometry, lines, cell, failed)
                    && self.after(board, Attacker, cell, stones)?.is_some())
            {
                return Ok(Some(cell as u16));
            }
            failed.insert(cell);
        }
        Ok(None)
    }

    /// Whether the attacker, to move, wins with at most `stones` more, which is at least 1.
    #[inline(always)]
    fn attack(&mut self, board: &Board<S>, stones: u16) -> Result<Win, Halt> {
        let geometry = self.geometry;
        geometry.cpu.run(
            #[inline(always)]
            || {
                self.budget.spend()?;
                if !board.threats(geometry, Attacker).is_empty() {
                    return Ok(Some(1));
                }
                if let Some(mut search) = self.by_fours(board, stones) {
                    return Ok(search.root(board, stones)?.map(|(needed, _)| needed));
                }
                if stones == 1 || self.is_held_moving_second(board, stones) {
                    return Ok(None);
                }
                // The attacker cannot win at once, so he has to block one threat, and he loses to two.
                let threats = board.threats(geometry, Defender);
                match threats.first() {
                    Some(it) if threats.len() > 1 || board.is_foul(geometry, Attacker, it) => {
                        Ok(None)
                    }
                    Some(block) => self.after(board, Attacker, block, stones),
                    None => self.branch(board, Attacker, stones),
                }
            },
        )
    }

    /// Whether the attacker wins with at most `stones` more, at least 1, with the defender to move.
    #[inline(always)]
    fn defend(&mut self, board: &Board<S>, stones: u16) -> Result<Win, Halt> {
        let geometry = self.geometry;
        geometry.cpu.run(
            #[inline(always)]
            || {
                self.budget.spend()?;
                if !board.threats(geometry, Defender).is_empty() || self.is_held(board, stones) {
                    return Ok(None);
                }
                let threats = board.threats(geometry, Attacker);
                match threats.first() {
                    Some(it) if threats.len() > 1 || board.is_foul(geometry, Defender, it) => {
                        Ok(Some(1))
                    }
                    Some(block) => self.after(board, Defender, block, stones),
                    None if self.has_let_up(board, self.due(board, stones + 1))? => Ok(None),
                    None => self.branch(board, Defender, stones),
                }
            },
        )
    }

    /// The result after `side` has played on `cell`, which must not win at once.
    #[inline(always)]
    fn after(
        &mut self,
        board: &Board<S>,
        side: Side,
        cell: usize,
        stones: u16,
    ) -> Result<Win, Halt> {
        let board = board.play(self.geometry, side, cell);
        match side {
            Attacker if stones == 1 => Ok(None),
            Attacker => Ok(self.defend(&board, stones - 1)?.map(|needed| needed + 1)),
            Defender => self.attack(&board, stones),
        }
    }

    /// Tries the moves of `side`, which cannot win at once, until one succeeds. Gives the node's
    /// result, and that move unless it is a pass.
    #[inline(always)]
    fn try_moves(
        &mut self,
        board: &Board<S>,
        side: Side,
        stones: u16,
    ) -> Result<(Win, Option<usize>), Halt> {
        // A line that cannot be filled before the attacker's last stone decides nothing.
        let defender_stones = stones - u16::from(side == Attacker);
        let lines = [
            board.within_reach(Attacker, stones.into()),
            board.within_reach(Defender, defender_stones.into()),
        ];
        let geometry = self.geometry;
        let attack = Weights::new(geometry, board.gaps(), lines[0]);
        let defence = Weights::new(geometry, board.gaps(), lines[1]);
        let (moves, mut longest) = self.select(board, side, stones);
        // Most cells of a large board lie on no line that a few stones could fill.
        let is_sparse = self.is_roomy(board) && usize::from(stones) < geometry.game.k();
        let weighty = if is_sparse { geometry.cells_on(lines[0] | lines[1]) } else { moves };
        let frame = self.moves.push(
            moves & weighty,
            #[inline(always)]
            |cell| 2 * attack.of(geometry.through(cell)) + defence.of(geometry.through(cell)),
        );
        let busy = self.busy.filter(|_| board.empty().len() >= SHARE_FROM);
        let (mut tried, mut put_off) = (S::Cells::EMPTY, S::Cells::EMPTY);
        let mut idle = (moves - weighty).iter();
        while let Some(cell) = self
            .moves
            .take_best(frame)
            .or_else(|| idle.next())
            .or_else(|| (put_off - tried).first())
        {
            let is_new = !put_off.contains(cell);
            if is_new && is_dominated(geometry, lines[0] | lines[1], cell, tried) {
                continue;
            }
            // The first move mostly settles a node, so all threads follow it.
            let busy = busy.filter(|_| is_new && !tried.is_empty());
            let Some(_claim) = claim(busy, || Key { cells: board.stones(), kind: 1 }.hash(), cell)
            else {
                put_off.insert(cell);
                continue;
            };
            let win = self.after(board, side, cell, stones)?;
            if win.is_some() == (side == Attacker) {
                self.moves.pop(frame);
                return Ok((win, Some(cell)));
            }
            longest = longest.max(win);
            tried.insert(cell);
        }
        if side == Defender && geometry.facts.may_pass {
            // The attacker never passes, since the defender would then draw by a second pass.
            longest = self.attack(board, stones)?.map(|needed| needed.max(longest.unwrap_or(0)));
        }
        Ok((longest, None))
    }

    /// The moves of `side` that need trying, and the attacker's win against the defender's others.
    #[inline(always)]
    fn select(&self, board: &Board<S>, side: Side, stones: u16) -> (S::Cells, Win) {
        let geometry = self.geometry;
        if self.is_roomy(board)
            && board.threats(geometry, side.other()).is_empty()
            && let Some(selected) = self.few_moves(board, side, stones)
        {
            return selected;
        }
        (board.legal(geometry, side, board.empty()), None)
    }

    /// The same, where nobody threatens to win at once. A defence has to touch the attacker's run of fours.
    #[inline(always)]
    fn few_moves(&self, board: &Board<S>, side: Side, stones: u16) -> Option<(S::Cells, Win)> {
        let (geometry, due) = (self.geometry, self.due(board, stones));
        geometry.cpu.run(
            #[inline(always)]
            || {
                if side == Attacker {
                    return Some((candidates(geometry, board, due), None));
                }
                let run = quick_win(geometry, board).filter(|run| run.stones <= stones)?;
                Some((board.legal(geometry, side, run.zone.critical()), Some(run.stones)))
            },
        )
    }

    #[inline(always)]
    fn is_roomy(&self, board: &Board<S>) -> bool {
        self.geometry.facts.opens_no_cell && board.empty().len() >= SELECT_FROM
    }

    /// The threats that an attacker with so many `stones` has to make with the first of them.
    #[inline(always)]
    fn due(&self, board: &Board<S>, stones: u16) -> Option<Threats> {
        if self.is_roomy(board) { in_haste(self.threats, stones) } else { self.threats }
    }

    /// Looks the position up in the table. If that does not settle it, tries the moves and stores
    /// the result.
    #[inline(always)]
    fn branch(&mut self, board: &Board<S>, side: Side, stones: u16) -> Result<Win, Halt> {
        let kind = 1 + side as u8 + 2 * strictness(self.threats);
        let key = match board.empty().len() {
            TABLE_FROM.. => Some(Key { cells: board.key(self.geometry), kind }),
            _ => None,
        };
        let mut known = key
            .and_then(|key| self.table.get(&key))
            .map_or(Bounds::NOTHING, |(word, [])| Bounds::unpack(word));
        if stones <= known.too_few {
            return Ok(None);
        }
        if stones >= known.enough {
            return Ok(Some(known.enough));
        }
        let nodes_before = self.budget.nodes();
        let (win, _) = self.try_moves(board, side, stones)?;
        match win {
            Some(needed) => known.enough = needed,
            None => known.too_few = stones,
        }
        if let Some(key) = key {
            self.table.put(&key, (known.pack(), []), self.budget.nodes() - nodes_before);
        }
        Ok(win)
    }

    /// Whether an attacker who does not threaten to win at once has broken off his threats.
    #[inline(always)]
    fn has_let_up(&mut self, board: &Board<S>, threats: Option<Threats>) -> Result<bool, Halt> {
        if threats != Some(Threats::Fukumi) {
            return Ok(has_let_up(self.geometry, board, threats));
        }
        self.threats = Some(Threats::Fours);
        let threat = self.attack(board, self.most_stones(board));
        self.threats = Some(Threats::Fukumi);
        Ok(threat?.is_none())
    }

    /// The search that takes over at the attacker's turn, if he has to keep to fours.
    #[inline(always)]
    fn by_fours(&mut self, board: &Board<S>, stones: u16) -> Option<FourSearch<'_, 'b, S>> {
        let Self { geometry, table, .. } = *self;
        let applies =
            geometry.facts.opens_no_cell && self.due(board, stones) == Some(Threats::Fours);
        applies.then_some(FourSearch { geometry, table, budget: self.budget })
    }

    /// All the stones that an attacker who is to move can play.
    #[inline(always)]
    fn most_stones(&self, board: &Board<S>) -> u16 {
        self.geometry.game.most_plies(board.empty().len() as usize).div_ceil(2) as u16
    }

    #[inline(always)]
    fn is_held(&self, board: &Board<S>, stones: u16) -> bool {
        let lines = board.within_reach(Attacker, stones.into());
        lines.is_empty()
            || Weights::new(self.geometry, board.gaps(), lines).defender_holds(self.geometry)
    }

    #[inline(always)]
    fn is_held_moving_second(&self, board: &Board<S>, stones: u16) -> bool {
        let lines = board.within_reach(Attacker, stones.into());
        lines.is_empty()
            || Weights::new(self.geometry, board.gaps(), lines)
                .defender_holds_moving_second(self.geometry, board.empty())
    }
}

/// What the table knows of the number of stones that the attacker needs.
#[derive(Clone, Copy)]
struct Bounds {
    too_few: u16,
    enough: u16,
}

impl Bounds {
    const NOTHING: Self = Self { too_few: 0, enough: u16::MAX };

    fn unpack(word: u64) -> Self {
        Self { too_few: word as u16, enough: (word >> 16) as u16 }
    }

    fn pack(self) -> u64 {
        u64::from(self.enough) << 16 | u64::from(self.too_few)
    }
}
