//! A game that forcewin plays against itself, and the samples that it gives.

use fastrand::Rng;
use forcewin::internal::{Model, Stones, evaluator};
use forcewin::{Game, Move, Position};
use forcewin_analysis::tree::{Candidate, Opinion, Tree, Tuning};

use super::openings::{any_opening, even_opening};
use super::sample::{Sample, Target};

pub const TABLE_BYTES: usize = 2 << 30;
pub const TREE_BYTES: usize = 96 << 20;
/// How much of what the next turn has found is added to a turn's chance, as in TD(λ).
const HINDSIGHT: f32 = 0.85;
/// From so many stones on a game is mostly drawn, and gets less thought.
const LATE: usize = 70;
const LONGEST_GAME: usize = 190;

pub struct Played {
    game: Game,
    /// All moves, from the empty board on.
    pub moves: Vec<Move>,
    turns: Vec<Turn>,
    pub samples: Vec<Sample>,
}

struct Turn {
    position: Position,
    opinion: Opinion,
    /// The place among the opinion's moves of the one that was played.
    chosen: usize,
    /// A move that is proved to win.
    win: Option<Move>,
}

/// What the tree thinks of a position after so many more playouts. One move needs none.
pub fn think(tree: &mut Tree<'_>, position: &Position, playouts: u64) -> Opinion {
    tree.turn_to(position);
    tree.grow(1, |_| false);
    if tree.opinion().moves.len() > 1 {
        tree.grow(1, |made| made < playouts);
    }
    tree.opinion()
}

/// Whether a game need not go on.
pub fn is_decided(position: &Position, opinion: &Opinion) -> bool {
    opinion.is_settled || position.stone_count() >= LONGEST_GAME || position.empty_count() < 2
}

impl Played {
    /// Plays until the tree has no doubt of the end. Black wins nearly every game from a natural
    /// opening, which teaches no defence, so most start from an even one.
    pub fn new(game: Game, models: [&Model; 2], playouts: u64, random: &mut Rng) -> Self {
        let tree =
            &mut Tree::with_weights(game, models, TREE_BYTES).expect("the model knows the game");
        let moves = if random.u8(..10) < 3 {
            any_opening(game, 4, random)
        } else {
            even_opening(tree, random)
        };
        let mut position = Position::new(game).after(&moves).expect("an opening is legal");
        let mut played = Self { game, moves, turns: Vec::new(), samples: Vec::new() };
        tree.tuning = Tuning::PRACTICE;
        loop {
            let is_late = position.stone_count() >= LATE;
            let opinion = think(tree, &position, if is_late { playouts / 4 } else { playouts });
            if is_decided(&position, &opinion) {
                played.turns.push(Turn { position, opinion, chosen: 0, win: None });
                return played;
            }
            let sharpness = if played.turns.len() < 8 { 1.2 } else { 3.0 };
            let chosen = draw(&opinion.moves, random, |it| it.merit.powf(sharpness)).unwrap_or(0);
            let mv = opinion.moves[chosen].mv;
            // A search meets many moves that no player would choose, and has to know what follows.
            let is_other = |it: &Candidate| it.mv != mv && it.visits > 0;
            let weigh = |it: &Candidate| f32::from(is_other(it)) * (it.visits as f32).powf(0.3);
            if let Some(other) = draw(&opinion.moves, random, weigh).filter(|_| !is_late) {
                let beside =
                    position.play(opinion.moves[other].mv).expect("the tree's moves are legal");
                let opinion = think(tree, &beside, playouts / 4);
                played.samples.extend(
                    has_choice(&opinion)
                        .then(|| Sample::of_play(game, &opinion, best_chance(&opinion))),
                );
            }
            let next = position.play(mv).expect("the tree's moves are legal");
            played.moves.push(mv);
            played.turns.push(Turn { position, opinion, chosen, win: None });
            position = next;
        }
    }

    /// Gives each of the winner's turns so many `nodes`, from the last one back until one fails.
    /// Gives the number of moves before each of those turns, and the nodes that its win took.
    pub fn solve(
        &mut self,
        models: [&Model; 2],
        nodes: u64,
        random: &mut Rng,
    ) -> Vec<(usize, Option<u64>)> {
        let Turn { position, opinion, .. } = self.turns.last().expect("a game has a turn");
        let winner =
            if opinion.chance > 0.5 { position.turn() } else { position.turn().opponent() };
        let evaluator = opinion.is_settled.then(|| evaluator(self.game, models, TABLE_BYTES));
        let Some(mut evaluator) = evaluator.flatten() else { return Vec::new() };
        evaluator.take_notes();
        let mut solved = Vec::new();
        for turn in self.turns.iter_mut().rev().filter(|turn| turn.position.turn() == winner) {
            let (win, took) = evaluator.win(&Stones::of(&turn.position), nodes);
            turn.win = win.map(|cell| self.game.nth_move(cell));
            solved.push((turn.position.stone_count(), win.map(|_| took)));
            if turn.win.is_none() {
                break;
            }
        }
        self.samples.extend(Sample::of_notes(self.game, evaluator.take_notes(), random));
        solved
    }

    /// All its samples, with those of its turns.
    pub fn into_samples(mut self, random: &mut Rng) -> Vec<Sample> {
        let mut next: Option<f32> = None;
        for Turn { position, opinion, chosen, win } in self.turns.iter().rev() {
            let expected = opinion.moves.get(*chosen).and_then(|it| it.chance);
            let surprise = next.zip(expected).map_or(0.0, |(next, expected)| 1.0 - next - expected);
            let hindsight = if has_choice(opinion) { HINDSIGHT } else { 1.0 };
            let chance = (best_chance(opinion) + hindsight * surprise).clamp(0.0, 1.0);
            let chance = if win.is_some() { 1.0 } else { chance };
            next = Some(chance);
            if !has_choice(opinion) || (position.stone_count() >= LATE && random.u8(..3) > 0) {
                continue;
            }
            self.samples.push(match win.filter(|_| opinion.chance < 0.9) {
                Some(missed) => Sample::new(self.game, opinion.stones, Target::Chance(1.0))
                    .with_move(self.game.index(missed)),
                None => Sample::of_play(self.game, opinion, chance),
            });
        }
        self.samples
    }
}

/// The model is not asked about a forced move or a win by fours.
fn has_choice(opinion: &Opinion) -> bool {
    opinion.moves.len() > 1
}

/// The mean over all moves has bad ones in it, which a player would not choose.
fn best_chance(opinion: &Opinion) -> f32 {
    let best = opinion.moves.first().and_then(|best| best.chance);
    best.map_or(opinion.chance, |best| best.midpoint(opinion.chance))
}

/// The place of a move, drawn by their weights, unless none has any.
fn draw(moves: &[Candidate], random: &mut Rng, weigh: impl Fn(&Candidate) -> f32) -> Option<usize> {
    let mut left = random.f32() * moves.iter().map(&weigh).sum::<f32>();
    moves.iter().position(|it| {
        left -= weigh(it);
        left < 0.0
    })
}
