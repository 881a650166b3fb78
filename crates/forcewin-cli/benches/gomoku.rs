//! Forced wins and losses in Gomoku, on one thread, against an engine if one is given:
//! `cargo bench -p forcewin-cli --bench gomoku -- [--peer COMMAND]`.
//!
//! Every result is then proved, and the proof checked. A peer speaks Gomocup's protocol, and is
//! timed from the end of its `BOARD` to its first message with `Eval +M`, as Rapfi announces a mate.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use forcewin::{Outcome, Position, Question, Solver, notation};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const POSITIONS: &str = include_str!("data/gomoku.tsv");
const LIMIT: Duration = Duration::from_secs(10);
/// The median is all that is wanted of the peer, so it need not finish the hard ones.
const PEER_LIMIT: Duration = Duration::from_secs(1);

#[derive(Parser)]
struct Args {
    /// The other engine, with its arguments set apart by spaces
    #[arg(long)]
    peer: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let [mut wins, mut losses, mut peer_wins] = [const { Vec::new() }; 3];
    for line in POSITIONS.lines().skip(1) {
        let [game, moves, claimed, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("too few fields: {line}").into());
        };
        let position = notation::parse(moves, Some(game.parse()?), None)?;
        let answer = Solver::new().solve(&position, &Question::new().time(LIMIT));
        let agrees = answer.outcome.to_string() == claimed;
        if !matches!(answer.outcome, Outcome::Unknown(_)) {
            check(&position, answer.outcome).map_err(|error| format!("{moves}: {error}"))?;
        }
        if !agrees {
            println!("{game} {moves}: {}, where the file has a {claimed}", answer.outcome);
        }
        let times = if claimed == "win" { &mut wins } else { &mut losses };
        times.push(agrees.then_some(answer.elapsed));
        if let (Some(peer), "win") = (&args.peer, claimed) {
            peer_wins.push(time_to_mate(peer, &position)?);
        }
    }
    for (name, times) in [("wins", wins), ("losses", losses), ("the peer's wins", peer_wins)] {
        summarise(name, times);
    }
    Ok(())
}

fn check(position: &Position, outcome: Outcome) -> Result<()> {
    let mut proof = Vec::new();
    Solver::new().prove(position, &Question::new().time(12 * LIMIT), &mut proof)?;
    let claim = forcewin_check::check(&proof[..], Solver::default_memory())?;
    let is_same = claim.board() == position.to_string() && claim.outcome() == outcome.to_string();
    if is_same { Ok(()) } else { Err("the proof claims something else".into()) }
}

fn time_to_mate(peer: &str, position: &Position) -> Result<Option<Duration>> {
    let words: Vec<_> = peer.split(' ').collect();
    let mut command = Command::new(words[0]);
    let mut child =
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = child.stdin.take().expect("it is piped");
    let mut output = BufReader::new(child.stdout.take().expect("it is piped"))
        .lines()
        .map_while(std::io::Result::ok);

    let game = position.game();
    let (rule, time) = (u8::from(game.is_exact()), PEER_LIMIT.as_millis());
    writeln!(
        input,
        "INFO rule {rule}\nINFO timeout_turn {time}\nINFO timeout_match 0\nSTART {}",
        game.columns()
    )?;
    output.find(|line| line.trim() == "OK").ok_or("the peer did not start")?;

    // The protocol wants the stones in the order of a game, ending with the opponent's.
    let stones = |own| {
        game.cells().filter(move |&cell| {
            position.stone(cell).is_some_and(|side| (side == position.turn()) == own)
        })
    };
    let mut turns: Vec<_> =
        stones(false).zip((0..).step_by(2)).chain(stones(true).zip((1..).step_by(2))).collect();
    turns.sort_by_key(|&(_, ago)| std::cmp::Reverse(ago));
    let board: String = turns
        .iter()
        .map(|(cell, ago)| format!("{},{},{}\n", cell.column, cell.row, 2 - ago % 2))
        .collect();
    let start = Instant::now();
    writeln!(input, "BOARD\n{board}DONE")?;
    let is_move = |line: &str| line.starts_with(|first: char| first.is_ascii_digit());
    let last = output.find(|line| line.contains("Eval +M") || is_move(line));
    let time = last.filter(|line| !is_move(line)).map(|_| start.elapsed());
    child.kill()?;
    child.wait()?;
    Ok(time)
}

fn summarise(name: &str, mut times: Vec<Option<Duration>>) {
    times.sort_by_key(|time| time.unwrap_or(Duration::MAX));
    let within = |limit| times.iter().flatten().filter(|&&time| time <= limit).count();
    if let Some(median) = times.get(times.len() / 2) {
        let median = median.map_or("beyond the limit".into(), |time| format!("{time:.1?}"));
        let [quick, slow] = [Duration::from_secs(1), LIMIT].map(within);
        println!(
            "{name}: {quick} of {} within 1 s, {slow} within the limit, median {median}",
            times.len()
        );
    }
}
