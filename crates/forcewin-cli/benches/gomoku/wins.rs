//! The time to a forced result. Every result is then proved, and the proof checked.
//!
//! A peer is timed from the end of its `BOARD` to its first announced mate.

use std::time::{Duration, Instant};

use forcewin::{Outcome, Position, Question, Solver, notation};

use crate::Result;
use crate::peer::{Peer, Word};

const LIMIT: Duration = Duration::from_secs(10);

pub fn run(table: &str, peer: Option<&str>) -> Result<()> {
    let [mut wins, mut with_proofs, mut losses, mut peer_wins] = [const { Vec::new() }; 4];
    for line in table.lines().skip(1) {
        let [game, moves, claimed, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("too few fields: {line}").into());
        };
        let expected = if claimed == "loss" { Outcome::Loss } else { Outcome::Win };
        let position = notation::parse(moves, Some(game.parse()?), None)?;
        // The book has many of these openings.
        let mut solver = Solver::new().book(None);
        let answer = solver.solve(&position, &Question::new().time(LIMIT));
        let mut with_proof = None;
        if answer.outcome.reason().is_none() {
            let time = check(&mut solver, &position, answer.outcome);
            with_proof = Some(answer.elapsed + time.map_err(|error| format!("{moves}: {error}"))?);
        }
        let agrees = answer.outcome == expected;
        if !agrees {
            println!("{game} {moves}: {}, where the file has `{claimed}`", answer.outcome);
        }
        if expected == Outcome::Loss {
            losses.push(agrees.then_some(answer.elapsed));
            continue;
        }
        wins.push(agrees.then_some(answer.elapsed));
        with_proofs.push(with_proof.filter(|_| agrees));
        if let Some(peer) = peer {
            peer_wins.push(time_to_mate(peer, &position)?);
        }
    }
    summarise("wins", wins);
    summarise("wins with their proofs written", with_proofs);
    summarise("losses", losses);
    summarise("the peer's wins", peer_wins);
    Ok(())
}

/// Gives the time that writing the proof took.
fn check(solver: &mut Solver, position: &Position, outcome: Outcome) -> Result<Duration> {
    let mut proof = Vec::new();
    let answer = solver.prove(position, &Question::new().time(12 * LIMIT), &mut proof)?;
    let claim = forcewin_check::check(&proof[..], Solver::default_memory())?;
    let is_same = claim.board() == position.to_string() && claim.outcome() == outcome.to_string();
    if is_same { Ok(answer.elapsed) } else { Err("the proof claims something else".into()) }
}

fn time_to_mate(command: &str, position: &Position) -> Result<Option<Duration>> {
    // An engine may stop well before its time is up, so it is told that it has more.
    let mut peer = Peer::start(command, position.game(), 3 * LIMIT / 2)?;
    let start = Instant::now();
    peer.ask(position)?;
    while let Word::Eval(value) = peer.next_word()?
        && start.elapsed() <= LIMIT
    {
        if value.starts_with("+M") {
            return Ok(Some(start.elapsed()));
        }
    }
    Ok(None)
}

fn summarise(name: &str, mut times: Vec<Option<Duration>>) {
    times.sort_by_key(|time| time.unwrap_or(Duration::MAX));
    let within = |limit| times.iter().flatten().filter(|&&time| time <= limit).count();
    if let Some(median) = times.get(times.len() / 2) {
        let median = median.map_or("beyond the limit".into(), |time| format!("{time:.1?}"));
        let [quick, slow] = [Duration::from_secs(1), LIMIT].map(within);
        println!(
            "{name}: {quick} of {} within 1 s, {slow} within 10 s, median {median}",
            times.len()
        );
    }
}
