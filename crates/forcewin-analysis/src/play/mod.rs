//! The solver's move in a game against the user: a best one if it can tell, or else its best try.

mod guided;
pub mod tree;

use std::time::Duration;

use forcewin::internal::{Deadline, by_promise};
use forcewin::{Answer, Cell, Move, Outcome, Position, Question, Reason, Solver};

use crate::lines;
use tree::Tree;

/// Further down the list of candidates, one move looks as odd as another.
const MOST_TRIES: usize = 16;

/// How hard to think about a move.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The most time.
    pub time: Duration,
    /// The tree search takes more time than this where the choice is close, and less where it is clear.
    pub usual_time: Duration,
    /// The position is searched for so many nodes, however long that takes on a busy machine.
    pub least_nodes: u64,
    /// The most nodes beyond those, of which each playout of the tree search counts as one.
    pub most_nodes: Option<u64>,
}

impl Effort {
    /// All of this time, since none can be saved for later.
    pub const fn of(time: Duration) -> Self {
        Self { time, usual_time: Duration::MAX, least_nodes: 0, most_nodes: None }
    }
}

/// Chooses moves, and keeps its tree search from one to the next.
pub struct Chooser {
    tree_bytes: usize,
    tree: Option<Tree<'static>>,
}

/// A move, and what is proved about the position. With an unknown outcome it is only a best try.
pub struct Choice {
    pub mv: Move,
    pub outcome: Outcome,
    pub plies: Option<usize>,
}

struct Thinker<'a> {
    solver: &'a mut Solver,
    position: &'a Position,
    deadline: Deadline,
    nodes_left: u64,
    /// The moves to choose from, the most natural first. There is at least one.
    candidates: Vec<Move>,
}

impl Chooser {
    /// The tree takes at most so many bytes, beside the solver's memory.
    pub fn new(tree_bytes: usize) -> Self {
        Self { tree_bytes, tree: None }
    }

    /// The move to play, unless the game is over.
    pub fn choose(
        &mut self,
        solver: &mut Solver,
        position: &Position,
        effort: Effort,
    ) -> Option<Choice> {
        let (deadline, game) = (Deadline::after(effort.time), position.game());
        let (nodes_left, candidates) =
            (effort.most_nodes.unwrap_or(u64::MAX), candidates(position));
        let mut thinker = Thinker { solver, position, deadline, nodes_left, candidates };
        let kept = self.tree.take().filter(|tree| tree.game() == game);
        self.tree = kept.or_else(|| Tree::new(game, self.tree_bytes));
        // The model judges a cell by the stones near it, so it has nothing to say of an empty board.
        let tree = self.tree.as_mut().filter(|_| position.stone_count() > 0);
        (!position.is_over()).then(|| thinker.choose(tree, effort))
    }
}

impl Default for Chooser {
    fn default() -> Self {
        Self::new(16 << 20)
    }
}

impl Thinker<'_> {
    fn choose(&mut self, tree: Option<&mut Tree<'_>>, effort: Effort) -> Choice {
        let at_least = self.solver.solve(self.position, &Question::new().nodes(effort.least_nodes));
        // The tree search comes back to the position, and a survey does not.
        let parts = if tree.is_some() { 100 } else { 3 };
        let known = Choice::of(&at_least)
            .or_else(|| Choice::of(&self.ask(self.position, Question::new(), parts)));
        match known {
            Some(choice) => self.best_of_its_kind(choice),
            None => {
                tree.and_then(|tree| self.guided(tree, effort)).unwrap_or_else(|| self.survey())
            }
        }
    }

    /// The move to play in a position whose outcome is `known`.
    fn best_of_its_kind(&mut self, known: Choice) -> Choice {
        if known.outcome == Outcome::Draw { self.natural(known) } else { self.by_distance(known) }
    }

    /// The quickest win or the longest defence, as far as there is time to tell.
    fn by_distance(&mut self, known: Choice) -> Choice {
        let exact = Question::new().shortest(true);
        if let Some(choice) = Choice::of(&self.ask(self.position, exact.clone(), 3)) {
            return if choice.outcome == Outcome::Loss { self.natural(choice) } else { choice };
        }
        if known.outcome == Outcome::Win {
            return known;
        }
        // The quick losses are the first to be measured, so one that is left open is a long one.
        let moves = self.ask(self.position, exact.all_moves(true), 2).moves;
        let length = |mv: &&Move| {
            let found = moves.iter().find(|found| found.cell == **mv);
            found.and_then(|found| found.plies).unwrap_or(usize::MAX)
        };
        let mv = self.candidates.iter().rev().max_by_key(length).copied();
        Choice::unmeasured(mv.unwrap_or(known.mv), Outcome::Loss)
    }

    /// The most natural move that is shown to do just as well as the `known` one.
    fn natural(&mut self, known: Choice) -> Choice {
        let question = Question::new().shortest(known.plies.is_some());
        let mut candidates = self.candidates.clone().into_iter().take(MOST_TRIES);
        let is_as_good = |&mv: &Move| {
            mv == known.mv || {
                let Choice { outcome, plies, .. } = self.try_out(mv, question.clone(), 2);
                (outcome, plies) == (known.outcome, known.plies)
            }
        };
        let mv = candidates.find(is_as_good);
        Choice { mv: mv.unwrap_or(known.mv), ..known }
    }

    /// The most natural move that stands up to a search for its refutation.
    fn survey(&mut self) -> Choice {
        let survey = self.ask(self.position, Question::new().all_moves(true), 3);
        if let Some(choice) = Choice::of(&survey) {
            return if choice.outcome == Outcome::Draw { choice } else { self.by_distance(choice) };
        }
        let is_lost = |mv| survey.moves.iter().any(|m| (m.cell, m.outcome) == (mv, Outcome::Loss));
        for mv in self.candidates.clone().into_iter().filter(|&mv| !is_lost(mv)) {
            let outcome = match self.try_out(mv, Question::new(), 2).outcome {
                Outcome::Loss => continue,
                Outcome::Win => Outcome::Win,
                // That this move draws does not show that no other wins.
                _ => Outcome::Unknown(Reason::Time),
            };
            return Choice::unmeasured(mv, outcome);
        }
        self.by_distance(Choice::unmeasured(self.candidates[0], Outcome::Loss))
    }

    /// What comes of a candidate, for the side that plays it.
    fn try_out(&mut self, mv: Move, question: Question, parts: u32) -> Choice {
        let next = self.position.play(mv).expect("the candidates are legal");
        let answer = self.ask(&next, question, parts);
        let outcome = answer.outcome.opposite();
        Choice { mv, outcome, plies: answer.plies.map(|plies| plies + 1) }
    }

    /// Asks a question, for at most one of so many `parts` of the time and the nodes that are left.
    fn ask(&mut self, position: &Position, question: Question, parts: u32) -> Answer {
        let time =
            self.deadline.left().map(|left| left / parts).into_iter().chain(question.time).min();
        let nodes =
            if self.must_stop(self.deadline) { 0 } else { self.nodes_left / u64::from(parts) };
        let nodes = question.nodes.map_or(nodes, |most| most.min(nodes));
        let answer = self.solver.solve(position, &question.time(time).nodes(nodes));
        self.nodes_left = self.nodes_left.saturating_sub(answer.nodes);
        answer
    }

    fn must_stop(&self, deadline: Deadline) -> bool {
        deadline.has_passed() || self.solver.watched_by().is_interrupted()
    }
}

impl Choice {
    /// A move of which nothing is proved.
    pub fn tried(mv: Move) -> Self {
        Self::unmeasured(mv, Outcome::Unknown(Reason::Time))
    }

    fn unmeasured(mv: Move, outcome: Outcome) -> Self {
        Self { mv, outcome, plies: None }
    }

    fn of(answer: &Answer) -> Option<Self> {
        answer.best_move.map(|mv| Self { mv, outcome: answer.outcome, plies: answer.plies })
    }
}

/// The stone that looks best at a glance, for a side that may not pass. It is a foul if all are.
pub fn natural_stone(position: &Position) -> Cell {
    let empty = position.game().cells().filter(|&cell| position.play(cell).is_ok());
    let mut stones = candidates(position).into_iter().filter_map(Move::cell).chain(empty);
    stones.next().expect("the game goes on")
}

/// The legal moves by their promise, and then from the centre outwards. However short the time, a
/// win at once is never missed, nor allowed if it can be helped.
fn candidates(position: &Position) -> Vec<Move> {
    let (game, mover) = (position.game(), position.turn());
    let off_centre = |cell| {
        let (down, across) = game.off_centre(cell);
        down * down + across * across
    };
    let mut moves: Vec<Move> = position.legal_moves().collect();
    moves.sort_by_key(|mv| mv.cell().map_or(usize::MAX, off_centre));
    // The mover's lines count double, since he is a move ahead on them.
    let mut moves = by_promise(position, &[mover, mover, mover.opponent()], moves);
    let threats = lines::winning_moves(position, mover.opponent());
    let loses_at_once =
        |mv| position.play(mv).is_ok_and(|next| threats.iter().any(|&mv| next.play(mv).is_ok()));
    if !moves.iter().all(|&mv| loses_at_once(mv)) {
        moves.retain(|&mv| !loses_at_once(mv));
    }
    moves.sort_by_cached_key(|&mv| !position.would_win(mover, mv));
    moves
}

#[cfg(test)]
mod tests;
