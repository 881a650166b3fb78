//! The winner's strategy, collected as the solver writes it.

use std::num::NonZero;
use std::ops::ControlFlow;

use forcewin::internal::{Claim, Covers, Sink, Token};
use forcewin::{Game, Move};

/// Of a longer strategy only this many cases are kept, which is some megabytes.
const MOST_CASES: usize = 400_000;

/// A move of the defender, or many; the winner's answer; and what follows. Moves are kept by their
/// numbers, to save memory.
#[derive(Clone, Copy)]
pub struct Case {
    /// The move that it names, unless it stands only for moves that no other case does.
    pub defence: Option<u16>,
    pub reach: Reach,
    pub answer: u16,
    /// The index of the branch that follows, which is never the first. There is none where the game is
    /// over, or where the proof gives a rule in place of moves.
    pub branch: Option<NonZero<u32>>,
}

/// Which moves a case answers among those that no case names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    NoOthers,
    /// Those outside its zone.
    SomeOthers,
    /// All but a block, by winning at once.
    AllButTheBlock,
}

#[derive(Default)]
pub struct Branch {
    pub cases: Vec<Case>,
    /// Whether the strategy was written to the end of this branch, so that no case is missing.
    pub is_whole: bool,
}

pub struct Strategy {
    game: Game,
    /// The winner's first move, if he is to move.
    pub first_move: Option<Move>,
    /// In the order in which they open. The first is for the defender's first move.
    pub branches: Vec<Branch>,
    open: Vec<usize>,
    /// What the case that is being written covers.
    covers: Covers,
    cases: usize,
}

impl Strategy {
    /// With a `first_move`, the proof to come is that of the position after this move.
    pub fn new(game: Game, first_move: Option<Move>) -> Self {
        let (branches, open) = (Vec::new(), Vec::new());
        Self { game, first_move, branches, open, covers: Covers::Others, cases: 0 }
    }

    fn add(&mut self, defence: Option<usize>, reach: Reach, answer: usize) {
        let (defence, answer) = (defence.map(|mv| mv as u16), answer as u16);
        match self.open.last() {
            Some(&open) => {
                self.branches[open].cases.push(Case { defence, reach, answer, branch: None })
            }
            None => self.first_move = Some(self.game.nth_move(answer.into())),
        }
        self.cases += 1;
    }

    /// Lets the latest case go on with this branch.
    fn link(&mut self, branch: u64) {
        if let Some(case) = self.open.last().and_then(|&open| self.branches[open].cases.last_mut())
        {
            case.branch = NonZero::new(branch as u32);
        }
    }
}

impl Sink for Strategy {
    fn put(&mut self, token: Token<'_>) -> ControlFlow<()> {
        match token {
            Token::Claim(_, Claim::Draw) => return ControlFlow::Break(()),
            Token::Case(_) if self.cases >= MOST_CASES => return ControlFlow::Break(()),
            Token::Case(covers) => self.covers = covers,
            Token::Move(answer) => match self.covers {
                Covers::One(mv) => self.add(Some(mv), Reach::NoOthers, answer),
                Covers::OneAndOthers(mv) => self.add(Some(mv), Reach::SomeOthers, answer),
                Covers::Others => self.add(None, Reach::SomeOthers, answer),
            },
            Token::Else(answer, _) => self.add(None, Reach::AllButTheBlock, answer),
            Token::See(branch) => self.link(branch),
            Token::Open => {
                self.link(self.place());
                self.open.push(self.branches.len());
                self.branches.push(Branch::default());
            }
            Token::Close if let Some(open) = self.open.pop() => {
                self.branches[open].is_whole = true;
                self.branches[open].cases.shrink_to_fit();
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn place(&self) -> u64 {
        self.branches.len() as u64
    }
}
