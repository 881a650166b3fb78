//! Replays the jobs of a work folder on many workers:
//! `cargo run --release -p forcewin-run --example workers -- DIR/journal`.
//!
//! A job takes as long as its nodes, and starts once the jobs that called for it have ended. So no
//! worker guesses ahead, and every table is as warm as it was.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::error::Error;

const WORKERS: [usize; 5] = [1, 2, 16, 256, 1024];

struct Job<'a> {
    attacker: &'a str,
    path: Vec<&'a str>,
    nodes: u64,
    /// Whether it was split into moves of which one is enough.
    is_choice: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let journal = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a journal")?)?;
    let jobs = Vec::from_iter(journal.lines().filter_map(job));
    let needs = needs(&jobs);
    let work: u64 = jobs.iter().map(|job| job.nodes).sum();
    println!("{} jobs, {work} nodes", jobs.len());
    for workers in WORKERS {
        println!(
            "{workers:5} workers: {:.1} times as fast",
            work as f64 / time(&jobs, &needs, workers) as f64
        );
    }
    Ok(())
}

fn job(line: &str) -> Option<Job<'_>> {
    let [_, attacker @ ("x" | "o"), path, nodes, finding, ..] = Vec::from_iter(line.split(' '))[..]
    else {
        return None;
    };
    let path = path.split(',').filter(|&name| name != "-").collect();
    Some(Job { attacker, path, nodes: nodes.parse().ok()?, is_choice: finding == "any" })
}

/// For each job, the earlier ones that it waits for: those on its own line, and those below another
/// move of a choice, which had to fail first.
fn needs(jobs: &[Job]) -> Vec<Vec<usize>> {
    let choices = jobs.iter().filter(|job| job.is_choice).map(|job| (job.attacker, &job.path[..]));
    let choices = HashSet::<_>::from_iter(choices);
    let waits = |job: &Job, earlier: &Job| {
        let shared =
            job.path.iter().zip(&earlier.path).take_while(|(one, other)| one == other).count();
        let is_one_line = shared == job.path.len().min(earlier.path.len());
        job.attacker == earlier.attacker
            && (is_one_line || choices.contains(&(job.attacker, &job.path[..shared])))
    };
    (0..jobs.len()).map(|at| (0..at).filter(|&it| waits(&jobs[at], &jobs[it])).collect()).collect()
}

/// When the last job ends, if a free worker always takes the first that is ready.
fn time(jobs: &[Job], needs: &[Vec<usize>], workers: usize) -> u64 {
    let (mut waiting, mut has_ended) = (Vec::from_iter(0..jobs.len()), vec![false; jobs.len()]);
    let (mut running, mut now) = (BinaryHeap::new(), 0);
    loop {
        let ready = waiting.extract_if(.., |&mut job| needs[job].iter().all(|&it| has_ended[it]));
        for job in ready.take(workers - running.len()) {
            running.push(Reverse((now + jobs[job].nodes, job)));
        }
        let Some(Reverse((end, job))) = running.pop() else { return now };
        (now, has_ended[job]) = (end, true);
    }
}
