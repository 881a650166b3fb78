//! Threat-space search: whether the attacker wins by threats, without gravity and however long it takes.
//!
//! At the defender's turn, the search first proves the win as if he passed. That proof's [`Zone`]
//! tells which of his moves could matter, and only those are tried. It is steered by
//! [costs](super::cost), under which fours come first, then threes, then quiet moves.
//!
//! Where an extra stone never hurts, a pass is the defender's worst move, so this finds every win
//! there is. With `exact` it misses those that depend on his having to move, but a win by threats
//! never does.

mod attack;
mod defence;
mod heuristics;
mod killers;
mod state;

use killers::Killers;
use state::State;

use super::abdada::{BusyTable, record};
use super::cost::{Cost, PROVED, REFUTED, UNLIMITED, beyond};
use super::table::{Key, Table};
use super::{Budget, Decision, Halt};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Geometry, Shape, Zone};
use crate::knowledge::threats::{Threats, has_let_up, strictness};
use crate::system::Cpu;

/// A move that is still in the running.
#[derive(Clone, Copy)]
struct Choice {
    cell: usize,
    cost: Cost,
}

/// One thread's working memory, kept apart from [`Win`] so that it can be used again.
#[derive(Default)]
pub(super) struct Scratch {
    /// The choices of all nodes on the path, each node's after its parent's.
    choices: Vec<Choice>,
    killers: Killers,
}

pub(super) struct ThreatSearch<'a, 'b, S: Shape> {
    pub geometry: &'a Geometry<S>,
    /// The threats that the attacker has to keep up, if any.
    pub threats: Option<Threats>,
    pub table: &'a Table<S::Cells, 4>,
    pub busy: Option<&'a BusyTable>,
    pub scratch: &'a mut Scratch,
    pub budget: &'a mut Budget<'b>,
}

impl<S: Shape> ThreatSearch<'_, '_, S> {
    /// Settles a position in which `side` is to move.
    pub fn root(&mut self, board: &Board<S>, side: Side) -> Result<Decision, Halt> {
        let found = self.search(board, side, UNLIMITED)?;
        let cell = found.moves.first().or(board.empty().first());
        let own_move = |owner| cell.filter(|_| side == owner);
        Ok(match found.cost {
            PROVED => Decision::Won(found.stones, own_move(Attacker)),
            _ => Decision::Held(own_move(Defender)),
        })
    }

    /// Searches until the position is settled, or costs more than `limit`. With a limit of zero,
    /// that is a first look.
    fn search(&mut self, board: &Board<S>, side: Side, limit: Cost) -> Result<State<S>, Halt> {
        let geometry = self.geometry;
        geometry.cpu.run(
            #[inline(always)]
            || {
                if !board.gaps().exactly(1, board.live(Attacker) | board.live(Defender)).is_empty()
                {
                    return self.forced(board, side, limit);
                }
                if side == Defender && has_let_up(geometry, board, self.threats) {
                    self.budget.spend()?;
                    return Ok(State::refuted_by(board.empty()));
                }
                // On a small board many cells die, and leaving them out of the key pays.
                let cells =
                    if S::Lines::WORDS <= 2 { board.essence(geometry) } else { board.stones() };
                let key = Key { cells, kind: 1 + side as u8 };
                let mut known = self.probe(&key);
                if let Some(known) = &mut known {
                    // A dead cell may be taken here. A move there was a pass, and any does as well.
                    known.moves &= board.empty();
                }
                if let Some(known) = known.filter(|known| known.is_settled() || known.cost > limit)
                {
                    return Ok(known);
                }
                let (nodes_before, first) = (self.budget.nodes(), self.scratch.choices.len());
                self.budget.spend()?;
                let mut state = match (known, side) {
                    (Some(known), _) => known,
                    (None, _) if board.live(Attacker).is_empty() => {
                        State::refuted_by(board.empty())
                    }
                    (None, Attacker) => self.look_at_attack(board),
                    (None, Defender) => self.look_at_defence(board),
                };
                let result = match side {
                    _ if state.is_settled() || state.cost > limit && side == Attacker => Ok(()),
                    Attacker => self.attack(board, key.hash(), &mut state, limit),
                    Defender => self.defend(board, key.hash(), &mut state, limit),
                };
                self.scratch.choices.truncate(first);
                if state.cost == PROVED {
                    self.scratch.killers.put(board, side, state.moves.first().unwrap_or_default());
                }
                // Also after a halt, so that the next round goes on from here.
                self.record(&key, state, self.budget.nodes() - nodes_before);
                result.map(|()| state)
            },
        )
    }

    /// The result of a position in which some side threatens to win at once.
    #[inline(always)]
    fn forced(&mut self, board: &Board<S>, side: Side, limit: Cost) -> Result<State<S>, Halt> {
        let geometry = self.geometry;
        let wins = board.threats(geometry, side);
        match (side, wins.first()) {
            (Attacker, Some(cell)) => {
                return Ok(State::proved(Zone::of_win(geometry, board), 0).after(cell));
            }
            (Defender, Some(_)) => return Ok(State::refuted_by(wins)),
            (_, None) => {}
        }
        let blocks = board.threats(geometry, side.other());
        let block = blocks.first().filter(|_| blocks.len() == 1);
        Ok(match (side, block) {
            (Attacker, None) => State::at_cost(REFUTED),
            (Defender, None) => State::proved(Zone::of_threats(geometry, board, blocks), 1),
            (Attacker, Some(block)) => {
                self.search(&board.play(geometry, side, block), Defender, limit)?.after(block)
            }
            (Defender, Some(block)) => {
                let share = if limit < UNLIMITED { limit / heuristics::PER_FOUR } else { limit };
                let found = self.search(&board.play(geometry, side, block), Attacker, share)?;
                match found.cost {
                    PROVED => State::proved(
                        found.zone.union(Zone::of_threats(geometry, board, blocks)),
                        found.stones,
                    ),
                    REFUTED => State::refuted_by(blocks),
                    cost => State::at_cost(beyond(limit, cost * heuristics::PER_FOUR)),
                }
            }
        })
    }

    #[inline(always)]
    fn probe(&self, key: &Key<S::Cells>) -> Option<State<S>> {
        State::unpack(self.table.get(key)?, strictness(self.threats))
    }

    #[inline(always)]
    fn record(&self, key: &Key<S::Cells>, state: State<S>, nodes: u64) {
        let value = state.pack(strictness(self.threats));
        let is_settled = || self.probe(key).is_some_and(|known| known.is_settled());
        record(self.busy, is_settled, || self.table.put(key, value, nodes));
    }
}

#[cfg(test)]
mod tests;
