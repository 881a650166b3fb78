//! Threat-space search: whether the attacker wins by threats, without gravity and however long it takes.
//!
//! At the defender's turn, the search first proves the win as if he passed. That proof's [`Zone`]
//! tells which of his moves could matter, and only those are tried. It is steered by
//! [costs](super::cost), which a [model](crate::model) foresees for five in a row. Elsewhere fours
//! come first, then threes, then quiet moves.
//!
//! Where an extra stone never hurts, a pass is the defender's worst move, and in Renju he may
//! really pass. So under those rules this search finds every win. With `exact` it misses the wins
//! that depend on the defender's having to move, but no win by threats depends on that.

mod attack;
mod defence;
mod heuristics;
mod leads;
mod precedents;
mod shortlist;
mod state;
mod strategy;
mod survey;
mod tuning;

use precedents::Likeness;
pub(super) use precedents::Precedents;
use state::{Entry, State};
use tuning::Tuning;

use super::abdada::BusyTable;
use super::cost::{Cost, PROVED, REFUTED, UNLIMITED, beyond};
use super::table::Table;
use super::workspace::Workspace;
use super::{Budget, Decision, Halt};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Geometry, Key, Shape, Zone};
use crate::knowledge::threats::{Threats, has_let_up, strictness};
use crate::model::{Activations, Forecast, Graph, Model};
use crate::rules::Game;
use crate::search::notes::Notes;
use crate::system::Cpu;

/// With fukumi, one of so many parts of the allowance goes to a search by threes alone.
const THREES_PARTS: u64 = 4;

/// A move that is still in the running.
#[derive(Clone, Copy)]
struct Choice {
    cell: usize,
    cost: Cost,
    /// How much worse than the best the move looked at first.
    doubt: u8,
}

/// One thread's working memory, kept apart from [`ThreatSearch`] so that it can be used again.
pub(super) struct Scratch<S: Shape> {
    /// The choices of all nodes on the path, each node's after its parent's.
    choices: Vec<Choice>,
    /// The attacker's stones on the path that only blocked a four.
    blocks: S::Cells,
    /// The model's input and working memory, made at their first use.
    network: Option<(Graph, Activations)>,
    /// What the model is to learn from, if it is being trained.
    pub notes: Option<Notes<S::Cells>>,
}

impl<S: Shape> Default for Scratch<S> {
    fn default() -> Self {
        Self { choices: Vec::new(), blocks: S::Cells::EMPTY, network: None, notes: None }
    }
}

impl<S: Shape> Scratch<S> {
    /// What the model makes of the attacker's turn, and its working memory, which knows his moves.
    #[inline(always)]
    pub fn forecast(
        &mut self,
        model: &Model,
        game: Game,
        board: &Board<S>,
    ) -> (Forecast, &mut Activations) {
        let (graph, activations) = self.network(game, board);
        (activations.evaluate(model, graph), activations)
    }

    /// The model's input for the attacker's turn, and its working memory.
    #[inline(always)]
    pub fn network(&mut self, game: Game, board: &Board<S>) -> (&Graph, &mut Activations) {
        let new = || (Graph::new(game), Activations::new());
        let (graph, activations) = self.network.get_or_insert_with(new);
        graph.show(board);
        (graph, activations)
    }
}

pub(super) struct ThreatSearch<'a, 'b, S: Shape> {
    pub geometry: &'a Geometry<S>,
    /// The threats that the attacker has to keep up, if any.
    pub threats: Option<Threats>,
    /// The threats that the question asked for; `threats` is stricter in parts of a search with
    /// fukumi. Searches for different threats take turns, so each has its own entries in the table.
    /// A win is also copied to the entries of the search for any win.
    pub asked: Option<Threats>,
    /// What judges the attacker's moves, if it knows the game.
    pub model: Option<&'a Model>,
    pub table: &'a Table<S::Cells, 5>,
    pub precedents: &'a Precedents<S>,
    pub busy: Option<&'a BusyTable>,
    pub scratch: &'a mut Scratch<S>,
    pub budget: &'a mut Budget<'b>,
}

impl<'a, 'b, S: Shape> ThreatSearch<'a, 'b, S> {
    /// One thread's search for a win of any kind.
    pub fn alone(
        geometry: &'a Geometry<S>,
        model: Option<&'a Model>,
        Workspace { table, scratch, .. }: &'a mut Workspace<S, Scratch<S>, 5>,
        precedents: &'a Precedents<S>,
        budget: &'a mut Budget<'b>,
    ) -> Self {
        Self {
            geometry,
            threats: None,
            asked: None,
            model,
            table,
            precedents,
            busy: None,
            scratch,
            budget,
        }
    }

    /// Settles a position in which `side` is to move.
    pub fn root(&mut self, board: &Board<S>, side: Side) -> Result<Decision, Halt> {
        let found = match self.threats {
            Some(Threats::Fukumi) => self.by_fukumi(board, side)?,
            _ => self.search(board, side, UNLIMITED)?,
        };
        assert!(found.is_settled(), "no cost that is only a guess exceeds the limit");
        let cell =
            found.moves.first().or(State::refuted_by_a_pass(self.geometry, board).moves.first());
        let own_move = |owner| cell.filter(|_| side == owner);
        Ok(match found.cost {
            PROVED => Decision::Won(found.stones, own_move(Attacker)),
            _ => Decision::Held(own_move(Defender)),
        })
    }

    /// A search with fukumi first spends a part of its allowance on threes alone, which leave fewer
    /// moves to choose from. The model gets half of the rest, and the other half is for the wins that it overlooks.
    fn by_fukumi(&mut self, board: &Board<S>, side: Side) -> Result<State<S>, Halt> {
        self.threats = Some(Threats::Threes);
        let found = self.in_part(board, side, THREES_PARTS);
        self.threats = Some(Threats::Fukumi);
        if let Some(won) = found?.filter(|found| found.cost == PROVED) {
            return Ok(won);
        } else if self.model.is_some()
            && let Some(found) = self.in_part(board, side, 2)?
        {
            return Ok(found);
        }
        let model = self.model.take();
        let found = self.search(board, side, UNLIMITED);
        self.model = model;
        found
    }

    /// What one of so many `parts` of the allowance settles.
    fn in_part(
        &mut self,
        board: &Board<S>,
        side: Side,
        parts: u64,
    ) -> Result<Option<State<S>>, Halt> {
        let whole = self.budget.narrow(parts);
        let found = self.search(board, side, UNLIMITED);
        self.budget.widen(whole, found)
    }

    /// The cells on which one stone of the defender may spoil the win of an attacker who is to move.
    pub fn critical_cells(&mut self, board: &Board<S>) -> Result<S::Cells, Halt> {
        let found = self.search(board, Attacker, UNLIMITED)?;
        Ok(if found.cost == PROVED { found.zone.critical() } else { self.geometry.all_cells })
    }

    /// Searches until the position is settled, or costs more than `limit`. With a limit of zero,
    /// that is a first look.
    #[inline(always)]
    fn search(&mut self, board: &Board<S>, side: Side, limit: Cost) -> Result<State<S>, Halt> {
        // Extra stones may leave a win in place and still break its chain of threats.
        self.search_with(board, side, limit, self.threats.is_none())
    }

    /// The same. If it `may_carry_over`, a precedent can settle this very position.
    fn search_with(
        &mut self,
        board: &Board<S>,
        side: Side,
        limit: Cost,
        may_carry_over: bool,
    ) -> Result<State<S>, Halt> {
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
                    return Ok(State::refuted_by_a_pass(geometry, board));
                }
                let shared_key = key(geometry, board, side);
                // The model's costs are not those of the weights for shapes.
                let is_apart = self.asked.is_some() && self.guide().is_some();
                let search = if is_apart { 4 } else { strictness(self.asked) };
                let key = Key { kind: shared_key.kind + 2 * search, ..shared_key };
                let known = self.probe(&key, board);
                if let Some(known) = known.filter(|known| known.is_settled() || known.cost > limit)
                {
                    return Ok(known);
                }
                if may_carry_over
                    && let Some((won, precedent)) = self.precedents.win(geometry, board, side)
                {
                    // The entry names the precedent, so that a proof can reuse that branch. This
                    // takes a key with all of the attacker's stones.
                    let entry = if has_whole_keys::<S>() {
                        won.pack_carried(precedent)
                    } else {
                        won.pack(0)
                    };
                    return Ok(self.record(&key, board, entry, 4).unwrap_or(won));
                }
                let (nodes_before, first) = (self.budget.nodes(), self.scratch.choices.len());
                self.budget.spend()?;
                let mut state = match (known, side) {
                    (Some(known), _) => known,
                    (None, _) if board.live(Attacker).is_empty() => {
                        State::refuted_by_a_pass(geometry, board)
                    }
                    (None, Attacker) => self.look_at_attack(board),
                    (None, Defender) => self.look_at_defence(board),
                };
                // A win that is seen at once is found again as fast as it is looked up.
                let is_obvious = state.is_settled();
                let result = match side {
                    _ if state.is_settled() || state.cost > limit && side == Attacker => Ok(()),
                    Attacker => self.attack(board, key.hash(), &mut state, limit),
                    Defender => self.defend(board, key.hash(), &mut state, limit),
                };
                self.scratch.choices.truncate(first);
                // The state is stored after a halt too, so that the next round goes on from here.
                let (entry, nodes) =
                    (state.pack(strictness(self.threats)), self.budget.nodes() - nodes_before);
                if let Some(settled) = self.record(&key, board, entry, nodes) {
                    return Ok(settled);
                }
                if state.cost == PROVED && !is_obvious {
                    self.precedents.put(board, side, self.likeness(), &state);
                    let is_won =
                        |entry| State::<S>::unpack(entry, 0).is_some_and(|it| it.cost == PROVED);
                    if self.asked.is_some() && !self.table.get(&shared_key).is_some_and(is_won) {
                        self.table.put(&shared_key, entry, nodes);
                        let for_any_win = Likeness { asked: None, ..self.likeness() };
                        self.precedents.put(board, side, for_any_win, &state);
                    }
                }
                let is_sample =
                    side == Attacker && (self.threats.is_none() || state.cost == PROVED);
                if let Some(notes) = self.scratch.notes.as_mut().filter(|_| is_sample) {
                    notes.add(
                        board.stones(),
                        nodes,
                        state.cost,
                        state.moves.first().filter(|_| state.cost == PROVED),
                    );
                }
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
                let won = State::proved(Zone::of_win(geometry, board), 0);
                return Ok(won.after(geometry, board, cell));
            }
            (Defender, Some(_)) => return Ok(State::refuted_by(wins)),
            (_, None) => {}
        }
        let blocks = board.threats(geometry, side.other());
        let block =
            blocks.first().filter(|&it| blocks.len() == 1 && !board.is_foul(geometry, side, it));
        Ok(match (side, block) {
            (Attacker, None) => State::at_cost(REFUTED),
            (Defender, None) => State::proved(Zone::of_last_threats(geometry, board, blocks), 1),
            (Attacker, Some(block)) => {
                self.scratch.blocks.insert(block);
                let found = self.search(&board.play(geometry, side, block), Defender, limit);
                self.scratch.blocks.remove(block);
                found?.after(geometry, board, block)
            }
            (Defender, Some(block)) => {
                let share = if limit < UNLIMITED { limit / self.tuning().per_four } else { limit };
                let found = self.search(&board.play(geometry, side, block), Attacker, share)?;
                match found.cost {
                    PROVED => State::proved(
                        found.zone.union(Zone::of_threats(geometry, board, blocks)),
                        found.stones,
                    ),
                    REFUTED => State::refuted_by(blocks),
                    cost => State::at_cost(beyond(limit, cost * self.tuning().per_four)),
                }
            }
        })
    }

    #[inline(always)]
    fn likeness(&self) -> Likeness<S::Cells> {
        Likeness { blocks: self.scratch.blocks, asked: self.asked }
    }

    /// The model, where quiet moves are allowed. Fours and threes are too few to be worth its time, and
    /// a search without it finds the threats that it overlooks.
    #[inline(always)]
    fn guide(&self) -> Option<&'a Model> {
        self.model.filter(|_| matches!(self.threats, None | Some(Threats::Fukumi)))
    }

    #[inline(always)]
    fn tuning(&self) -> &'static Tuning {
        if self.guide().is_some() { &Tuning::LEARNED } else { &Tuning::BY_SHAPES }
    }

    #[inline(always)]
    fn probe(&self, key: &Key<S::Cells>, board: &Board<S>) -> Option<State<S>> {
        let known = State::unpack(self.table.get(key)?, strictness(self.threats))?;
        // The key may leave out cells that no longer matter, so a stored move may be on a cell that
        // is taken here. Such a move amounted to a pass, and any other move does as well.
        Some(State { moves: known.moves & board.empty(), ..known })
    }

    /// The table's win for a position, or for the one after its forced blocks.
    fn known_win(&self, board: &Board<S>, side: Side) -> Option<State<S>> {
        match board.threats(self.geometry, side.other()).first() {
            Some(block) => self.known_win(&board.play(self.geometry, side, block), side.other()),
            None => {
                self.probe(&key(self.geometry, board, side), board).filter(|won| won.cost == PROVED)
            }
        }
    }

    /// Stores an entry, unless another thread has settled the position meanwhile. Then it gives that
    /// thread's result, since a proof can follow only the one that the table has.
    #[inline(always)]
    fn record(
        &self,
        key: &Key<S::Cells>,
        board: &Board<S>,
        entry: Entry<S>,
        nodes: u64,
    ) -> Option<State<S>> {
        let settled = self.busy.and_then(|_| self.probe(key, board)).filter(State::is_settled);
        if settled.is_none() {
            self.table.put(key, entry, nodes);
        }
        settled
    }
}

/// Whether keys hold all the stones. On a small board many cells soon stop mattering, and the
/// canonical key, which leaves them out, pays.
const fn has_whole_keys<S: Shape>() -> bool {
    S::Lines::WORDS > 2
}

#[inline(always)]
fn key<S: Shape>(geometry: &Geometry<S>, board: &Board<S>, side: Side) -> Key<S::Cells> {
    let cells = if has_whole_keys::<S>() { board.stones() } else { board.canonical_key(geometry) };
    Key { cells, kind: 1 + side as u8 }
}

#[cfg(test)]
mod tests;
