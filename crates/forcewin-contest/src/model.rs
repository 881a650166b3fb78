//! A small search that can be told to misunderstand the game.
//!
//! It never supplies an answer that is printed. It predicts those of wrong programs, and its count
//! of steps, unlike the solver's of nodes, is the same on every processor.

use std::cmp::Reverse;
use std::collections::HashMap;

use forcewin::internal::Facts;
use forcewin::{Cell, Game, Player, Position};
use forcewin_analysis::random::Random;

use super::case::Reply;
use super::lines::{Line, Lines, Track};

/// The weight of a complete line. Each empty cell halves it.
const COMPLETE: u64 = 1 << 32;

/// What a node costs apart from the cells that it looks at.
const NODE_STEPS: usize = 64;

/// The steps that may still be taken.
pub struct Effort(pub u64);

/// The effort ran out.
#[derive(Debug)]
pub struct TooHard;

impl Effort {
    pub fn spend(&mut self, steps: usize) -> Result<(), TooHard> {
        self.0 = self.0.saturating_sub(steps as u64);
        if self.0 == 0 { Err(TooHard) } else { Ok(()) }
    }
}

/// The game as some program understands it.
#[derive(Clone, Copy)]
pub struct Beliefs {
    /// The lines that count for nothing.
    pub blind_to: [Option<Track>; 2],
    /// The plies within which a win of x is noticed.
    pub x_sight: usize,
    /// The plies within which a win of o is noticed.
    pub o_sight: usize,
    pub draws_win: bool,
    pub gravity: bool,
    pub exact: bool,
}

impl Beliefs {
    pub fn correct(game: Game) -> Self {
        Self {
            blind_to: [None; 2],
            x_sight: usize::MAX,
            o_sight: usize::MAX,
            draws_win: false,
            gravity: Facts::of(game).stones_fall,
            exact: !Facts::of(game).any_full_line_wins,
        }
    }
}

pub struct Model<'a> {
    game: Game,
    beliefs: Beliefs,
    /// The lines that one side or the other may yet complete.
    lines: Vec<&'a Line>,
    stones: Vec<Option<Player>>,
    /// The empty cells of the given board. The game lasts at most as many plies.
    free: Vec<usize>,
    memo: HashMap<u64, bool>,
    effort: &'a mut Effort,
}

/// What the lines say about one position.
struct Survey {
    /// The cells on which each side would win with its next stone.
    x_wins_at: Vec<usize>,
    o_wins_at: Vec<usize>,
    /// The weight of the lines that x has time to complete.
    potential: u64,
    /// For each cell, the weight of those through it.
    weights: Vec<u64>,
}

impl<'a> Model<'a> {
    pub fn new(
        lines: &'a Lines,
        position: &Position,
        beliefs: Beliefs,
        effort: &'a mut Effort,
    ) -> Self {
        let game = lines.game;
        let stones: Vec<_> = game.cells().map(|cell| position.stone(cell)).collect();
        let lacks = |line: &Line, side| line.cells.iter().all(|&cell| stones[cell] != Some(side));
        let is_live = |line: &&Line| {
            !beliefs.blind_to.contains(&Some(line.track))
                && (lacks(line, Player::X) || lacks(line, Player::O))
        };
        let lines = lines.all.iter().filter(is_live).collect();
        let free = (0..stones.len()).filter(|&cell| stones[cell].is_none()).collect();
        Self { game, beliefs, lines, stones, free, memo: HashMap::new(), effort }
    }

    /// The first of `cells` on which x can play and force a win.
    pub fn first_win(mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Reply, TooHard> {
        let at_once = self.survey(0)?.x_wins_at;
        for cell in cells {
            let index = self.game.index(cell);
            if at_once.contains(&index) || (self.is_playable(index) && self.after(index, 0, 0)?) {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// Whether x wins after the stone of this ply, which completes no line, has gone on `cell`.
    fn after(&mut self, cell: usize, ply: usize, key: u64) -> Result<bool, TooHard> {
        let key = key ^ Random::new((2 * cell + ply % 2) as u64).bits();
        if let Some(&known) = self.memo.get(&key) {
            return self.effort.spend(NODE_STEPS).map(|()| known);
        }
        self.stones[cell] = Some([Player::X, Player::O][ply % 2]);
        let wins = self.x_wins(ply + 1, key)?;
        self.stones[cell] = None;
        self.memo.insert(key, wins);
        Ok(wins)
    }

    fn x_wins(&mut self, ply: usize, key: u64) -> Result<bool, TooHard> {
        if ply == self.free.len() {
            return Ok(self.beliefs.draws_win);
        }
        let is_xs_turn = ply.is_multiple_of(2);
        let Survey { x_wins_at, o_wins_at, potential, weights } = self.survey(ply)?;
        let (wins, threats) =
            if is_xs_turn { (x_wins_at, o_wins_at) } else { (o_wins_at, x_wins_at) };
        if !wins.is_empty() {
            return Ok(is_xs_turn);
        }
        // Without gravity o can always take the heaviest cell, which keeps the potential from
        // growing (Erdős and Selfridge).
        let is_held = !self.beliefs.gravity && potential << u8::from(is_xs_turn) < COMPLETE;
        if !self.beliefs.draws_win && (potential == 0 || is_held) {
            return Ok(false);
        }
        let mut moves = threats;
        if moves.is_empty() {
            moves.extend(self.free.iter().filter(|&&cell| self.is_playable(cell)));
            moves.sort_by_key(|&cell| Reverse(weights[cell]));
        }
        for cell in moves {
            if self.after(cell, ply, key)? == is_xs_turn {
                return Ok(is_xs_turn);
            }
        }
        Ok(!is_xs_turn)
    }

    fn survey(&mut self, ply: usize) -> Result<Survey, TooHard> {
        let k = self.game.k();
        self.effort.spend(NODE_STEPS + self.lines.len() * k + self.stones.len())?;
        let end = self.beliefs.x_sight.min(self.free.len());
        let x_moves_left = end.div_ceil(2).saturating_sub(ply.div_ceil(2));
        let sees_o_win = (ply | 1) < self.beliefs.o_sight;
        let weights = vec![0; self.stones.len()];
        let mut survey =
            Survey { x_wins_at: Vec::new(), o_wins_at: Vec::new(), potential: 0, weights };
        for line in &self.lines {
            let count =
                |side| line.cells.iter().filter(|&&cell| self.stones[cell] == Some(side)).count();
            let (x, o) = (count(Player::X), count(Player::O));
            if o == 0 && k - x <= x_moves_left && !self.is_overline(line, Player::X) {
                let weight = COMPLETE >> (k - x);
                survey.potential += weight;
                line.cells.iter().for_each(|&cell| survey.weights[cell] += weight);
                if x + 1 == k {
                    survey.x_wins_at.extend(self.playable_gap(line));
                }
            }
            if x == 0 && o + 1 == k && sees_o_win && !self.is_overline(line, Player::O) {
                survey.o_wins_at.extend(self.playable_gap(line));
            }
        }
        Ok(survey)
    }

    fn is_overline(&self, line: &Line, side: Player) -> bool {
        self.beliefs.exact && line.flanks.iter().any(|&cell| self.stones[cell] == Some(side))
    }

    fn playable_gap(&self, line: &Line) -> Option<usize> {
        line.cells.iter().copied().find(|&cell| self.is_playable(cell))
    }

    fn is_playable(&self, cell: usize) -> bool {
        let floats = || self.stones.get(cell + self.game.columns()) == Some(&None);
        self.stones[cell].is_none() && !(self.beliefs.gravity && floats())
    }
}

#[cfg(test)]
mod tests {
    use forcewin::Solver;

    use super::*;
    use forcewin_analysis::deal::{Dealer, Style, most_pairs};

    #[test]
    fn with_correct_beliefs_the_model_agrees_with_the_solver() {
        for game in
            ["3,3,3", "4,4,4", "4,4,3,exact", "5,4,3,gravity", "5,4,3,gravity,exact", "9,1,2"]
        {
            let game: Game = game.parse().unwrap();
            let (lines, mut random, mut solver) = (Lines::new(game), Random::new(1), Solver::new());
            for _ in 0..300 {
                let pairs = random.between(2, most_pairs(game));
                let style = Style { calm: random.one_in(2), clustered: false };
                let board = Dealer::new(lines.game).deal(pairs, style, &mut random);
                let mut effort = Effort(u64::MAX);
                let model = Model::new(&lines, &board, Beliefs::correct(game), &mut effort);
                let expected = solver.first_win(&board).unwrap();
                assert_eq!(model.first_win(game.cells()).unwrap(), expected, "{board:?}");
            }
        }
    }
}
