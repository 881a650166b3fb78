//! Collecting the branches for a [book of wins](super::wins) while a proof is being written.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::wins;
use crate::bits::BitSet;
use crate::rules::{CellSet, Game, Player, Position};
use crate::search::strategy::{Sink, Token, WonBranch};

/// Takes the parts of the proof that x wins, and keeps the branches that a search should be spared.
pub struct Harvest {
    game: Game,
    least_weight: u32,
    /// The stones of x and of o after the moves that were hard to find, however small their proof.
    hard: HashSet<[CellSet; 2]>,
    /// For each branch of the part, by its place: 1, and the weights of the branches that it leads to.
    weights: Vec<u32>,
    /// The branches that are open, each with the places of those that it leads to.
    open: Vec<(usize, Vec<usize>)>,
    /// What is known of the branch that closes next.
    closing: Option<WonBranch>,
    kept: Vec<WonBranch>,
}

impl Harvest {
    /// It keeps the branches that lead to at least so many others, on a board of at most 256 cells.
    pub fn new(game: Game, least_weight: u32) -> Self {
        let (hard, weights, open, kept) = Default::default();
        Self { game, least_weight, hard, weights, open, closing: None, kept }
    }

    /// Keeps the branch for this position, if the proof has one, and all that lead to it.
    pub fn insist_on(&mut self, position: &Position) {
        self.hard.insert(stones(position));
    }

    /// The number of branches so far, and the book's file.
    pub fn finish(self) -> (usize, Vec<u8>) {
        (self.kept.len(), wins::write(self.game, self.kept))
    }

    fn close(&mut self) {
        let (place, mut next) = self.open.pop().expect("a branch is open");
        next.sort_unstable();
        next.dedup();
        let mut weight = next.iter().fold(1_u32, |sum, &it| sum.saturating_add(self.weights[it]));
        if let Some(branch) = self.closing.take() {
            if self.hard.contains(&branch.stones) {
                weight = weight.max(self.least_weight);
            }
            self.kept.extend((weight >= self.least_weight).then_some(branch));
        }
        self.weights[place] = weight;
    }

    fn lead_to(&mut self, place: u64) {
        self.open.last_mut().into_iter().for_each(|(_, next)| next.push(place as usize));
    }
}

impl Sink for Harvest {
    fn put(&mut self, token: Token<'_>) -> ControlFlow<()> {
        match token {
            // A part that cites others has no zone, so it serves only its own position.
            Token::Claim(position, _) if position.turn() == Player::O => {
                let zone = [CellSet::of(0..self.game.area()); 4];
                self.kept.push(WonBranch { stones: stones(position), zone });
                self.weights.clear();
            }
            Token::Open => {
                self.lead_to(self.place());
                self.open.push((self.weights.len(), Vec::new()));
                self.weights.push(0);
            }
            Token::See(place) | Token::Like(place) => self.lead_to(place),
            Token::Won(branch) => self.closing = Some(*branch),
            Token::Close => self.close(),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn place(&self) -> u64 {
        self.weights.len() as u64
    }

    fn takes_likes(&self) -> bool {
        true
    }
}

fn stones(position: &Position) -> [CellSet; 2] {
    [Player::X, Player::O].map(|side| *position.stones_of(side))
}
