//! Pairings that Black can follow in Renju, as no answer is ever a foul.
//!
//! Black takes a paired cell only when White has its partner, and otherwise passes. So a line with a whole
//! pair gives him no four, and every overline, double four and double three needs two *wild* lines: ones
//! with no white stone, no whole pair, and three cells that are black or paired. A pairing is *tame* if no
//! two wild lines could do that. `docs/proof-format-renju.md` argues this for the step `tame`.
//!
//! The search for one is a random walk that mends one fault at a time. Missing one costs only time.

use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, Shape, hash};

/// Of 1,024 changes that add so many faults, so many are kept.
const TOLERANCE: [u64; 4] = [1024, 150, 25, 4];

/// A pairing on its way to being tame. White is the attacker.
pub(crate) struct Taming<S: Shape> {
    pub pairs: Vec<[usize; 2]>,
    faults: Faults<S>,
    /// The lines without a white stone.
    clear: S::Lines,
    draws: u64,
}

/// What keeps a pairing from being a tame one that stops White.
#[derive(Clone, Copy)]
struct Faults<S: Shape> {
    count: u32,
    lines: S::Lines,
}

impl<S: Shape> Taming<S> {
    pub fn new(geometry: &Geometry<S>, board: &Board<S>, pairs: Vec<[usize; 2]>) -> Self {
        let blocked = board.stones()[Attacker as usize].iter().map(|it| geometry.through(it));
        let clear = blocked.fold(geometry.all_lines, |clear, lines| clear - lines);
        Self { faults: Faults::of(geometry, board, clear, &pairs), pairs, clear, draws: 0 }
    }

    /// With none, Black holds.
    pub fn faults(&self) -> u32 {
        self.faults.count
    }

    /// Tries a new pair on a line that has a fault, or one pair fewer.
    pub fn mend(&mut self, geometry: &Geometry<S>, board: &Board<S>) {
        let Some(line) = self.pick(self.faults.lines) else { return };
        let gaps = geometry.cells_of(line) & board.empty();
        let Some(one) = self.pick(gaps) else { return };
        let adds_a_pair = board.live(Attacker).contains(line) || self.draw(4) > 0;
        let other = self.pick(gaps - S::Cells::single(one)).filter(|_| adds_a_pair);

        let mut pairs = self.pairs.clone();
        pairs.retain(|pair| !pair.contains(&one) && other.is_none_or(|it| !pair.contains(&it)));
        pairs.extend(other.map(|other| [one, other]));
        let faults = Faults::of(geometry, board, self.clear, &pairs);
        let added = faults.count.saturating_sub(self.faults.count) as usize;
        if TOLERANCE.get(added).is_some_and(|&kept| self.draw(1024) < kept) {
            (self.pairs, self.faults) = (pairs, faults);
        }
    }

    fn pick(&mut self, set: impl BitSet) -> Option<usize> {
        set.iter().nth(self.draw(set.len().into()) as usize)
    }

    /// A number below `end`. Every walk draws the same ones, so a proof finds the pairing again.
    fn draw(&mut self, end: u64) -> u64 {
        self.draws += 1;
        ((hash(1, [self.draws].into_iter()) >> 32) * end) >> 32
    }
}

impl<S: Shape> Faults<S> {
    fn of(geometry: &Geometry<S>, board: &Board<S>, clear: S::Lines, pairs: &[[usize; 2]]) -> Self {
        let (mut served, paired) =
            (S::Lines::EMPTY, S::Cells::of(pairs.as_flattened().iter().copied()));
        for &[one, other] in pairs {
            served |= geometry.through(one) & geometry.through(other);
        }
        let reachable = paired | board.stones()[Defender as usize];
        let is_wild = |&line: &usize| (geometry.cells_of(line) & reachable).len() >= 3;
        // A line that White could fill is a fault already.
        let open = board.live(Attacker) - served;
        let wild = S::Lines::of((clear - served - open).iter().filter(is_wild));

        let (mut lines, mut crossings) = (open, S::Cells::EMPTY);
        for line in wild.iter() {
            for other in wild.iter().take_while(|&other| other < line) {
                let [one, two] = [line, other].map(|it| geometry.cells_of(it));
                let risky = match (one & two).len() {
                    4 if ((one | two) - reachable).is_empty() => one & two,
                    4 => continue,
                    _ => one & two & paired,
                };
                if let Some(cell) = risky.first() {
                    crossings.insert(cell);
                    lines |= S::Lines::of([line, other]);
                }
            }
        }
        Self { count: 2 * open.len() + crossings.len(), lines }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Fixed;
    use crate::rules::{Game, Move, Player, Position};
    use crate::system::Portable;

    /// Whether Black, who answers in the `pairs` and otherwise passes, never loses or fouls.
    fn holds(position: &Position, pairs: &[[usize; 2]]) -> bool {
        let game = position.game();
        let empty = |&cell: &usize| position.stone(game.cell(cell)).is_none();
        (0..game.area()).filter(empty).all(|cell| {
            let pair = pairs.iter().find(|pair| pair.contains(&cell));
            let answer = pair.map_or(Move::Pass, |[one, other]| game.nth_move(one + other - cell));
            let after = position.play(game.cell(cell)).unwrap();
            let end = if after.is_over() { after } else { after.play(answer).unwrap() };
            end.winner() != Some(Player::O) && (end.is_over() || holds(&end, pairs))
        })
    }

    #[test]
    fn black_can_follow_a_tame_pairing_against_every_order_of_moves() {
        let (mut rng, mut verdicts) = (fastrand::Rng::with_seed(1), [0; 2]);
        for (columns, rows) in [(7, 7), (9, 2), (6, 6)].repeat(1500) {
            let game = Game::renju(columns, rows).unwrap();
            let geometry = Geometry::<Fixed<Portable, 1, 1, 5>>::new(game, Portable).unwrap();
            let geometry = &geometry.attacked_by(Player::O);
            let mut cells = Vec::from_iter(0..game.area());
            rng.shuffle(&mut cells);
            let side = |draw: u8| if draw < 160 { Player::X } else { Player::O };
            let stones = cells[6..].iter().map(|&cell| (game.cell(cell), side(rng.u8(..))));
            let position = Position::from_stones(game, stones, Some(Player::O));
            let Some(position) = position.ok().filter(|it| !it.is_over()) else { continue };
            let board = &Board::new(geometry, &position, Player::O);
            let mut taming = Taming::new(geometry, board, cells[..6].as_chunks().0.to_vec());
            let is_false = !holds(&position, &taming.pairs);
            assert!(!is_false || taming.faults() > 0, "{position:?}");
            verdicts[0] += usize::from(is_false && board.live(Attacker).is_empty());
            (0..20).for_each(|_| taming.mend(geometry, board));
            assert!(taming.faults() > 0 || holds(&position, &taming.pairs), "{position:?}");
            verdicts[1] += usize::from(taming.faults() == 0 && !taming.pairs.is_empty());
        }
        assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
    }
}
