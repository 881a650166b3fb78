//! Pairs of boards that a memo kept from one board to the next would take for the same.

use forcewin::{Player, Position};
use forcewin_analysis::deal::with_stones;
use forcewin_analysis::random::Random;

/// How many changes of a board are tried for one that keeps its key.
const TRIES: usize = 64;

/// What two boards have in common: all that some bad key looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Occupied,
    /// All but one side's stones in one half of the board. That defeats a key of only the other
    /// side's stones, and one that has lost its beginning or its end.
    AllBut(Player, Half),
    /// The sum of the numbers of each side's cells.
    Sum,
    /// The stones but not whose they are, as in a key that lacks the side to move.
    SidesSwapped,
    /// The search of one passes through the other, and may leave a bound there.
    TwoMovesOn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Top,
    Bottom,
}

impl Likeness {
    pub const ALL: [Self; 8] = [
        Self::Occupied,
        Self::AllBut(Player::O, Half::Bottom),
        Self::AllBut(Player::X, Half::Top),
        Self::AllBut(Player::O, Half::Top),
        Self::AllBut(Player::X, Half::Bottom),
        Self::Sum,
        Self::SidesSwapped,
        Self::TwoMovesOn,
    ];

    /// Another legal board that is alike in this way, if one is easily found.
    pub fn twin(self, position: &Position, random: &mut Random) -> Option<Position> {
        let game = position.game();
        let stones: Vec<_> = game.cells().map(|cell| position.stone(cell)).collect();
        match self {
            Self::SidesSwapped => {
                let swapped = stones.iter().map(|stone| stone.map(Player::opponent));
                with_stones(game, &swapped.collect::<Vec<_>>())
            }
            Self::TwoMovesOn => any_move(&any_move(position, random)?, random),
            _ => (0..TRIES).find_map(|_| {
                let mut twin = stones.clone();
                for _ in 0..random.between(1, 2) {
                    twin.swap(random.below(stones.len()), random.below(stones.len()));
                }
                (twin != stones && self.holds_for(&stones, &twin))
                    .then(|| with_stones(game, &twin))?
            }),
        }
    }

    /// Whether the two boards are alike in this way.
    fn holds_for(self, a: &[Option<Player>], b: &[Option<Player>]) -> bool {
        let same_cells = |stone| a.iter().zip(b).all(|(&a, &b)| (a == stone) == (b == stone));
        let sums = |stones: &[Option<Player>]| {
            let sum = |side| (0..stones.len()).filter(|&cell| stones[cell] == Some(side)).sum();
            [Player::X, Player::O].map::<_, usize>(sum)
        };
        let half = a.len() / 2;
        match self {
            Self::Occupied => same_cells(None),
            Self::AllBut(side, changed) => {
                let kept = if changed == Half::Top { half..a.len() } else { 0..half };
                same_cells(Some(side.opponent())) && a[kept.clone()] == b[kept]
            }
            Self::Sum => sums(a) == sums(b),
            Self::SidesSwapped | Self::TwoMovesOn => unreachable!("these twins are built directly"),
        }
    }
}

fn any_move(position: &Position, random: &mut Random) -> Option<Position> {
    let moves: Vec<_> = position.legal_moves().collect();
    position.play(moves[random.below(moves.len())]).ok().filter(|next| !next.is_over())
}
