use forcewin::internal::{Aim, Evaluation, Stones, evaluator};
use forcewin::{Game, notation};

use super::layout::{BIASES, GATES, MATRICES, OFFSETS, ROWS, WIDTH};
use super::loss::loss;
use super::network::{Network, Tape};
use super::row::Row;
use super::sample::{Sample, Target};
use super::*;

fn stones() -> Stones {
    Stones::of(&notation::parse("h8h9i9g7j8i7b2e9", Some(Game::GOMOKU), None).unwrap())
}

fn built_in() -> Weights {
    Weights::read(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../forcewin-solver/src/model/weights").as_ref(),
    )
    .unwrap()
}

#[test]
fn the_floats_agree_with_the_integers_that_the_search_uses() {
    let (weights, game) = (built_in(), Game::GOMOKU);
    let models = weights.models();
    let mut evaluator = evaluator(game, models.of(game), 0).unwrap();
    let graph = evaluator.graph(&stones());
    let floats = Network::new(&weights.0[0]).forward(graph, Aim::Play, &mut Tape::default());
    let Evaluation::Open { odds, work, moves, .. } = evaluator.evaluate(&stones()) else {
        panic!()
    };
    assert!((odds - floats.odds).abs() < 0.05, "{odds} {}", floats.odds);
    assert!((work - floats.work).abs() < 0.15, "{work} {}", floats.work);
    assert_eq!(moves.len(), floats.scores.len());
    assert!(moves.iter().zip(floats.scores).all(|((_, one), other)| (one - other).abs() < 0.15));
}

#[test]
fn a_small_step_along_the_gradients_changes_the_loss_by_their_squares() {
    let (weights, game) = (Weights::random(&mut Rng::with_seed(1)), Game::GOMOKU);
    let (models, tape) = (weights.models(), &mut Tape::default());
    let mut evaluator = evaluator(game, models.of(game), 0).unwrap();
    let graph = evaluator.graph(&stones());
    for (target, weight) in [
        (Target::Work(7.0), 1.0),
        (Target::MoreWork(7.0), 1.0),
        (Target::Chance(0.7), loss::CHANCE_WEIGHT),
    ] {
        let sample = Sample::new(game, stones(), target).with_move(111);
        let mut learn = |rows: &[Row], sums: &mut [Row]| {
            let network = Network::new(rows);
            let loss = loss(&sample, &graph.cells, network.forward(graph, sample.aim(), tape));
            network.backward(graph, sample.aim(), tape, &loss.by, sums);
            weight * loss.number + loss.moves.unwrap()
        };
        let mut gradients = vec![Row::ZERO; ROWS];
        learn(&weights.0[0], &mut gradients);
        let starts = Vec::from_iter(
            [0, OFFSETS, BIASES, GATES].into_iter().chain((MATRICES..=ROWS).step_by(2 * WIDTH)),
        );
        for part in starts.windows(2).map(|ends| ends[0]..ends[1]) {
            let size: f32 = gradients[part.clone()].iter().map(|row| row.dot(*row)).sum();
            let [more, less] = [1e-3, -1e-3].map(|step| {
                let mut rows = weights.0[0].clone();
                part.clone()
                    .for_each(|row| rows[row] += gradients[row] * (step / size.sqrt().max(1e-9)));
                learn(&rows, &mut vec![Row::ZERO; ROWS])
            });
            let slope = (more - less) / 2e-3;
            assert!(
                (slope - size.sqrt()).abs() < 0.05 * slope + 2e-3,
                "{part:?}: {slope} {}",
                size.sqrt()
            );
        }
    }
}
