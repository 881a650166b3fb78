//! Random boards on which both sides have as many stones, and the game goes on.

use forcewin::internal::{Facts, Line};
use forcewin::{Cell, Game, Player, Position};

use crate::lines::stone_moves;
use crate::random::Random;

/// The largest board whose positions are few enough to list.
const LISTED_AREA: usize = 10;

/// How many cells are tried for a stone that suits the style, and then for any that is legal.
const TRIES: usize = 24;

/// Where stones like to go.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Stones avoid the cells where they would leave a line one stone short.
    pub calm: bool,
    /// Stones go next to other stones, beginning in the middle, as in a real game on a large board.
    pub clustered: bool,
}

pub struct Dealer {
    game: Game,
    line_count: usize,
    /// For each cell, the numbers of the lines through it.
    through: Vec<Vec<usize>>,
}

impl Dealer {
    pub fn new(game: Game) -> Self {
        let mut through = vec![Vec::new(); game.area()];
        for (number, line) in Line::all(game).enumerate() {
            line.cells().for_each(|cell| through[game.index(cell)].push(number));
        }
        Self { game, line_count: Line::all(game).count(), through }
    }

    /// A board with `pairs` stones a side, or fewer if it is hard to go on without ending the game.
    pub fn deal(&self, pairs: usize, style: Style, random: &mut Random) -> Position {
        let mut position = Position::new(self.game);
        let mut free: Vec<Cell> = stone_moves(&position).collect();
        let mut counts = vec![[0; 2]; self.line_count];
        for _ in 0..pairs {
            let mut add = |to: &Position| self.add_stone(to, &mut free, &mut counts, style, random);
            match add(&position).and_then(|halfway| add(&halfway)) {
                Some(next) => position = next,
                None => break,
            }
        }
        position
    }

    /// `counts` holds each side's stones in each line.
    fn add_stone(
        &self,
        position: &Position,
        free: &mut Vec<Cell>,
        counts: &mut [[usize; 2]],
        style: Style,
        random: &mut Random,
    ) -> Option<Position> {
        let game = position.game();
        let side = usize::from(position.turn() == Player::O);
        let through = |cell| &self.through[game.index(cell)];
        let threatens =
            |&line: &usize| counts[line][side] + 2 >= game.k() && counts[line][1 - side] == 0;
        let suits = |cell| {
            !(style.calm && through(cell).iter().any(threatens))
                && (!style.clustered || is_near_the_action(position, cell))
        };
        let tries = if style.clustered { TRIES + free.len() } else { TRIES };
        let start = random.below(free.len().max(1));
        let liked = (0..tries.min(4 * free.len())).map(|_| random.below(free.len()));
        let (choice, next) = liked
            .filter(|&choice| suits(free[choice]))
            .chain((start..free.len()).chain(0..start).take(TRIES))
            .filter_map(|choice| Some((choice, position.play(free[choice]).ok()?)))
            .find(|(_, next)| !next.is_over())?;

        let cell = free.swap_remove(choice);
        if Facts::of(game).stones_fall && cell.row > 0 {
            free.push(Cell::new(cell.row - 1, cell.column));
        }
        through(cell).iter().for_each(|&line| counts[line][side] += 1);
        Some(next)
    }
}

fn is_near_the_action(position: &Position, cell: Cell) -> bool {
    let game = position.game();
    let around = |middle: usize| middle.saturating_sub(1)..=middle + 1;
    let is_action = |cell: Cell| {
        position.stone(cell).is_some() || cell == Cell::new(game.rows() / 2, game.columns() / 2)
    };
    around(cell.row).any(|row| around(cell.column).any(|column| is_action(Cell::new(row, column))))
}

/// The most stones that each side can have while a cell is empty.
pub fn most_pairs(game: Game) -> usize {
    (game.area() - 1) / 2
}

/// The position with these stones, given in board order, if x is to move in it.
pub fn with_stones(game: Game, stones: &[Option<Player>]) -> Option<Position> {
    let stones = game.cells().zip(stones).filter_map(|(cell, &stone)| Some((cell, stone?)));
    let position = Position::from_stones(game, stones, None).ok()?;
    (position.turn() == Player::X && !position.is_over()).then_some(position)
}

/// Every position with x to move in a random order, if the game is tiny.
pub fn every_board(game: Game, random: &mut Random) -> Option<Vec<Position>> {
    let cells = Some(game.area()).filter(|&area| area <= LISTED_AREA)? as u32;
    let board = |code: usize| {
        let stone = |cell| [None, Some(Player::X), Some(Player::O)][code / 3_usize.pow(cell) % 3];
        with_stones(game, &(0..cells).map(stone).collect::<Vec<_>>())
    };
    let mut boards: Vec<_> = (0..3_usize.pow(cells)).filter_map(board).collect();
    random.shuffle(&mut boards);
    Some(boards)
}
