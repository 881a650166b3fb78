//! A position as the model takes it in: cells, their views, and the lines that join them.

use super::layout::LINE_KINDS;
use super::views::Field;
use crate::bits::BitSet;
use crate::board::{Board, Shape, Side};
use crate::rules::{CellSet, Game, Line};

/// The model's input. It can follow one position after another, and is quickest if they are alike.
pub struct Graph {
    /// The empty cells that are near enough to the stones to be judged.
    pub cells: Vec<u16>,
    /// For each of them, the rows of its views.
    pub views: Vec<[u16; 8]>,
    /// The live lines of each kind, as their cells.
    pub lines: [Vec<[u16; 5]>; LINE_KINDS],
    all_lines: Vec<[u16; 5]>,
    stones: [CellSet; 2],
    field: Field,
}

impl Graph {
    pub(crate) fn new(game: Game) -> Self {
        let cells_of = |line: Line| {
            let mut cells = line.cells().map(|cell| game.index(cell) as u16);
            [(); 5].map(|()| cells.next().expect("the game is five in a row"))
        };
        Self {
            cells: Vec::new(),
            views: Vec::new(),
            lines: Default::default(),
            all_lines: Line::all(game).map(cells_of).collect(),
            stones: [CellSet::EMPTY; 2],
            field: Field::new(game),
        }
    }

    /// Takes in a board on which the attacker is to move.
    #[inline(always)]
    pub(crate) fn show<S: Shape>(&mut self, board: &Board<S>) {
        self.show_stones(board.stones().map(BitSet::resize), board.empty().resize());
        for (kind, lines) in self.lines.iter_mut().enumerate() {
            let side = if kind < LINE_KINDS / 2 { Side::Attacker } else { Side::Defender };
            lines.clear();
            for line in board.gaps().exactly(2 + kind % 3, board.live(side)).iter() {
                lines.push(self.all_lines[line]);
            }
        }
    }

    fn show_stones(&mut self, stones: [CellSet; 2], empty: CellSet) {
        for (side, now) in stones.into_iter().enumerate() {
            (now ^ self.stones[side]).iter().for_each(|cell| self.field.toggle(side, cell));
        }
        self.stones = stones;
        // Every cell is written, and only the notable ones are kept, which spares a branch.
        let (room, mut count) = (empty.len() as usize, 0);
        self.cells.resize(room, 0);
        self.views.resize(room, [0; 8]);
        for cell in empty.iter() {
            let (views, is_notable) = self.field.views(cell);
            (self.cells[count], self.views[count]) = (cell as u16, views);
            count += usize::from(is_notable);
        }
        self.cells.truncate(count);
        self.views.truncate(count);
    }
}
