//! Dealing boards until one serves a purpose.

use std::collections::HashSet;

use forcewin::internal::Symmetry;
use forcewin::{Cell, Game, Player, Position};
use forcewin_analysis::deal::{Dealer, Style, most_pairs};
use forcewin_analysis::random::Random;

use super::case::{FEWEST_PAIRS, Reply};
use super::lines::Lines;
use super::mistake::Mistake;
use super::model::{Beliefs, Effort, Model, TooHard};
use super::twin::Likeness;

/// The steps within which a board has to be settled. Harder ones are passed over.
const BOARD_STEPS: u64 = 2_000_000;

/// The steps after which an aim is given up.
const AIM_STEPS: u64 = 100_000_000;

/// In a tiny game, an aim is given up sooner: after this many steps for each possible board.
const STEPS_FOR_EACH_BOARD: u64 = 1000;

/// On a board of at most this many cells, each of them is the answer to some case.
const COVERED_AREA: usize = 16;

/// What dealing costs for each cell of the board.
const DEAL_STEPS: usize = 100;

/// Boards with up to about twice this many empty cells can usually be settled.
const OPEN_PAIRS: usize = 12;

/// What a case is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A board on which a program with this mistake answers wrongly.
    Mistake(Mistake),
    /// Two boards in a row that are alike but have different answers.
    Twins(Likeness),
    /// A board with a win and then one without, for an answer that is not reset.
    WinThenNone,
    /// A board with as few stones as are allowed.
    Emptiest,
    /// A board with as few empty cells as are allowed, and a win.
    Fullest,
    /// A board whose first win is this cell.
    Answer(Cell),
    Any,
}

impl Aim {
    /// Every aim for `game`, the most telling first.
    pub fn all(game: Game) -> Vec<Self> {
        let mut all: Vec<_> = Mistake::all(game).into_iter().map(Self::Mistake).collect();
        let mut pairs = Likeness::ALL.map(Self::Twins).into_iter();
        // Even a short file gets the first kind of pair.
        all.splice(6..6, pairs.next());
        all.extend([Self::WinThenNone, Self::Emptiest, Self::Fullest].into_iter().chain(pairs));
        all.extend(game.cells().filter(|_| game.area() <= COVERED_AREA).map(Self::Answer));
        all
    }

    /// How many boards it takes.
    pub fn size(self) -> usize {
        if matches!(self, Self::Twins(_) | Self::WinThenNone) { 2 } else { 1 }
    }
}

/// A source of boards that are legal under the contest's statement, and of which none is a turn or
/// a mirror image of another.
pub struct Aimer<'a> {
    lines: &'a Lines,
    dealer: Dealer,
    pub random: Random,
    fewest_pairs: usize,
    seen: HashSet<Position>,
    /// The steps that are left for the present aim.
    effort: Effort,
}

impl<'a> Aimer<'a> {
    /// Each side will have at least `fewest_pairs` stones.
    pub fn new(lines: &'a Lines, seed: u64, fewest_pairs: usize) -> Self {
        let (dealer, random) = (Dealer::new(lines.game), Random::new(seed));
        Self { lines, dealer, random, fewest_pairs, seen: HashSet::new(), effort: Effort(0) }
    }

    /// New boards for `aim`, unless a fixed amount of work finds none.
    pub fn find(&mut self, aim: Aim) -> Option<Vec<Position>> {
        let area = self.lines.game.area();
        let boards = 3_u64.saturating_pow(area as u32);
        self.effort = Effort(AIM_STEPS.min(boards.saturating_mul(STEPS_FOR_EACH_BOARD)));
        while self.effort.spend(DEAL_STEPS * area).is_ok() {
            if let Some(boards) = self.attempt(aim) {
                self.seen.extend(boards.iter().map(Symmetry::canonical));
                return Some(boards);
            }
        }
        None
    }

    /// Whether a board from elsewhere is legal and not yet seen. If so, it is marked as seen.
    pub fn admit(&mut self, board: &Position) -> bool {
        board.stone_count() >= 2 * self.fewest_pairs && self.seen.insert(Symmetry::canonical(board))
    }

    fn attempt(&mut self, aim: Aim) -> Option<Vec<Position>> {
        let board = self.deal(aim);
        let truth = self.settle(&board)?;
        let (mut boards, hits) = (vec![board.clone()], |hits: bool| hits.then_some(()));
        match aim {
            Aim::Mistake(mistake) => {
                let reply =
                    self.limited(|lines, effort| mistake.reply(lines, &board, truth, effort));
                hits(reply? != truth)?;
            }
            Aim::Twins(likeness) => {
                let twin = likeness.twin(&board, &mut self.random)?;
                let other = self.settle(&twin)?;
                let parting = truth.into_iter().chain(other).min()?;
                hits(other != truth && [&board, &twin].iter().all(|b| takes_search(b, parting)))?;
                boards.push(twin);
            }
            Aim::WinThenNone => {
                truth?;
                let next = self.deal(aim);
                hits(self.settle(&next)?.is_none())?;
                boards.push(next);
            }
            Aim::Fullest => hits(truth.is_some())?,
            Aim::Answer(cell) => hits(truth == Some(cell))?,
            Aim::Emptiest | Aim::Any => {}
        }
        let keys: HashSet<_> = boards.iter().map(Symmetry::canonical).collect();
        (keys.len() == boards.len() && keys.is_disjoint(&self.seen)).then_some(boards)
    }

    fn deal(&mut self, aim: Aim) -> Position {
        let game = self.lines.game;
        let most = most_pairs(game);
        let crowded = most.saturating_sub(OPEN_PAIRS).max(self.fewest_pairs);
        let pairs = match aim {
            Aim::Emptiest => self.fewest_pairs,
            Aim::Fullest => most,
            Aim::Mistake(Mistake::FewStones(stones)) => FEWEST_PAIRS.max(stones / 2),
            _ if self.random.one_in(8) => self.random.between(self.fewest_pairs, most),
            _ => self.random.between(crowded, most),
        };
        // Stones strewn at random over a large board leave little but wins in one move.
        let calm = pairs >= game.k() && !self.random.one_in(if most > OPEN_PAIRS { 8 } else { 2 });
        self.dealer.deal(pairs, Style { calm, clustered: false }, &mut self.random)
    }

    /// The right answer, if the board is legal and easy enough.
    fn settle(&mut self, board: &Position) -> Option<Reply> {
        if board.stone_count() < 2 * self.fewest_pairs {
            return None;
        }
        let game = board.game();
        self.limited(|lines, effort| {
            Model::new(lines, board, Beliefs::correct(game), effort).first_win(game.cells())
        })
    }

    fn limited(
        &mut self,
        search: impl FnOnce(&Lines, &mut Effort) -> Result<Reply, TooHard>,
    ) -> Option<Reply> {
        let mut effort = Effort(BOARD_STEPS);
        let reply = search(self.lines, &mut effort);
        self.effort.spend((BOARD_STEPS - effort.0) as usize).and(reply).ok()
    }
}

/// Whether a program has to search, and so to ask its memo, to tell if `cell` wins for x.
fn takes_search(board: &Position, cell: Cell) -> bool {
    board.play(cell).is_ok_and(|after| {
        !after.is_over() && !after.legal_moves().any(|reply| after.would_win(Player::O, reply))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_aim_is_hit_on_the_contests_board_for_every_seed_tried() {
        let lines = Lines::new(Game::POJ1568);
        for seed in 0..10 {
            let mut aimer = Aimer::new(&lines, seed, FEWEST_PAIRS);
            for aim in Aim::all(lines.game) {
                assert_eq!(aimer.find(aim).map(|boards| boards.len()), Some(aim.size()), "{aim:?}");
            }
        }
    }
}
