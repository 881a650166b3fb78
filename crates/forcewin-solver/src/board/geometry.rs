//! A game's lines, worked out once.

use super::permutation::Permutation;
use super::spread::Spread;
use super::tally::Tally;
use super::{Shape, Side};
use crate::bits::BitSet;
use crate::rules::{Facts, Game, Line, Player};

/// Which cells and [lines](Line) of a game meet.
///
/// A board does not know which colour attacks. In Renju, where that matters, its geometry does.
#[derive(Clone)]
pub(crate) struct Geometry<S: Shape> {
    pub cpu: S::Cpu,
    pub game: Game,
    /// What is true of both sides.
    pub facts: Facts,
    /// What is true of the defender.
    pub defender: Facts,
    /// In Renju, the side that may play no foul.
    pub black: Option<Side>,
    /// In Renju, the geometry with the other attacker.
    swapped: Option<Box<Self>>,
    pub all_cells: S::Cells,
    pub all_lines: S::Lines,
    /// The rows, the columns, and the diagonals of either kind.
    pub directions: [S::Lines; 4],
    /// Every way to turn or mirror the board that keeps the rules, except leaving it as it is.
    pub symmetries: Vec<Permutation>,
    pub(super) tally: Tally<S>,
    spread: Spread<S>,
    cells_of: Vec<S::Cells>,
    through: Vec<S::Lines>,
    star: Vec<S::Cells>,
    spoilt_by: [Vec<S::Lines>; 2],
    overlapped_from: Vec<[S::Lines; 2]>,
}

impl<S: Shape> Geometry<S> {
    /// Whether `game` is small enough for this shape.
    pub fn fits(game: Game) -> bool {
        game.k() <= S::MAX_K
            && game.area() <= 64 * S::Cells::WORDS
            && Line::all(game).count() <= 64 * S::Lines::WORDS
    }

    /// The geometry of `game` with x as the attacker, unless it is too large for this shape.
    pub fn new(game: Game, cpu: S::Cpu) -> Option<Self> {
        if !Self::fits(game) {
            return None;
        }
        let (all_cells, mut all_lines) = (S::Cells::of(0..game.area()), S::Lines::EMPTY);
        let facts = Facts::of(game);
        let mut cells_of = Vec::new();
        let mut through = vec![S::Lines::EMPTY; game.area()];
        let mut spoilt_by = through.clone();
        let mut star = vec![S::Cells::EMPTY; game.area()];
        let mut overlapped_from = vec![[S::Lines::EMPTY; 2]; game.area()];
        let mut directions = [S::Lines::EMPTY; 4];
        for (number, line) in Line::all(game).enumerate() {
            let cells = S::Cells::of(line.cells().map(|cell| game.index(cell)));
            let [before, after] = line.flanks();
            all_lines.insert(number);
            directions[line.direction as usize].insert(number);
            cells_of.push(cells);
            let flanks =
                S::Cells::of([before, after].into_iter().flatten().map(|it| game.index(it)));
            for cell in cells.iter() {
                through[cell].insert(number);
                star[cell] |= cells | flanks;
            }
            let ends = [(cells.first(), after), (cells.last(), before)];
            for (end, (cell, beyond_other_end)) in ends.into_iter().enumerate() {
                if let (Some(cell), Some(_)) = (cell, beyond_other_end) {
                    overlapped_from[cell][end].insert(number);
                }
            }
            for flank in flanks.iter().filter(|_| !facts.any_full_line_wins) {
                spoilt_by[flank].insert(number);
            }
        }
        let geometry = Self {
            cpu,
            game,
            facts,
            defender: Facts::of_side(game, Player::O),
            black: None,
            swapped: None,
            all_cells,
            all_lines,
            directions,
            symmetries: Permutation::all(game),
            tally: Tally::new(all_lines, &through, &spoilt_by),
            spread: Spread::new(&cells_of, directions),
            cells_of,
            through,
            star,
            spoilt_by: [spoilt_by.clone(), spoilt_by],
            overlapped_from,
        };
        if !facts.has_fouls {
            return Some(geometry);
        }
        let swapped = Some(Box::new(geometry.clone().with_black(Side::Defender)));
        Some(Self { swapped, ..geometry.with_black(Side::Attacker) })
    }

    fn with_black(mut self, black: Side) -> Self {
        self.spoilt_by[black.other() as usize].fill(S::Lines::EMPTY);
        self.black = Some(black);
        Self { defender: Facts::of_side(self.game, self.attacker().opponent()), ..self }
    }

    /// The geometry for this attacker.
    pub fn attacked_by(mut self, attacker: Player) -> Self {
        let is_other = attacker != self.attacker();
        match self.swapped.take_if(|_| is_other) {
            Some(other) => Self { swapped: Some(Box::new(self)), ..*other },
            None => self,
        }
    }

    /// The attacker's colour. Where that makes no difference, it is x.
    #[inline(always)]
    pub fn attacker(&self) -> Player {
        if self.black == Some(Side::Defender) { Player::O } else { Player::X }
    }

    /// The geometry for a board whose sides have been [swapped](super::Board::swap_sides). It
    /// cannot be swapped back.
    #[inline(always)]
    pub fn swapped(&self) -> &Self {
        self.swapped.as_deref().unwrap_or(self)
    }

    #[inline(always)]
    pub fn cells_of(&self, line: usize) -> S::Cells {
        self.cells_of[line]
    }

    /// The cells that lie on any of these lines.
    #[cfg_attr(not(target_os = "unknown"), inline(always))]
    pub fn cells_on(&self, lines: S::Lines) -> S::Cells {
        let mut cells = S::Cells::EMPTY;
        for line in lines.iter() {
            cells |= self.cells_of(line);
        }
        cells
    }

    /// Like [`Self::cells_on`], for each direction apart. It is faster where the lines are many.
    #[inline(always)]
    pub fn cells_by_direction(&self, lines: S::Lines) -> [S::Cells; 4] {
        if Spread::<S>::PAYS {
            return self.spread.of(lines);
        }
        let mut cells = [S::Cells::EMPTY; 4];
        for (cells, direction) in cells.iter_mut().zip(self.directions) {
            *cells = self.cells_on(lines & direction);
        }
        cells
    }

    /// The cells that lie on at least one of these lines, and those on at least two.
    #[cfg_attr(not(target_os = "unknown"), inline(always))]
    pub fn coverage(&self, lines: S::Lines) -> [S::Cells; 2] {
        let (mut once, mut twice) = (S::Cells::EMPTY, S::Cells::EMPTY);
        for line in lines.iter() {
            twice |= once & self.cells_of(line);
            once |= self.cells_of(line);
        }
        [once, twice]
    }

    #[inline(always)]
    pub fn through(&self, cell: usize) -> S::Lines {
        self.through[cell]
    }

    /// The cells of the lines through `cell`, and their flanks.
    #[inline(always)]
    pub fn star(&self, cell: usize) -> S::Cells {
        self.star[cell]
    }

    /// The lines that a stone of `side` on `cell` would make too long to win.
    #[inline(always)]
    pub fn spoilt_by(&self, side: Side, cell: usize) -> S::Lines {
        self.spoilt_by[side as usize][cell]
    }

    /// The lines that start on `cell` and are overlapped by the next one, and those that end on it
    /// and are overlapped by the one before.
    #[inline(always)]
    pub fn overlapped_from(&self, cell: usize) -> [S::Lines; 2] {
        self.overlapped_from[cell]
    }
}
