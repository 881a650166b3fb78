//! Thinking about one position: the tree search and the solver take turns.
//!
//! The tree picks the *contenders*, the few moves that deserve attention, and estimates them. The
//! solver looks for the proofs that the tree has hopes of. Only what the solver finds is a result.
//!
//! The turns are measured in nodes, so the clock decides only where they end.

use std::collections::HashMap;

use forcewin::internal::Stopwatch;
use forcewin::{Answer, Move, Outcome, Position, Question};

use super::Advice;
use super::survey::{Survey, Topic, standing};
use crate::metered::Metered;
use crate::natural;
use crate::tree::{NODES_PER_PLAYOUT, Opinion, Tree};

/// The playouts of the first turn. They take a few milliseconds.
const FIRST_TURN: u64 = 400;
/// In a survey, the tree's turns grow no longer than this, so that the solver gets the later ones.
const LONGEST_TURN_IN_A_SURVEY: u64 = 30_000;
/// The nodes that a survey's question gets for each playout of a turn, times the board's cells.
const SURVEY_WORK: u64 = 2000;
/// The most nodes for playing a proved win or loss out.
const LINE_NODES: u64 = 20_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To find the move to play. A proof that all moves lose is of no help with that.
    Play,
    /// To say all about the contenders.
    Advise,
    /// Also to prove the outcome and the distance of every move.
    Survey,
}

pub struct Deliberation<'a, 'b> {
    pub(super) solver: &'a mut Metered<'b>,
    /// None if the model does not know the game.
    pub(super) tree: Option<&'a mut Tree<'static>>,
    pub(super) survey: Survey<'a>,
    /// The moves to choose from, the most natural first.
    moves: Vec<Move>,
    purpose: Purpose,
    /// How many contenders there are.
    pub(super) top: usize,
    /// For contenders that are proved to win or lose, what came of playing them out.
    pub(super) lines: HashMap<Move, PlayedOut>,
    pub(super) clock: Stopwatch,
}

pub(super) struct PlayedOut {
    /// It starts with the move, and may have no more.
    pub line: Vec<Move>,
    /// Whether the winner hurries and the loser delays.
    pub is_shortest: bool,
}

impl<'a, 'b> Deliberation<'a, 'b> {
    /// The tree is told that the `barred` moves lose.
    pub fn new(
        solver: &'a mut Metered<'b>,
        tree: Option<&'a mut Tree<'static>>,
        position: &'a Position,
        (purpose, top): (Purpose, usize),
        barred: &[Move],
    ) -> Self {
        let (clock, mut tree) = (Stopwatch::start(), tree.filter(|_| !position.is_over()));
        if let Some(tree) = &mut tree {
            tree.turn_to(position);
            solver.grow(position.game(), 0, |threads, goes_on| tree.grow(threads, goes_on));
            barred.iter().for_each(|&mv| tree.refute(mv));
        }
        let mut moves = natural::sensible_first(position);
        moves.retain(|mv| !barred.contains(mv));
        let (survey, lines) = (Survey::new(position), HashMap::new());
        Self { solver, tree, survey, moves, purpose, top, lines, clock }
    }

    /// Takes in what an answer about the position has proved.
    pub fn learn(&mut self, answer: &Answer) {
        self.survey.learn(answer);
    }

    /// Takes longer and longer turns, until all is said, a limit is reached, or `goes_on` disagrees
    /// once it has seen the tree's opinion.
    pub fn run(&mut self, publish: &mut dyn FnMut(&Advice), goes_on: impl Fn(&Opinion) -> bool) {
        let surveys = self.purpose == Purpose::Survey || self.tree.is_none();
        let mut turn = FIRST_TURN;
        if self.tree.is_none() {
            // Most small games end here.
            self.ask(Topic::Everything, 2 * turn);
        }
        while !self.is_done() && self.solver.stop().is_none() {
            let playouts = if surveys { turn.min(LONGEST_TURN_IN_A_SURVEY) } else { turn };
            if !self.take_turn(playouts, &goes_on) {
                break;
            }
            for topic in Topic::ALL.into_iter().filter(|_| surveys) {
                if self.survey.is_open(topic) && !self.is_done() {
                    publish(&self.advice());
                    self.ask(topic, turn);
                }
            }
            if !surveys && !self.is_done() {
                publish(&self.advice());
            }
            turn = turn.saturating_add(if surveys { turn } else { turn / 4 });
        }
        if self.purpose != Purpose::Play {
            self.contenders().into_iter().for_each(|mv| self.play_out(mv));
        }
    }

    pub(super) fn is_done(&self) -> bool {
        let is_proved = |&mv: &Move| self.survey.of(mv).outcome.is_some();
        let is_known = self.survey.root.outcome.is_some();
        match self.purpose {
            _ if self.moves.is_empty() => true,
            Purpose::Play => is_known,
            Purpose::Advise => is_known && self.contenders().iter().all(is_proved),
            Purpose::Survey => !Topic::ALL.into_iter().any(|topic| self.survey.is_open(topic)),
        }
    }

    fn ask(&mut self, topic: Topic, turn: u64) {
        let position = self.survey.position;
        let nodes = turn.saturating_mul(SURVEY_WORK) / position.game().area() as u64;
        self.survey.learn(&self.solver.briefly(position, topic.question(), nodes));
    }

    /// One turn of the tree, and the solver's that follow from it. Gives whether to go on.
    fn take_turn(&mut self, playouts: u64, goes_on: impl Fn(&Opinion) -> bool) -> bool {
        let (position, Some(tree)) = (self.survey.position, &mut self.tree) else { return true };
        self.solver.grow(position.game(), playouts, |threads, goes_on| tree.grow(threads, goes_on));
        let opinion = tree.opinion();
        // A win or a loss that the tree is sure of is worth at least one try at its proof.
        if !opinion.is_settled && !goes_on(&opinion) {
            return false;
        }
        if self.survey.root.outcome.is_none() {
            let is_playing = self.purpose == Purpose::Play && !opinion.is_settled;
            let share = if is_playing { share_for_win(&opinion) } else { share(&opinion) };
            let answer = self.solver.briefly(position, Question::new(), nodes(playouts, share));
            self.survey.learn(&answer);
        }
        // When a contender is refuted, the next move takes its place.
        let mut attended = Vec::new();
        while !self.is_done()
            && self.solver.stop().is_none()
            && let Some(mv) = self.contenders().into_iter().find(|mv| !attended.contains(mv))
        {
            self.attend_to(mv, playouts, opinion.moves.first().is_some_and(|best| best.mv == mv));
            attended.push(mv);
        }
        let has_a_choice = |it: Opinion| it.moves.iter().filter(|it| !it.loses).count() != 1;
        match self.purpose {
            Purpose::Play if opinion.is_settled => goes_on(&opinion),
            Purpose::Play => self.tree.iter().any(|tree| has_a_choice(tree.opinion())),
            _ => true,
        }
    }

    /// Sharpens a contender's estimate, and tries to prove its outcome. The tree's favourite has had
    /// its playouts already.
    fn attend_to(&mut self, mv: Move, playouts: u64, is_favourite: bool) {
        if self.survey.of(mv).outcome.is_none() {
            let after = &self.survey.position.play(mv).expect("the move is legal");
            let own = if is_favourite { 0 } else { playouts / (self.top as u64 - 1).max(4) };
            let share = match self.opinion_after((mv, after), own) {
                Some(reply) if self.purpose == Purpose::Play && !reply.is_settled => {
                    share_for_win(&reply).clamp(0.02, 0.25)
                }
                reply => reply.map_or(1.0, |reply| share(&reply)) / self.top.min(8) as f32,
            };
            let answer = self.solver.briefly(after, Question::new(), nodes(playouts, share));
            self.survey.learn_after((mv, after), &answer);
        }
        match (self.survey.of(mv).outcome, &mut self.tree) {
            (Some(Outcome::Loss), Some(tree)) => tree.refute(mv),
            (Some(Outcome::Win), _) if self.purpose != Purpose::Play => self.play_out(mv),
            _ => {}
        }
    }

    /// What the tree thinks of the position `after` a move, once that has had so many more playouts.
    pub(super) fn opinion_after(
        &mut self,
        branch @ (_, after): (Move, &Position),
        playouts: u64,
    ) -> Option<Opinion> {
        let tree = self.tree.as_mut().filter(|_| !after.is_over())?;
        if playouts > 0 || tree.opinion_of(after).is_none() {
            self.solver.grow(after.game(), playouts, |threads, goes_on| {
                tree.grow_branch(branch, threads, goes_on)
            });
        }
        tree.opinion_of(after)
    }

    /// Finds the line of a proved win or loss, if that costs little: the shortest, or else any.
    fn play_out(&mut self, mv: Move) {
        let is_decisive = matches!(self.survey.of(mv).outcome, Some(Outcome::Win | Outcome::Loss));
        if !is_decisive || self.lines.contains_key(&mv) {
            return;
        }
        let after = self.survey.position.play(mv).expect("the move is legal");
        let mut line = |is_shortest| {
            let question = Question::new().line(true).shortest(is_shortest);
            let answer = self.solver.briefly(&after, question, LINE_NODES);
            let line = [mv].into_iter().chain(answer.line).collect();
            answer.stopped.is_none().then_some(PlayedOut { line, is_shortest })
        };
        let nothing = PlayedOut { line: vec![mv], is_shortest: false };
        let played_out = line(true).or_else(|| line(false)).unwrap_or(nothing);
        self.lines.insert(mv, played_out);
    }

    /// The best moves: by what is proved, then as the tree has them, and then the most natural.
    pub(super) fn contenders(&self) -> Vec<Move> {
        let opinion = self.tree.as_ref().map(|tree| tree.opinion());
        let candidates = opinion.as_ref().map_or(&[][..], |opinion| &opinion.moves);
        let mut moves = self.moves.clone();
        moves.sort_by_cached_key(|&mv| {
            let finding = self.survey.of(mv);
            let is_named = self.survey.best == Some(mv) && finding.outcome != Some(Outcome::Loss);
            let is_safe = opinion.is_none() && finding.outcome == Some(Outcome::Draw);
            let place = candidates.iter().position(|it| it.mv == mv).unwrap_or(usize::MAX);
            (standing(finding.outcome, finding.plies), !is_named, !is_safe, place)
        });
        moves.truncate(self.top);
        moves
    }
}

/// The solver's turn as a multiple of the tree's, to look for the win of the side to move.
fn share_for_win(opinion: &Opinion) -> f32 {
    share_at(opinion.chance)
}

/// The same, to look for the win of either side.
fn share(opinion: &Opinion) -> f32 {
    if opinion.is_settled { 16.0 } else { share_at(opinion.chance.max(1.0 - opinion.chance)) }
}

fn share_at(chance: f32) -> f32 {
    match chance {
        0.93.. => 1.5,
        0.7.. => 0.3,
        0.35.. => 0.04,
        _ => 0.01,
    }
}

fn nodes(playouts: u64, share: f32) -> u64 {
    (playouts as f32 * share * NODES_PER_PLAYOUT as f32) as u64
}
