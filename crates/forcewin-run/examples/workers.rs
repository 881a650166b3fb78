//! What many workers would gain on a run, found on one thread:
//! `cargo run --release -p forcewin-run --example workers -- WORKERS GAME POSITION [VIA...]`.
//!
//! The run is a real one, and each worker has tables of its own. Only the clock is made up: a job takes as
//! long as its nodes, and the tree hears of it when that time is over.

use std::collections::BTreeMap;
use std::error::Error;

use forcewin::{Question, Solver, notation};
use forcewin_analysis::tree::KeptTree;
use forcewin_run::{Run, Via};

/// The bytes of the tree, and as many of all the workers together.
const MEMORY: usize = 12 << 30;

/// It says how it is getting on whenever its clock has counted so many nodes.
const PROGRESS: u64 = 100_000;

fn main() -> Result<(), Box<dyn Error>> {
    let args = Vec::from_iter(std::env::args().skip(1));
    let [workers, game, root, ways @ ..] = &args[..] else {
        return Err("name the number of workers, a game and a position".into());
    };
    let (workers, game): (usize, _) = (workers.parse()?, Some(game.parse()?));
    let (root, mut via) = (notation::parse(root, game, None)?, Via::default());
    for way in ways {
        via.add(&root, &notation::parse(way, game, None)?);
    }
    let mut run = Run::open(&root, None, Solver::new().memory(MEMORY))?.0.via(via);
    let hire = |_| (Solver::new().threads(1).memory(MEMORY / workers), KeptTree::default());
    let mut crew = Vec::from_iter((0..workers).map(hire));
    let (mut idle, mut under_way, mut now) = (Vec::from_iter(0..workers), BTreeMap::new(), 0);
    while run.outcome().is_none() {
        while let Some(&worker) = idle.last()
            && let Some(job) = run.next_job(worker)
        {
            let (solver, tree) = &mut crew[worker];
            let (report, _) = job.work(&root, (solver, tree), &Question::new(), false);
            let report = report.ok_or("the system refused memory")?;
            under_way.insert((now + report.nodes(), worker), report);
            idle.pop();
        }
        let Some(((end, worker), report)) = under_way.pop_first() else { break };
        if end / PROGRESS > now / PROGRESS {
            let nodes = run.answer(None).nodes;
            eprintln!(
                "{nodes} nodes in the time of {end}, with {} workers busy",
                under_way.len() + 1
            );
        }
        now = end;
        run.record(report)?;
        idle.push(worker);
    }
    println!("{} nodes in all, in the time of {now}", run.answer(None).nodes);
    Ok(())
}
