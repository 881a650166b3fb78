//! One position to learn from, and its bytes in a file.

use forcewin::internal::{Model, SearchSample, layout};
use forcewin::{Game, Move, Player, Position};
use forcewin_analysis::play::mcts::Opinion;

/// A search that has run out of moves counts as one that would take this long.
const HOPELESS: f32 = 1e7;

const MOST_MOVES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub game: Game,
    pub mover: Player,
    /// His stones and the other side's, as bits in board order.
    pub stones: [[u64; 4]; 2],
    /// Good moves: a cell, and how much it counts. Spare places count for nothing.
    pub moves: [[u8; 2]; MOST_MOVES],
    pub target: Target,
}

/// What the model is to say of the whole position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// The logarithm of the work that the proof of a win took.
    Work(f32),
    /// No win was found, and a proof would take more than this.
    MoreWork(f32),
    /// The mover's chance in a game.
    Chance(f32),
}

impl Sample {
    pub const EXTENSION: &str = "samples";

    /// The bytes of a file of these samples.
    pub fn file(samples: &[Self]) -> Vec<u8> {
        let mut bytes = Vec::new();
        samples.iter().for_each(|sample| sample.write(&mut bytes));
        bytes
    }

    pub const BYTES: usize = 64 + 2 * MOST_MOVES + 8;

    pub fn of_search(
        game: Game,
        mover: Player,
        SearchSample { stones, win, work, cost }: SearchSample,
    ) -> Self {
        let (mut moves, work) = ([[0; 2]; _], (work as f32 + cost).min(HOPELESS).ln());
        moves[0] = win.map_or([0; 2], |cell| [cell as u8, u8::MAX]);
        let target = if win.is_some() { Target::Work(work) } else { Target::MoreWork(work) };
        Self { game, mover, stones, moves, target }
    }

    pub fn of_play(Opinion { position, chance, moves }: &Opinion) -> Self {
        let mut sample = Self::new(position, Target::Chance(*chance));
        let most = moves.iter().fold(1, |most, &(_, visits)| most.max(visits));
        let stones = moves.iter().filter(|&&(cell, _)| cell != Move::Pass);
        for (to, &(cell, visits)) in sample.moves.iter_mut().zip(stones) {
            *to = [sample.game.index(cell) as u8, (visits * u32::from(u8::MAX) / most) as u8];
        }
        sample
    }

    /// A position of whose moves nothing is known.
    pub fn new(position: &Position, target: Target) -> Self {
        let (game, mover, mut stones) = (position.game(), position.turn(), [[0; 4]; 2]);
        for (index, cell) in game.cells().enumerate() {
            if let Some(owner) = position.stone(cell) {
                stones[usize::from(owner != mover)][index / 64] |= 1 << (index % 64);
            }
        }
        Self { game, mover, stones, moves: [[0; 2]; _], target }
    }

    pub fn has_stone(&self, side: usize, cell: usize) -> bool {
        self.stones[side][cell / 64] >> (cell % 64) & 1 == 1
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let game = self.game;
        let rule = (Model::rule_row(game, self.mover).expect("the model knows the game")
            - layout::RULES) as u8;
        let (kind, number) = match self.target {
            Target::Work(work) => (0, work),
            Target::MoreWork(work) => (1, work),
            Target::Chance(chance) => (2, chance),
        };
        bytes.extend(self.stones.as_flattened().iter().flat_map(|word| word.to_le_bytes()));
        bytes.extend(self.moves.as_flattened());
        bytes.extend([game.columns() as u8, game.rows() as u8, rule, kind]);
        bytes.extend(number.to_le_bytes());
    }

    pub fn read(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let (words, pairs) = (bytes.as_chunks().0, bytes[64..].as_chunks().0);
        let stones =
            [0, 4].map(|first| std::array::from_fn(|at| u64::from_le_bytes(words[first + at])));
        let [columns, rows, rule, kind, number @ ..] = *words.last()?;
        let (columns, rows) = (columns.into(), rows.into());
        let game = match rule {
            0 => Game::new(columns, rows, 5),
            1 => Game::new(columns, rows, 5).map(Game::with_exact),
            _ => Game::renju(columns, rows),
        };
        let target = [Target::Work, Target::MoreWork, Target::Chance].get(usize::from(kind))?;
        Some(Self {
            game: game.ok().filter(|game| game.area() < 256)?,
            mover: if rule == 3 { Player::O } else { Player::X },
            stones,
            moves: *pairs.first_chunk()?,
            target: target(f32::from_le_bytes(number)),
        })
    }
}
