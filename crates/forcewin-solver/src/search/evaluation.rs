//! What the model and the quickest searches make of one position, for the search for a best try.

use super::notes::Note;
use super::seeker::Seeker;
use super::shapes::{WithShape, with_shape};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Shape};
use crate::knowledge::fours::quick_win;
use crate::model::{Forecast, Graph, Model};
use crate::rules::{Game, Player, Stones};
use crate::system::Cpu;

/// The logarithm of the odds of a move that is too far from the stones to be judged.
const FAR: f32 = -20.0;

/// An estimate of a position, for the side to move. It is no result.
pub enum Evaluation<'a> {
    /// He wins by fours, starting on this cell.
    Won(usize),
    /// He cannot stop a five.
    Lost,
    /// He has no cell left.
    Drawn,
    /// He must block a four on this cell.
    Forced(usize),
    /// He has a choice.
    Open {
        /// The logarithm of his odds to win, with a draw as half a win.
        odds: f32,
        /// The logarithm of the nodes that a proof of his win would take.
        work: f32,
        /// Whether a pass would lose to fours.
        is_threatened: bool,
        /// The cells that may not lose to those, each with the logarithm of its odds to be the best.
        moves: &'a mut [(u16, f32)],
    },
}

/// Takes one position of a game after another.
pub trait Evaluator: Send {
    /// What it makes of these stones.
    fn evaluate(&mut self, stones: &Stones) -> Evaluation<'_>;

    /// A cell with which the side to move wins, if so many `nodes` prove one, and the nodes that
    /// were used. A second search goes on where the first stopped.
    fn win(&mut self, stones: &Stones, nodes: u64) -> (Option<usize>, u64);

    /// The stack that such a search needs. A thread with less makes a new one for each.
    fn stack_bytes(&self) -> usize;

    /// For training: what those searches have found since the last call. The first gives nothing.
    fn take_notes(&mut self) -> Vec<(Stones, Note)>;

    /// For training: the model's input.
    fn graph(&mut self, stones: &Stones) -> &Graph;
}

/// An evaluator with these weights for x's turns and for o's, and so many `bytes` for its tables,
/// if the model knows the game.
pub fn evaluator<'a>(
    game: Game,
    models: [&'a Model; 2],
    bytes: usize,
) -> Option<Box<dyn Evaluator + 'a>> {
    Model::number(game, Player::X).and_then(|_| with_shape(game, (models, bytes)))
}

impl<'a> WithShape for ([&'a Model; 2], usize) {
    type Output = Option<Box<dyn Evaluator + 'a>>;

    fn with<S: Shape>(self, cpu: S::Cpu, game: Game) -> Self::Output {
        if const { S::Cells::WORDS == 1 } {
            return None;
        }
        let ((models, bytes), geometry) = (self, Geometry::<S>::new(game, cpu)?);
        Some(Box::new(ShapedEvaluator {
            models,
            geometries: [geometry.clone(), geometry.attacked_by(Player::O)],
            seekers: [Seeker::new(bytes / 2)?, Seeker::new(bytes / 2)?],
            moves: Vec::new(),
        }))
    }
}

/// The arrays have an item for each side to move.
struct ShapedEvaluator<'a, S: Shape> {
    models: [&'a Model; 2],
    geometries: [Geometry<S>; 2],
    seekers: [Seeker<S>; 2],
    moves: Vec<(u16, f32)>,
}

impl<S: Shape> Evaluator for ShapedEvaluator<'_, S> {
    fn evaluate(&mut self, stones: &Stones) -> Evaluation<'_> {
        self.geometries[0].cpu.run(
            #[inline(always)]
            || self.evaluate_board(stones.mover as usize, &self.board(stones)),
        )
    }

    fn win(&mut self, stones: &Stones, nodes: u64) -> (Option<usize>, u64) {
        let (mover, board) = (stones.mover as usize, self.board(stones));
        self.seekers[mover].win(&self.geometries[mover], self.models[mover], &board, nodes)
    }

    fn stack_bytes(&self) -> usize {
        Board::<S>::STACK_BYTES + (64 << 10)
    }

    fn take_notes(&mut self) -> Vec<(Stones, Note)> {
        let sides = self.seekers.iter_mut().zip(&self.geometries);
        sides.flat_map(|(seeker, geometry)| seeker.take_notes(geometry)).collect()
    }

    fn graph(&mut self, stones: &Stones) -> &Graph {
        let (board, game) = (self.board(stones), self.geometries[0].game);
        self.seekers[stones.mover as usize].workspace.scratch.network(game, &board).0
    }
}

impl<S: Shape> ShapedEvaluator<'_, S> {
    #[inline(always)]
    fn board(&self, Stones { sets, mover }: &Stones) -> Board<S> {
        Board::with(&self.geometries[*mover as usize], sets.map(BitSet::resize))
    }

    #[inline(always)]
    fn evaluate_board(&mut self, mover: usize, board: &Board<S>) -> Evaluation<'_> {
        let (geometry, model) = (&self.geometries[mover], self.models[mover]);
        let at_once = board.threats(geometry, Attacker).first();
        if let Some(cell) = at_once.or_else(|| Some(quick_win(geometry, board)?.cell)) {
            return Evaluation::Won(cell);
        }
        let blocks = board.threats(geometry, Defender);
        if let Some(block) = blocks.first() {
            let is_lost = blocks.len() > 1 || board.is_foul(geometry, Attacker, block);
            return if is_lost { Evaluation::Lost } else { Evaluation::Forced(block) };
        }
        let threat = quick_win(geometry.swapped(), &board.swap_sides());
        let is_threatened = threat.is_some();
        let cells = threat.map_or(board.empty(), |run| run.zone.critical());
        let mut cells = board.legal(geometry, Attacker, cells);
        if cells.is_empty() {
            return if is_threatened { Evaluation::Lost } else { Evaluation::Drawn };
        }

        let scratch = &mut self.seekers[mover].workspace.scratch;
        let (Forecast { odds, work }, activations) = scratch.forecast(model, geometry.game, board);
        self.moves.clear();
        for (cell, odds) in activations.moves(model, 1.0) {
            if cells.contains(cell) {
                self.moves.push((cell as u16, odds));
            }
        }
        if is_threatened {
            self.moves.iter().for_each(|&(cell, _)| cells.remove(cell.into()));
            self.moves.extend(cells.iter().map(|cell| (cell as u16, FAR)));
        } else if self.moves.is_empty() {
            let game = geometry.game;
            let middlemost =
                cells.iter().min_by_key(|&cell| game.distance_from_centre(game.cell(cell)));
            self.moves.extend(middlemost.map(|cell| (cell as u16, FAR)));
        }
        Evaluation::Open { odds, work, is_threatened, moves: &mut self.moves }
    }
}
