//! A match between two sets of weights, with the same playouts for each.

use std::fmt;

use fastrand::Rng;
use forcewin::{Player, Position};
use forcewin_analysis::tree::Tree;

use super::games::{TREE_BYTES, is_decided, think};
use super::openings::{any_game, even_opening};
use super::weights::Models;
use crate::{Result, Threads};

#[derive(Clone, Copy, clap::Args)]
pub struct Terms {
    /// Even openings, each of which is played with both colours
    #[arg(long, default_value_t = 100)]
    openings: usize,
    /// The playouts for a move in the match
    #[arg(long, default_value_t = 100)]
    match_playouts: u64,
}

/// The first side's share of the points from each opening.
pub struct Score(Vec<f32>);

pub fn duel(sides: [&Models; 2], terms: Terms, seed: u32, threads: Threads) -> Result<Score> {
    let pair = |number: usize| {
        let random = &mut Rng::with_seed(!(u64::from(seed) << 32 | number as u64));
        let game = any_game(random);
        let tree = |side: &usize| {
            Tree::with_weights(game, sides[*side].of(game), TREE_BYTES).expect("K is 5")
        };
        let start = Position::new(game).after(&even_opening(&mut tree(&(number % 2)), random))?;
        let play =
            |order: [usize; 2]| play(&start, order.each_ref().map(tree), terms.match_playouts);
        Ok(play([0, 1]).midpoint(1.0 - play([1, 0])))
    };
    threads.each(terms.openings, pair).map(Score)
}

/// Gives x's points.
fn play(start: &Position, mut trees: [Tree<'_>; 2], playouts: u64) -> f32 {
    let mut position = start.clone();
    loop {
        let opinion = think(&mut trees[position.turn() as usize], &position, playouts);
        if is_decided(&position, &opinion) || position.stone_count() > 100 {
            let points = if opinion.is_settled { opinion.chance } else { 0.5 };
            return if position.turn() == Player::X { points } else { 1.0 - points };
        }
        position = position.play(opinion.moves[0].mv).expect("the tree's moves are legal");
    }
}

impl Score {
    /// The mean, and its standard error.
    pub fn estimate(&self) -> (f32, f32) {
        let count = self.0.len() as f32;
        let mean = self.0.iter().sum::<f32>() / count;
        (mean, self.0.iter().map(|it| (it - mean).powi(2)).sum::<f32>().sqrt() / count)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mean, error) = self.estimate();
        let elo = 400.0 * (mean / (1.0 - mean)).log10();
        let games = 2 * self.0.len();
        write!(
            out,
            "{:.1}% ± {:.1} of {games} games, or {elo:+.0} Elo",
            100.0 * mean,
            196.0 * error
        )
    }
}
