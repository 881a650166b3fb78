//! The games and the first moves that training starts from.

use fastrand::Rng;
use forcewin::{Cell, Game, Move, Position, WinRule};
use forcewin_analysis::tree::Tree;

/// An even opening is looked at with so many playouts, and then with ten times as many.
const GLANCE: u64 = 4;

/// Mostly 15x15. The model knows a board only by its edges, so a few others teach it the rest.
pub fn any_game(random: &mut Rng) -> Game {
    let (rule, may_be_large) = match random.u8(..20) {
        0..9 => (WinRule::Freestyle, true),
        9..12 => (WinRule::Exact, false),
        _ => (WinRule::Renju, false),
    };
    let size = match random.u8(..20) {
        0 => random.usize(10..15),
        1..4 if may_be_large => 20,
        _ => 15,
    };
    Game::new(size, size, 5).and_then(|game| game.with_rule(rule)).expect("it is within the limits")
}

/// A few stones near each other, and now and then one further off. `margin` keeps their middle
/// from the edge.
pub fn any_opening(game: Game, margin: usize, random: &mut Rng) -> Vec<Move> {
    let mut middle = |size: usize| random.usize(margin..size - margin);
    let centre = Cell::new(middle(game.rows()), middle(game.columns()));
    let (length, mut moves) =
        (random.usize(2..=5) + random.usize(..=3) * random.usize(..2), Vec::new());
    let widest = random.usize(3..=7);
    while moves.len() < length {
        let reach = [1, 2, 2, 3, 3, 4, 7][random.usize(..widest)];
        let mut near = |at: usize| (at + random.usize(..=2 * reach)).wrapping_sub(reach);
        let cell = Cell::new(near(centre.row), near(centre.column));
        if game.contains(cell) && !moves.contains(&cell.into()) {
            moves.push(cell.into());
        }
    }
    moves
}

/// One in which the `tree` gives neither side much the better chance, unless it hardly ever does.
pub fn even_opening(tree: &mut Tree<'_>, random: &mut Rng) -> Vec<Move> {
    let margin = random.usize(1..=4);
    for tries in 0.. {
        let moves = any_opening(tree.game(), margin, random);
        tree.turn_to(&Position::new(tree.game()).after(&moves).expect("eight stones end no game"));
        let mut is_even = |playouts| {
            tree.grow(1, |made| made < playouts);
            (tree.opinion().chance - 0.5).abs() < 0.15 + tries as f32 / 300.0
        };
        if is_even(GLANCE) && is_even(10 * GLANCE) {
            return moves;
        }
    }
    unreachable!("in the end any opening is even enough")
}
