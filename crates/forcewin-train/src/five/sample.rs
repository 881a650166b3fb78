//! One position to learn from. A file of samples is their bytes, for the machine that made it.

use std::path::Path;

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use forcewin::internal::{Aim, Bits, Model, Note, Stones};
use forcewin::{Game, Player, WinRule};
use forcewin_analysis::tree::Opinion;

use crate::{Result, read};

pub const EXTENSION: &str = "samples";

/// The rule and the side to move for each of [`Model::NAMES`].
const TURNS: [(WinRule, Player); 4] = [
    (WinRule::Freestyle, Player::X),
    (WinRule::Exact, Player::X),
    (WinRule::Renju, Player::X),
    (WinRule::Renju, Player::O),
];

/// A search that has run out of moves counts as one that would take this long.
const HOPELESS: f32 = 1e7;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    sets: [[u64; 7]; 2],
    /// Good moves: a cell, and how much it counts. Spare places count for nothing.
    pub moves: [[u16; 2]; 12],
    /// The mover's chance in a game, or the logarithm of the work for his win.
    number: f32,
    /// Which [`Target`] that is.
    kind: u8,
    /// Which of [`Model::NAMES`] is to learn from it.
    pub model: u8,
    size: [u8; 2],
}

/// What the model is to say of the whole position.
#[derive(Clone, Copy)]
pub enum Target {
    /// The mover's chance in a game.
    Chance(f32),
    /// The logarithm of the work that the proof of his win took.
    Work(f32),
    /// No win was found, and a proof would take more than this.
    MoreWork(f32),
}

impl Sample {
    /// A position of whose moves nothing is known.
    pub fn new(game: Game, Stones { sets, mover }: Stones, target: Target) -> Self {
        let (kind, number) = match target {
            Target::Chance(chance) => (0, chance),
            Target::Work(work) => (1, work),
            Target::MoreWork(work) => (2, work),
        };
        Self {
            sets: sets.map(|set| set.0),
            moves: [[0; 2]; _],
            number,
            kind,
            model: Model::number(game, mover).expect("the model knows the game") as u8,
            size: [game.columns() as u8, game.rows() as u8],
        }
    }

    /// Some of the `notes` of a search. Most positions take a node or two, and the few that take many
    /// decide the time.
    pub fn of_notes(game: Game, mut notes: Vec<(Stones, Note)>, random: &mut Rng) -> Vec<Self> {
        notes.retain(|(_, found)| {
            let rarity = if found.win.is_some() { 30.0 } else { 80.0 };
            random.f32() * rarity < (found.work as f32).powf(0.75)
        });
        notes.into_iter().map(|found| Self::of_note(game, found)).collect()
    }

    fn of_note(game: Game, (stones, Note { win, work, cost }): (Stones, Note)) -> Self {
        let work = (work as f32 + cost).min(HOPELESS).ln();
        match win {
            Some(cell) => Self::new(game, stones, Target::Work(work)).with_move(cell),
            None => Self::new(game, stones, Target::MoreWork(work)),
        }
    }

    /// The moves of an `opinion`, with a `chance` that may know better.
    pub fn of_play(game: Game, opinion: &Opinion, chance: f32) -> Self {
        let mut sample = Self::new(game, opinion.stones, Target::Chance(chance));
        let mut moves = Vec::from_iter(&opinion.moves);
        moves.sort_by(|one, other| other.merit.total_cmp(&one.merit));
        for (to, it) in sample.moves.iter_mut().zip(&moves) {
            *to = [game.index(it.mv) as u16, (1e4 * it.merit / moves[0].merit) as u16];
        }
        sample
    }

    pub fn with_move(mut self, cell: usize) -> Self {
        self.moves[0] = [cell as u16, 1];
        self
    }

    pub fn read_all(path: &Path) -> Result<Vec<Self>> {
        let bytes = read(path)?;
        let samples: Vec<Self> = bytemuck::pod_collect_to_vec(&bytes);
        let is_sound = |it: &Self| it.try_game().is_some() && it.number.is_finite() && it.kind < 3;
        if size_of_val(&samples[..]) != bytes.len() || !samples.iter().all(is_sound) {
            return Err(format!("{} is damaged", path.display()).into());
        }
        Ok(samples)
    }

    pub fn game(&self) -> Game {
        self.try_game().expect("the sample has been checked")
    }

    pub fn stones(&self) -> Stones {
        Stones { sets: self.sets.map(Bits), mover: TURNS[usize::from(self.model)].1 }
    }

    pub fn target(&self) -> Target {
        [Target::Chance, Target::Work, Target::MoreWork][usize::from(self.kind)](self.number)
    }

    pub fn aim(&self) -> Aim {
        if self.kind == 0 { Aim::Play } else { Aim::Prove }
    }

    fn try_game(&self) -> Option<Game> {
        let (rule, mover) = *TURNS.get(usize::from(self.model))?;
        let game =
            Game::new(self.size[0].into(), self.size[1].into(), 5).ok()?.with_rule(rule).ok()?;
        Model::number(game, mover).map(|_| game)
    }
}
