//! Whether the defender holds, without gravity and however long it takes.
//!
//! The search is best-first, like proof-number search. Each position with the attacker to move has
//! a *cost*: a guess at the work that it would take to prove that the defender holds there. At the
//! defender's turn the search follows the cheapest answer, and turns to another when that one has
//! grown too dear. Costs only steer; a result is proved or it is not given.
//!
//! A proved position comes with its *zone*: the empty cells that the defence needs. It holds even
//! if the attacker is given all others, so one answer refutes every move outside its zone.
//! `docs/proof-format.md` argues each rule for zones under "Guards".

mod challenges;
mod guesses;

pub(crate) use challenges::Challenges;

use super::moves::MoveStack;
use super::table::{Key, Table};
use super::team::Marks;
use super::{Budget, Halt};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Geometry, Guard, Shape};
use crate::knowledge::dominance::is_shadowed;
use crate::knowledge::pairing::Pairing;
use crate::knowledge::potential::Weights;
use crate::knowledge::twins::simplify;
use crate::system::Cpu;

/// A guess at the work that a proof would take. Zero means held, and infinity lost, for certain.
pub(crate) type Cost = f32;

const HELD: Cost = 0.0;
const LOST: Cost = Cost::INFINITY;
/// The highest cost of a position that is not lost, and the limit that lets a search finish.
pub(crate) const UNLIMITED: Cost = 1e30;

/// How far the work on a position has got.
#[derive(Clone, Copy)]
pub(crate) struct Progress<S: Shape> {
    pub cost: Cost,
    /// The attacker's moves that have no answer yet. In a lost position, one that wins.
    pub unanswered: S::Cells,
    /// The cells that the answers so far need.
    pub zone: S::Cells,
}

impl<S: Shape> Progress<S> {
    #[inline(always)]
    fn held(zone: S::Cells) -> Self {
        Self { cost: HELD, unanswered: S::Cells::EMPTY, zone }
    }

    #[inline(always)]
    fn at_cost(cost: Cost, unanswered: S::Cells) -> Self {
        Self { cost, unanswered, zone: S::Cells::EMPTY }
    }

    #[inline(always)]
    pub fn is_held(&self) -> bool {
        self.cost == HELD
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.cost == HELD || self.cost == LOST
    }
}

/// A simplified position with the attacker to move.
#[derive(Clone, Copy)]
pub(crate) struct Node<S: Shape> {
    pub guard: Guard<S>,
    pub key: Key<S::Cells>,
    /// The cells of the pairs that simplifying it has set aside.
    paired: S::Cells,
}

impl<S: Shape> Node<S> {
    /// The simplified position, unless the attacker wins at once. `paired` hears of each pair.
    #[inline(always)]
    pub fn new(
        geometry: &Geometry<S>,
        mut guard: Guard<S>,
        mut paired: impl FnMut([usize; 2]),
    ) -> Option<Self> {
        let before = guard.stones[Attacker as usize];
        let cells = simplify(geometry, &mut guard, &mut paired)?;
        let paired = guard.stones[Attacker as usize] - before;
        Some(Self { paired, ..Self::keyed(guard, cells) })
    }

    #[inline(always)]
    fn keyed(guard: Guard<S>, cells: [S::Cells; 2]) -> Self {
        // The sets alone cannot tell a line of empty cells that the defender has from one he lacks.
        let kind = 1 + u8::from(guard.own.is_empty());
        Self { guard, key: Key { cells, kind }, paired: S::Cells::EMPTY }
    }
}

/// How a position ends, with the move that brings it about if that side is to move.
pub(super) enum Verdict {
    Held(Option<usize>),
    Lost(Option<usize>),
}

/// What became of the defender's turn.
#[derive(Clone, Copy)]
pub(crate) enum Reply<S: Shape> {
    /// He holds with this move, which is in this zone.
    Holds(usize, S::Cells),
    /// His best move costs this much.
    Costs(Cost),
}

/// One of the defender's moves that is still in the running.
#[derive(Clone, Copy)]
struct Answer<S: Shape> {
    cell: usize,
    node: Node<S>,
    cost: Cost,
}

/// One thread's working memory, kept apart from [`Hold`] so that it can be used again.
pub(crate) struct Scratch<S: Shape> {
    pub pairing: Pairing<S>,
    moves: MoveStack,
    answers: Vec<Answer<S>>,
}

impl<S: Shape> Default for Scratch<S> {
    fn default() -> Self {
        Self { pairing: Pairing::new(), moves: MoveStack::default(), answers: Vec::new() }
    }
}

pub(crate) struct Hold<'a, 'b, S: Shape> {
    pub geometry: &'a Geometry<S>,
    pub(super) table: &'a Table<S::Cells, 2>,
    pub(super) marks: Option<&'a Marks>,
    pub scratch: &'a mut Scratch<S>,
    pub budget: &'a mut Budget<'b>,
}

impl<S: Shape> Hold<'_, '_, S> {
    /// Settles a position in which `side` is to move and cannot win at once.
    pub(super) fn root(&mut self, guard: &Guard<S>, side: Side) -> Result<Verdict, Halt> {
        if side == Defender {
            for guard in [guard.maker_breaker(), *guard] {
                if let Reply::Holds(cell, _) = self.reply(&guard, UNLIMITED)? {
                    return Ok(Verdict::Held(Some(cell)));
                }
            }
            return Ok(Verdict::Lost(None));
        }
        if let Some(node) = Node::new(self.geometry, *guard, |_| ())
            && self.search(&node, UNLIMITED)?.is_held()
        {
            return Ok(Verdict::Held(None));
        }
        // Simplifying may have played the winning move for the attacker, so search without it.
        let mut guard = *guard;
        let cells =
            guard.trim(self.geometry.cells_on(guard.open), self.geometry.cells_on(guard.own));
        let node = Node::keyed(guard, cells);
        let attack = self.search(&node, UNLIMITED)?.unanswered.first();
        Ok(Verdict::Lost(Some(attack.expect("simplifying loses the defender nothing"))))
    }

    /// What is known of a node without a search: the table's word, or else a first look.
    #[inline(always)]
    pub fn assess(&mut self, node: &Node<S>) -> Result<Progress<S>, Halt> {
        if node.guard.open.is_empty() {
            return Ok(Progress::held(S::Cells::EMPTY));
        }
        if let Some(progress) = self.recall(node) {
            return Ok(progress);
        }
        self.geometry.cpu.run(
            #[inline(always)]
            || {
                self.budget.spend()?;
                let guard = &node.guard;
                let progress = if guard.own.is_empty() {
                    self.look_for_pairs(guard)
                } else if guard.gaps.exactly(1, guard.own).is_empty() {
                    self.look_without_threats(guard)?
                } else {
                    self.force(guard, HELD)?
                };
                self.record(node, progress, 0);
                Ok(progress)
            },
        )
    }

    /// Searches a node until it is settled, or costs more than `limit`.
    #[inline(always)]
    pub fn search(&mut self, node: &Node<S>, limit: Cost) -> Result<Progress<S>, Halt> {
        self.geometry.cpu.run(
            #[inline(always)]
            || {
                let mut progress = self.assess(node)?;
                if progress.is_settled() {
                    return Ok(progress);
                }
                let nodes_before = self.budget.nodes();
                self.budget.spend()?;
                let result = self.advance(node, &mut progress, limit);
                // Also after a halt, so that the next round goes on from here.
                self.record(node, progress, self.budget.nodes() - nodes_before);
                result.map(|()| progress)
            },
        )
    }

    /// Searches the defender's turn until it is settled, or costs more than `limit`. He must not be
    /// able to win at once.
    #[inline(always)]
    pub fn reply(&mut self, guard: &Guard<S>, limit: Cost) -> Result<Reply<S>, Halt> {
        self.geometry.cpu.run(
            #[inline(always)]
            || {
                let (frame, first) = (self.scratch.moves.frame(), self.scratch.answers.len());
                let reply = self.choose_answer(guard, limit);
                self.scratch.moves.pop(frame);
                self.scratch.answers.truncate(first);
                reply
            },
        )
    }

    #[inline(always)]
    fn advance(
        &mut self,
        node: &Node<S>,
        progress: &mut Progress<S>,
        limit: Cost,
    ) -> Result<(), Halt> {
        let guard = &node.guard;
        if !guard.gaps.exactly(1, guard.own).is_empty() {
            *progress = self.force(guard, limit)?;
            return Ok(());
        }
        // The Maker-Breaker game is the smaller one, and often enough.
        if !guard.own.is_empty()
            && let Some(simpler) = Node::new(self.geometry, guard.maker_breaker(), |_| ())
            && self.assess(&simpler)?.cost <= limit
            && let found = self.search(&simpler, limit)?
            && found.is_held()
        {
            *progress = Progress::held(found.zone | simpler.paired);
            return Ok(());
        }
        self.answer_all(node, progress, limit)
    }

    /// Looks for an answer to each of the attacker's moves in turn, the strongest first.
    #[inline(always)]
    fn answer_all(
        &mut self,
        node: &Node<S>,
        progress: &mut Progress<S>,
        limit: Cost,
    ) -> Result<(), Halt> {
        let geometry = self.geometry;
        let challenges = Challenges::new(geometry, &node.guard, progress.unanswered);
        let marks = self.marks.filter(|_| progress.cost >= guesses::WORTH_SHARING);
        let mut taken = S::Cells::EMPTY;
        loop {
            let untaken = challenges.strongest(progress.unanswered - taken);
            let Some(cell) = untaken.or_else(|| challenges.strongest(progress.unanswered)) else {
                progress.cost = HELD;
                return Ok(());
            };
            let mark =
                marks.filter(|_| untaken.is_some()).map(|marks| marks.claim(node.key.hash(), cell));
            if matches!(mark, Some(None)) {
                taken.insert(cell);
                continue;
            }
            let multiple =
                challenges.multiple(cell, progress.unanswered, !progress.zone.is_empty());
            let share = if limit < UNLIMITED { limit / multiple } else { UNLIMITED };
            match self.reply(&node.guard.play(geometry, Attacker, cell), share)? {
                Reply::Holds(_, zone) => {
                    challenges.refute(geometry, &node.guard, progress, cell, zone)
                }
                Reply::Costs(LOST) => {
                    *progress = Progress::at_cost(LOST, S::Cells::single(cell));
                    return Ok(());
                }
                Reply::Costs(cost) => {
                    progress.cost = (cost * multiple).max(limit * 1.001).min(UNLIMITED);
                    return Ok(());
                }
            }
            if marks.is_some()
                && let Some(theirs) = self.recall(node)
            {
                if theirs.is_settled() {
                    *progress = theirs;
                    return Ok(());
                }
                progress.unanswered &= theirs.unanswered;
                progress.zone |= theirs.zone;
            }
        }
    }

    #[inline(always)]
    fn choose_answer(&mut self, guard: &Guard<S>, limit: Cost) -> Result<Reply<S>, Halt> {
        let geometry = self.geometry;
        let blocks = guard.threats(geometry, guard.open);
        let cells = if blocks.is_empty() { guard.empty } else { blocks };
        let frame = self.scratch.moves.push(cells, guesses::answer_promise(geometry, guard));
        let first = self.scratch.answers.len();
        let mut tried = S::Cells::EMPTY;
        loop {
            let (mut best, mut cheapest, mut second) = (first, LOST, LOST);
            for (index, answer) in self.scratch.answers.iter().enumerate().skip(first) {
                if answer.cost < cheapest {
                    (best, cheapest, second) = (index, answer.cost, cheapest);
                } else {
                    second = second.min(answer.cost);
                }
            }
            let is_new = guesses::wants_another_answer(tried.len(), cheapest);
            let (answer, found) = if is_new && let Some(cell) = self.scratch.moves.take_best(frame)
            {
                if is_shadowed(geometry, guard.open | guard.own, cell, tried) {
                    continue;
                }
                tried.insert(cell);
                let Some(node) = Node::new(geometry, guard.play(geometry, Defender, cell), |_| ())
                else {
                    continue;
                };
                best = self.scratch.answers.len();
                self.scratch.answers.push(Answer { cell, node, cost: LOST });
                (self.scratch.answers[best], self.assess(&node)?)
            } else if cheapest > limit {
                return Ok(Reply::Costs(cheapest));
            } else {
                let answer = self.scratch.answers[best];
                (answer, self.search(&answer.node, limit.min(guesses::patience(cheapest, second)))?)
            };
            if found.is_held() {
                let zone = found.zone | answer.node.paired | S::Cells::single(answer.cell);
                return Ok(Reply::Holds(answer.cell, zone));
            }
            self.scratch.answers[best].cost = found.cost;
        }
    }

    /// The defender threatens to win and the attacker cannot, so the attacker has to block.
    #[inline(always)]
    fn force(&mut self, guard: &Guard<S>, limit: Cost) -> Result<Progress<S>, Halt> {
        let mut zone = guard.threats(self.geometry, guard.own);
        if let (1, Some(block)) = (zone.len(), zone.first()) {
            match self.reply(&guard.play(self.geometry, Attacker, block), limit)? {
                Reply::Holds(_, needed) => zone |= needed,
                Reply::Costs(cost) => return Ok(Progress::at_cost(cost, zone)),
            }
        }
        Ok(Progress::held(zone | safeguards(self.geometry, guard, zone)))
    }

    #[inline(always)]
    fn look_for_pairs(&mut self, guard: &Guard<S>) -> Progress<S> {
        let geometry = self.geometry;
        if let Some(fork) = fork(geometry, guard) {
            return Progress::at_cost(LOST, S::Cells::single(fork));
        }
        match self.scratch.pairing.find(geometry, guard) {
            Ok(pairs) => Progress::held(S::Cells::of(pairs.as_flattened().iter().copied())),
            Err(_) if is_light(geometry, guard) => Progress::held(guard.empty),
            Err(missed) => {
                Progress::at_cost(guesses::maker_breaker_cost(guard, missed), guard.empty)
            }
        }
    }

    #[inline(always)]
    fn look_without_threats(&mut self, guard: &Guard<S>) -> Result<Progress<S>, Halt> {
        let mut cost = guesses::real_cost(guard);
        if let Some(simpler) = Node::new(self.geometry, guard.maker_breaker(), |_| ()) {
            let found = self.assess(&simpler)?;
            if found.is_held() {
                return Ok(Progress::held(found.zone | simpler.paired));
            }
            cost = cost.min(found.cost);
        }
        Ok(Progress::at_cost(cost, guard.empty))
    }

    #[inline(always)]
    fn recall(&self, node: &Node<S>) -> Option<Progress<S>> {
        let (cost, [unanswered, zone]) = self.table.get(&node.key)?;
        Some(Progress { cost: Cost::from_bits(cost as u32), unanswered, zone })
    }

    #[inline(always)]
    fn record(&self, node: &Node<S>, progress: Progress<S>, nodes: u64) {
        let is_outdated =
            self.marks.is_some() && self.recall(node).is_some_and(|known| known.is_settled());
        if !is_outdated {
            let value = (progress.cost.to_bits().into(), [progress.unanswered, progress.zone]);
            self.table.put(&node.key, value, nodes);
        }
    }
}

/// Whether the potential shows that the defender holds, moving second.
#[inline(always)]
pub(crate) fn is_light<S: Shape>(geometry: &Geometry<S>, guard: &Guard<S>) -> bool {
    Weights::new(geometry, &guard.gaps, guard.open)
        .defender_holds_moving_second(geometry, guard.empty)
}

/// The cells to add to `zone` so that it has two of every open line. Without them, the attacker
/// could answer a threat by winning first, once he is given the cells outside the zone.
#[inline(always)]
pub(crate) fn safeguards<S: Shape>(
    geometry: &Geometry<S>,
    guard: &Guard<S>,
    zone: S::Cells,
) -> S::Cells {
    let mut wider = zone;
    for line in guard.open.iter() {
        let gaps = geometry.cells_of(line) & guard.empty;
        let lacking = 2_u32.saturating_sub((gaps & wider).len());
        (gaps - wider).iter().take(lacking as usize).for_each(|cell| wider.insert(cell));
    }
    wider - zone
}

/// A cell on which the attacker makes two threats at once.
#[inline(always)]
fn fork<S: Shape>(geometry: &Geometry<S>, guard: &Guard<S>) -> Option<usize> {
    let mut seen = S::Cells::EMPTY;
    for line in guard.gaps.exactly(2, guard.open).iter() {
        let gaps = geometry.cells_of(line) & guard.empty;
        if (gaps & seen).len() == 1 {
            return (gaps & seen).first();
        }
        seen |= gaps;
    }
    None
}
