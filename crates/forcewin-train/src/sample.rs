//! One position to learn from, and its bytes in a file.

use forcewin::Game;
use forcewin::internal::Lesson;

/// A search that has run out of moves counts as one that would take this long.
const HOPELESS: f32 = 1e7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub game: Game,
    /// The attacker's stones and the defender's, as bits in board order.
    pub stones: [[u64; 4]; 2],
    /// The cell that wins, if one was found.
    pub win: Option<u8>,
    /// The logarithm of the work that the proof took, or without a win, that it would take at least.
    pub work: f32,
}

impl Sample {
    pub const BYTES: usize = 72;

    pub fn new(game: Game, Lesson { stones, win, work, cost }: Lesson) -> Self {
        Self {
            game,
            stones,
            win: win.map(|cell| cell as u8),
            work: (work as f32 + cost).min(HOPELESS).ln(),
        }
    }

    /// A position with `attacker` to move, of which nothing is known.
    #[cfg(test)]
    pub fn of(position: &forcewin::Position, attacker: forcewin::Player) -> Self {
        let (game, mut stones) = (position.game(), [[0; 4]; 2]);
        for (index, cell) in game.cells().enumerate() {
            if let Some(owner) = position.stone(cell) {
                stones[usize::from(owner != attacker)][index / 64] |= 1 << (index % 64);
            }
        }
        Self { game, stones, win: None, work: 0.0 }
    }

    pub fn has_stone(&self, side: usize, cell: usize) -> bool {
        self.stones[side][cell / 64] >> (cell % 64) & 1 == 1
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        let game = self.game;
        bytes.extend(self.stones.as_flattened().iter().flat_map(|word| word.to_le_bytes()));
        bytes.extend([
            game.columns() as u8,
            game.rows() as u8,
            game.is_exact().into(),
            self.win.unwrap_or(u8::MAX),
        ]);
        bytes.extend(self.work.to_le_bytes());
    }

    pub fn read(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let (words, _) = bytes.as_chunks();
        let stones =
            [0, 4].map(|first| std::array::from_fn(|at| u64::from_le_bytes(words[first + at])));
        let [columns, rows, is_exact, win, work @ ..] = words[8];
        let game =
            Game::new(columns.into(), rows.into(), 5).ok().filter(|game| game.area() < 256)?;
        let game = if is_exact == 1 { game.with_exact() } else { game };
        Some(Self {
            game,
            stones,
            win: (win != u8::MAX).then_some(win),
            work: f32::from_le_bytes(work),
        })
    }
}
