//! What the model and the quickest searches make of one position, for a Monte Carlo tree search to go by.

use super::shapes::{WithShape, with_shape};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Shape};
use crate::knowledge::fours::quick_win;
use crate::model::{Accumulator, Model, chance};
use crate::rules::{Game, Move, Player, Position};
use crate::system::Cpu;

/// The logarithm of the odds of a move that is too far from the stones to be judged.
const FAR: f32 = -20.0;

/// An estimate of a position, for the side to move. It is no result.
pub enum Evaluation {
    /// He wins by fours, starting here.
    Won(Move),
    /// He must block this four. If that is a foul, the move is a pass.
    Forced(Move),
    /// He has a choice.
    Open {
        /// His chance to win, with a draw as half a win.
        chance: f32,
        /// Whether a pass would lose to fours.
        is_threatened: bool,
        /// The moves that may not lose to those, each with the logarithm of its odds to be the best.
        moves: Vec<(Move, f32)>,
    },
}

/// Evaluates one position of a game after another. None may be over.
pub type Evaluator<'a> = Box<dyn FnMut(&Position) -> Evaluation + 'a>;

impl Model {
    /// An evaluator with these weights, if the model knows the game.
    pub fn evaluator(&self, game: Game) -> Option<Evaluator<'_>> {
        with_shape(game, self)
    }
}

impl<'a> WithShape for &'a Model {
    type Output = Option<Evaluator<'a>>;

    fn with<S: Shape>(self, cpu: S::Cpu, game: Game) -> Self::Output {
        if const { S::Cells::WORDS == 1 } {
            return None;
        }
        // Each accumulator follows the stones of its last position, so each side to move has its own.
        let mut accumulators =
            [Accumulator::new(game, Player::X)?, Accumulator::new(game, Player::O)?];
        let geometry = Geometry::<S>::new(game, cpu)?;
        let geometries = [geometry.clone(), geometry.attacked_by(Player::O)];
        Some(Box::new(move |position| {
            let mover = position.turn();
            let (geometry, accumulator) =
                (&geometries[mover as usize], &mut accumulators[mover as usize]);
            cpu.run(
                #[inline(always)]
                || evaluate(self, accumulator, geometry, &Board::new(geometry, position, mover)),
            )
        }))
    }
}

#[inline(always)]
fn evaluate<S: Shape>(
    model: &Model,
    accumulator: &mut Accumulator,
    geometry: &Geometry<S>,
    board: &Board<S>,
) -> Evaluation {
    let game = geometry.game;
    let at_once = board.threats(geometry, Attacker).first();
    if let Some(cell) = at_once.or_else(|| Some(quick_win(geometry, board)?.cell)) {
        return Evaluation::Won(game.nth_move(cell));
    }
    if let Some(block) = board.threats(geometry, Defender).first() {
        let is_foul = board.is_foul(geometry, Attacker, block);
        return Evaluation::Forced(if is_foul { Move::Pass } else { game.nth_move(block) });
    }
    let threat = quick_win(geometry.swapped(), &board.swap_sides());
    let cells = threat.as_ref().map_or(board.empty(), |run| run.zone.critical() & board.empty());
    let mut cells = board.legal(geometry, Attacker, cells);
    let Some(any) = cells.first() else { return Evaluation::Forced(Move::Pass) };
    let chance = chance(accumulator.evaluate(model, board.stones(), board.empty()));
    let mut moves = Vec::with_capacity(cells.len() as usize);
    for (cell, odds) in accumulator.moves() {
        if cells.contains(cell) {
            moves.push((game.nth_move(cell), odds));
            cells.remove(cell);
        }
    }
    if threat.is_some() {
        moves.extend(cells.iter().map(|cell| (game.nth_move(cell), FAR)));
    } else if moves.is_empty() {
        moves.push((game.nth_move(any), FAR));
    }
    Evaluation::Open { chance, is_threatened: threat.is_some(), moves }
}
