//! What the findings of a run add up to.
//!
//! A node asks whether one side, the attacker, wins a position. The side to move *succeeds* if he is
//! the attacker and wins, or the defender and holds. So he succeeds just if some move makes the other
//! side fail. Mirror images and transpositions share a node, which names its moves as on the
//! canonical image.

use std::collections::{HashMap, HashSet};

use forcewin::internal::{Finding, Prospect, Survey, Symmetry};
use forcewin::{Move, Player, Position};

use crate::appraise;
use crate::job::Report;

/// A move gives way when it has come to cost so many times as much as another.
const PATIENCE: f32 = 3.0;

/// Where costs are in nodes, the other move costs so many more: those of its own first jobs.
const CHANGE_NODES: f32 = 1e5;

/// The factor on the cost of each move that must be beaten, or a long line would look as cheap as a
/// short one.
const PER_DEFENCE: f32 = 1.5;

/// Where the model overrates an attack, its appraisals stay low while the work grows. So a move costs at
/// least so many times the nodes that it has had, which lets it give way in spite of the others' tolls.
const PER_SPENT: f32 = 300.0;
/// The first nodes do not count, or a run would try in turn all of several easy wins.
const GRACE_NODES: u64 = 1 << 22;

/// The cost of a move that no search has thought of.
const UNHEARD_OF: f32 = 1e30;

/// The most that a node takes, in a map that is doubling.
const NODE_BYTES: usize = 4 * size_of::<(Key, Node)>();

pub type Key = (Position, Player);

pub struct Node {
    pub state: State,
    /// The nodes of its own jobs and of those below it.
    pub work: u64,
    /// The leads of its latest job.
    pub leads: Vec<Vec<Move>>,
    /// How many jobs had been recorded before its latest.
    pub age: usize,
}

pub enum State {
    /// Its own job has settled it, with the move that succeeds if one does.
    Found(Option<Move>),
    /// The nodes after its moves have settled it likewise.
    Deduced(Option<Move>),
    Split(Split),
}

pub struct Split {
    /// See [`Survey::is_choice`].
    pub is_choice: bool,
    /// The moves that are not known to fail. At a choice, the one being worked on comes first.
    pub moves: Vec<Prospect>,
    /// How many moves there were when the job was split.
    pub count: usize,
    /// Whether no move is left to be added.
    is_complete: bool,
}

/// What a node means to its parent.
#[derive(Clone, Copy)]
pub enum Value {
    Succeeds,
    Fails,
    Costs(f32),
}

pub struct Tree {
    pub root: Position,
    nodes: HashMap<Key, Node>,
    /// How many nodes there are once every move that is listed has had its job.
    promised: usize,
    lead_bytes: usize,
    jobs: usize,
    is_appraised: bool,
}

impl Tree {
    pub fn new(root: Position) -> Self {
        Self {
            root,
            nodes: HashMap::new(),
            promised: 2,
            lead_bytes: 0,
            jobs: 0,
            is_appraised: false,
        }
    }

    /// The most memory that it takes, unless another job is split.
    pub fn bytes(&self) -> usize {
        self.promised * NODE_BYTES + self.lead_bytes
    }

    /// Whether its splits are [appraised](appraise). The first one shows that.
    pub fn is_appraised(&self) -> bool {
        self.is_appraised
    }

    /// A position's node if it has had a job, and what turns that node's moves into the position's.
    pub fn node(
        &self,
        position: &Position,
        attacker: Player,
    ) -> Option<(&Node, impl Fn(Move) -> Move + use<>)> {
        let (symmetry, canonical) = Symmetry::to_canonical(position);
        let (game, back) = (position.game(), symmetry.inverse());
        Some((self.nodes.get(&(canonical, attacker))?, move |mv| back.apply(game, mv)))
    }

    /// What is known of a position, if anything.
    pub fn value(&self, position: &Position, attacker: Player) -> Option<Value> {
        if position.is_over() {
            let holds = position.winner().is_none() && position.turn() != attacker;
            return Some(if holds { Value::Succeeds } else { Value::Fails });
        }
        Some(match &self.node(position, attacker)?.0.state {
            State::Found(Some(_)) | State::Deduced(Some(_)) => Value::Succeeds,
            State::Found(None) | State::Deduced(None) => Value::Fails,
            State::Split(split) => Value::Costs(split.cost()),
        })
    }

    /// The move with which the side to move is known to succeed.
    pub fn good_move(&self, position: &Position, attacker: Player) -> Option<Move> {
        let (node, turned) = self.node(position, attacker)?;
        match node.state {
            State::Found(mv) | State::Deduced(mv) => mv.map(turned),
            State::Split(_) => None,
        }
    }

    /// Takes in what a job has found. That replaces an earlier job's split. Leads only spare work, so
    /// they are left out where they would take over half of what the nodes leave of so many `bytes`.
    pub fn record(&mut self, Report { job, finding, leads }: &Report, bytes: usize) {
        let position = job.position(&self.root).expect("a job's moves are legal");
        let (symmetry, canonical) = Symmetry::to_canonical(&position);
        let turned = |mv| symmetry.apply(position.game(), mv);
        let key = (canonical, job.attacker);
        let work = match self.nodes.get(&key) {
            None => job.nodes,
            Some(Node { state: State::Split(_), work, .. }) => work + job.nodes,
            Some(_) => return self.back_up(job.attacker, &job.path, job.nodes),
        };
        let state = match finding {
            Finding::Succeeds(mv) => State::Found(Some(turned(*mv))),
            Finding::Fails => State::Found(None),
            Finding::Open(Survey { is_choice, moves }) => {
                self.is_appraised |= appraise::applies(&position, job.attacker, *is_choice);
                let moves = moves.iter().map(|&it| Prospect { mv: turned(it.mv), ..it });
                let (is_choice, moves) = (*is_choice, distinct(&key.0, moves));
                self.promised += moves.len();
                let (count, is_complete) = (moves.len(), !is_choice);
                State::Split(Split { is_choice, moves, count, is_complete })
            }
        };
        let has_room = self.bytes() + self.lead_bytes + 2 * lead_bytes(leads) <= bytes;
        let leads = leads.iter().filter(|_| has_room);
        let leads = Vec::from_iter(leads.map(|lead| lead.iter().copied().map(turned).collect()));
        self.lead_bytes += lead_bytes(&leads);
        let earlier = self.nodes.insert(key.clone(), Node { state, work, leads, age: self.jobs });
        self.jobs += 1;
        self.lead_bytes -= earlier.map_or(0, |node| lead_bytes(&node.leads));
        self.review(key);
        self.back_up(job.attacker, &job.path, job.nodes);
    }

    /// Tells each node on a path what has become of the next, after so many more `nodes` of work.
    pub fn back_up(&mut self, attacker: Player, path: &[Move], nodes: u64) {
        for (position, &mv) in self.along(path).iter().zip(path).rev() {
            let after = position.play(mv).expect("the path is legal");
            let (symmetry, canonical) = Symmetry::to_canonical(position);
            let (key, mv) = ((canonical, attacker), symmetry.apply(position.game(), mv));
            let Some(value) = self.value(&after, attacker) else { return };
            let work = self.node(&after, attacker).map_or(0, |(node, _)| node.work);
            let overdue = if self.is_appraised { work.saturating_sub(GRACE_NODES) } else { 0 };
            let least = PER_SPENT * overdue as f32;
            let Some(node) = self.nodes.get_mut(&key) else { return };
            node.work += nodes;
            let State::Split(split) = &mut node.state else { continue };
            match (value, split.moves.iter().position(|it| it.mv == mv)) {
                (Value::Fails, _) => node.state = State::Deduced(Some(mv)),
                (Value::Succeeds, Some(place)) => _ = split.moves.remove(place),
                (Value::Costs(cost), Some(place)) => {
                    split.moves[place].cost = cost.max(least) * split.moves[place].toll
                }
                (_, None) => {}
            }
            self.review(key);
        }
    }

    /// Tells every split below `path` of the moves that have been settled by another way. A journal has
    /// only jobs, so without this a run that goes on would turn away from choices that it has won.
    pub fn catch_up(
        &mut self,
        attacker: Player,
        path: &mut Vec<Move>,
        seen: &mut HashSet<Position>,
    ) {
        let position = self.root.after(path).expect("the path is legal");
        let moves = match self.node(&position, attacker) {
            Some((Node { state: State::Split(split), .. }, turned))
                if seen.insert(Symmetry::canonical(&position)) =>
            {
                Vec::from_iter(split.moves.iter().map(|it| turned(it.mv)))
            }
            _ => Vec::new(),
        };
        for mv in moves {
            path.push(mv);
            self.catch_up(attacker, path, seen);
            path.pop();
        }
        if let Some(Value::Succeeds | Value::Fails) = self.value(&position, attacker) {
            self.back_up(attacker, path, 0);
        }
    }

    /// Makes a node's choice again, and settles it if no move is left.
    fn review(&mut self, key: Key) {
        let Some(Node { state, .. }) = self.nodes.get_mut(&key) else { return };
        let State::Split(split) = state else { return };
        if split.moves.is_empty() && !split.is_complete {
            let moves = key.0.legal_moves().map(|mv| Prospect::new(mv, UNHEARD_OF));
            (split.moves, split.is_complete) = (distinct(&key.0, moves), true);
            self.promised += split.moves.len();
        }
        let Some(present) = split.moves.first() else { return *state = State::Deduced(None) };
        let fee = if self.is_appraised { CHANGE_NODES } else { 0.0 };
        if split.is_choice && split.moves.iter().any(|it| PATIENCE * (it.cost + fee) < present.cost)
        {
            split.moves.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        }
    }

    /// The positions on a path, from the root to its end.
    fn along(&self, path: &[Move]) -> Vec<Position> {
        let mut positions = vec![self.root.clone()];
        for &mv in path {
            positions.push(positions[positions.len() - 1].play(mv).expect("the path is legal"));
        }
        positions
    }
}

impl Split {
    fn cost(&self) -> f32 {
        let costs = self.moves.iter().map(|it| it.cost);
        if self.is_choice {
            costs.fold(UNHEARD_OF, f32::min)
        } else {
            PER_DEFENCE * costs.sum::<f32>()
        }
    }
}

/// The memory that some leads take.
pub fn lead_bytes(leads: &[Vec<Move>]) -> usize {
    leads.iter().map(|lead| 2 * size_of_val(lead) + size_of_val(&lead[..])).sum()
}

/// Those `moves` that are no mirror image of an earlier one.
fn distinct(position: &Position, moves: impl Iterator<Item = Prospect>) -> Vec<Prospect> {
    let mut seen = HashSet::new();
    let is_new = |&Prospect { mv, .. }: &Prospect| {
        seen.insert(Symmetry::canonical(&position.play(mv).expect("the move is legal")))
    };
    moves.filter(is_new).collect()
}
