//! The calls in Rust, which the other interfaces are held against.

use std::fs::File;
use std::hint::black_box;
use std::io::BufReader;
use std::time::Instant;

use forcewin::notation::{Reader, parse};
use forcewin::{Game, Question, Solver};
use forcewin_analysis::puzzles::Puzzles;
use forcewin_analysis::{advice, defend, explain, review};

use crate::{Feature, Job, Result};

pub fn time(job: &Job) -> Result<f64> {
    let (game, solver) = (job.game.parse()?, &mut Solver::new().book(None));
    let start = Instant::now();
    for input in &job.inputs {
        solver.forget();
        call(solver, job, game, input)?;
    }
    Ok(start.elapsed().as_secs_f64())
}

fn call(solver: &mut Solver, job: &Job, game: Game, input: &str) -> Result<()> {
    let (question, position) =
        (Question::new().nodes(job.nodes), || parse(input, Some(game), None));
    match job.feature {
        Feature::Solve => drop(solver.solve(&position()?, &question)),
        Feature::All => drop(solver.solve(&position()?, &question.all_moves(true))),
        Feature::Shortest => drop(solver.solve(&position()?, &question.shortest(true))),
        Feature::Proof => {
            drop(solver.prove(&position()?, &question, File::create(&job.output)?)?)
        }
        Feature::Verify => {
            forcewin_check::check(BufReader::new(File::open(input)?), Solver::default_memory())?;
        }
        Feature::Explain => {
            explain::explain(solver, &position()?, &explain::Request::new().nodes(job.nodes))?;
        }
        Feature::Defend => drop(defend::defend(solver, &position()?, &question)?),
        Feature::Review => {
            for entry in Reader::new(input.as_bytes()).game(Some(game)) {
                let entry = entry?;
                review::review(solver, &entry.start, &entry.moves, &question)?;
            }
        }
        Feature::Advise => {
            let request = advice::Request::new().time(None).nodes(job.nodes);
            advice::advise(solver, &position()?, &request);
        }
        Feature::Puzzles => {
            let mut puzzles = Puzzles::new(game, 3).seed(1);
            for _ in 0..input.parse()? {
                puzzles.find(solver)?;
            }
        }
        Feature::Read => {
            for entry in Reader::new(BufReader::new(File::open(input)?)).game(Some(game)) {
                solver.forget();
                black_box(solver.solve(&entry?.position, &question.clone().within(1)));
            }
        }
    }
    Ok(())
}
