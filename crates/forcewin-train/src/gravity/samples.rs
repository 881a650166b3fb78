//! Nodes from inside searches with gravity, and what each of their moves has cost.

use fastrand::Rng;
use forcewin::internal::gravity::{Collector, Problem, ROWS, Weights};
use forcewin::{Game, Position};

/// A node with a choice that matters: some move reaches the score.
pub struct Sample(pub Vec<Choice>);

/// One of its moves.
pub struct Choice {
    pub rows: Vec<u16>,
    pub passes: bool,
    pub nodes: u32,
}

/// With fewer nodes, a search has nothing to teach.
const FEWEST_NODES: u64 = 6;

/// The samples of one random game, in searches of at most so many `nodes`.
///
/// The game is taken back from its middle until its score is too hard to find. The two tests that
/// settle the last score are where the samples begin.
pub fn of_a_game(rng: &mut Rng, weights: &Weights, nodes: u64) -> Vec<Sample> {
    loop {
        let game = board(rng);
        if let Some(collector) = Collector::<4>::new(game, weights) {
            return play(collector, game, nodes, rng);
        } else if let Some(collector) = Collector::<5>::new(game, weights) {
            return play(collector, game, nodes, rng);
        }
    }
}

fn play<const K: usize>(
    mut collector: Collector<'_, K>,
    game: Game,
    nodes: u64,
    rng: &mut Rng,
) -> Vec<Sample> {
    let mut line = vec![Position::new(game)];
    while let Some(position) = line.last().filter(|last| last.stone_count() < game.area() * 2 / 3) {
        let after = position.legal_moves().filter_map(|cell| position.play(cell).ok());
        let quiet = Vec::from_iter(after.filter(|after| collector.problem(after, 0).is_some()));
        let Some(next) = rng.choice(quiet) else { break };
        line.push(next);
    }
    let settled =
        line.iter().rev().step_by(3).map_while(|position| settle(&mut collector, position, nodes));
    let mut samples = Vec::new();
    for problem in settled.last().into_iter().flatten() {
        descend(&mut collector, &problem, nodes, rng, &mut samples);
    }
    samples
}

/// Connect Four often, and otherwise any board of about its size.
fn board(rng: &mut Rng) -> Game {
    let (columns, rows, k) = match rng.u8(..10) {
        0..3 => (7, 6, 4),
        3..9 => (rng.usize(6..=10), rng.usize(4..=8), 4),
        _ => (rng.usize(6..=9), rng.usize(5..=7), 5),
    };
    Game::new(columns, rows, k).expect("these sizes are allowed").with_gravity()
}

/// The problems on either side of the position's score.
fn settle<const K: usize>(
    collector: &mut Collector<'_, K>,
    position: &Position,
    nodes: u64,
) -> Option<[Problem; 2]> {
    let most = position.empty_count() as i32 / 2;
    let (mut reached, mut missed) = (-most, most + 1);
    while missed - reached > 1 {
        let target = reached.midpoint(missed).max(reached + 1);
        let (passes, _) = collector.solve(&collector.problem(position, target)?, nodes)?;
        *if passes { &mut reached } else { &mut missed } = target;
    }
    Some([collector.problem(position, reached)?, collector.problem(position, missed)?])
}

/// Learns from a problem, and goes on into some of its moves, the likelier the more they cost.
fn descend<const K: usize>(
    collector: &mut Collector<'_, K>,
    problem: &Problem,
    most: u64,
    rng: &mut Rng,
    samples: &mut Vec<Sample>,
) {
    let Some(trials) = collector.trials(problem, most) else { return };
    let best = trials.iter().filter(|trial| trial.passes).map(|trial| trial.nodes).min();
    let total: u64 = trials.iter().map(|trial| trial.nodes).sum();
    // A search mostly takes the best move, but often one that is nearly as good.
    let taken =
        trials.iter().filter(|trial| trial.passes).min_by_key(|trial| trial.nodes * rng.u64(4..12));
    for trial in trials.iter().filter(|trial| (FEWEST_NODES..most).contains(&trial.nodes)) {
        let chance = match taken {
            Some(taken) if std::ptr::eq(taken, trial) => 1.0,
            Some(_) => 0.04,
            None => 2.0 * trial.nodes as f32 / total as f32,
        };
        if rng.f32() < chance {
            descend(collector, &trial.next, most.min(8 * trial.nodes + 200), rng, samples);
        }
    }
    if best.is_some() && trials.len() > 1 {
        let choices = trials.into_iter().map(|trial| Choice {
            rows: trial.rows,
            passes: trial.passes,
            nodes: trial.nodes as u32,
        });
        samples.push(Sample(choices.collect()));
    }
}

impl Sample {
    /// As numbers of 16 bits: the moves, the rows of each, and then each move.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        let mut numbers = vec![self.0.len() as u16, self.0[0].rows.len() as u16];
        for Choice { rows, passes, nodes } in &self.0 {
            numbers.extend([u16::from(*passes), *nodes as u16, (nodes >> 16) as u16]);
            numbers.extend(rows);
        }
        bytes.extend(numbers.into_iter().flat_map(u16::to_le_bytes));
    }

    /// All samples of a file, unless it has something else.
    pub fn read_all(bytes: &[u8]) -> Option<Vec<Self>> {
        let numbers =
            Vec::from_iter(bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)));
        let (mut rest, mut samples) = (&numbers[..], Vec::new());
        while let &[moves @ 1..=32, rows, ref after @ ..] = rest {
            let each = 3 + usize::from(rows);
            let sample;
            (sample, rest) = after.split_at_checked(usize::from(moves) * each)?;
            let choice = |it: &[u16]| Choice {
                rows: it[3..].to_vec(),
                passes: it[0] == 1,
                nodes: u32::from(it[1]) | u32::from(it[2]) << 16,
            };
            samples.push(Self(sample.chunks(each).map(choice).collect()));
        }
        let is_sound = |Self(choices): &Self| {
            let rows = choices.iter().flat_map(|choice| &choice.rows);
            choices.iter().any(|choice| choice.passes) && rows.max() < Some(&(ROWS as u16))
        };
        (rest.is_empty() && samples.iter().all(is_sound)).then_some(samples)
    }
}
