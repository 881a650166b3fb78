//! The functions of the npm package. They have the Python package's defaults, and give the command's JSON.

use std::time::Duration;

use forcewin::Solver;
use forcewin::notation::Entry;
use forcewin_analysis::play::{Effort, Level, Opponent};
use forcewin_analysis::tree::KeptTree;
use forcewin_analysis::{advice, defend, explain, review};
use forcewin_view::json::{NamedMove, to_line};
use forcewin_view::page::{self, Refusal, Route};
use forcewin_view::{answer, claim, defences, explanation};

use crate::host::{self, Cancellable};
use crate::options::{Options, refuse};
use crate::position;

type Call = fn(&mut Solver, Entry, Options) -> Result<String, Refusal>;

pub fn respond(
    function: &str,
    options: &str,
    body: &[u8],
    kept: &mut Option<Solver>,
) -> Result<String, Refusal> {
    let mut options = Options::new(options)?;
    if function == "position" {
        return position::describe(body, options);
    }
    // The one thread here is within any number of them.
    options.whole::<usize>("threads", 1)?;
    let (memory, has_book) = (options.memory()?, options.flag("book")?.unwrap_or(true));
    // Only a `Solver` keeps its tables, and the checker needs their memory.
    if options.flag("keepsTables")?.is_none() || function == "verify" {
        *kept = None;
    }
    let solver = kept.get_or_insert_with(|| {
        let solver = host::new_solver(memory.unwrap_or(host::USUAL_MEMORY));
        if has_book { solver } else { solver.book(None) }
    });
    let call: Call = match function {
        "solve" => solve,
        "advise" => advise,
        "play" => play,
        "explain" => explain,
        "defend" => defend,
        "review" => review,
        "verify" => return verify(solver, body, options),
        _ => return Err(refuse("there is no such function")),
    };
    call(solver, position::read(body, &mut options)?, options)
}

/// It sends the file of a proof before the answer.
fn solve(solver: &mut Solver, entry: Entry, mut options: Options) -> Result<String, Refusal> {
    let mut flag = |name| options.flag(name).map(Option::unwrap_or_default);
    let (shortest, all, line, proves) =
        (flag("shortest")?, flag("allMoves")?, flag("line")?, flag("proof")?);
    let question = options.limits(60.0)?.shortest(shortest).all_moves(all).line(line);
    let question = question.within(options.whole("within", 0)?).threats(options.parsed("threats")?);
    options.finish()?;
    let found = if proves {
        let (found, file) = page::solve_with_proof(solver, &entry.position, &question)?;
        host::send(file);
        found
    } else {
        solver.solve(&entry.position, &question)
    };
    Ok(answer::json(&entry.position, &question, &found))
}

/// It sends the advice so far after each step.
fn advise(solver: &mut Solver, entry: Entry, mut options: Options) -> Result<String, Refusal> {
    let limits = options.limits(2.0)?;
    let request = advice::Request::new().time(limits.time).nodes(limits.nodes);
    let request = options.whole("top", 1)?.into_iter().fold(request, advice::Request::top);
    options.finish()?;
    let json = forcewin_view::advice::json;
    let step = &mut |so_far: &_| host::send(format!("{{\"advice\":{}}}", json(so_far).trim_end()));
    Ok(json(&advice::advise_in_steps(solver, &entry.position, &request, step)))
}

fn play(solver: &mut Solver, entry: Entry, mut options: Options) -> Result<String, Refusal> {
    let level =
        options.whole("level", 1)?.map_or(Ok(Level::HIGHEST), Level::new).map_err(refuse)?;
    let (seed, limits) = (options.whole("seed", 0)?.unwrap_or(1), options.limits(1.0)?);
    options.finish()?;
    let time = limits.time.unwrap_or(Duration::MAX);
    let effort = Effort { most_nodes: limits.nodes, ..Effort::of(time) };
    let chosen = Opponent { level, seed }
        .play((solver, &mut KeptTree::default()), &entry.position, (effort, &[]), &mut |_| ())
        .ok_or_else(|| refuse("the game is over, so there is no move to make"))?;
    Ok(to_line(&NamedMove::new(entry.position.game(), chosen.mv)))
}

fn explain(solver: &mut Solver, entry: Entry, mut options: Options) -> Result<String, Refusal> {
    let limits = options.limits(60.0)?;
    let request = explain::Request::new().time(limits.time).nodes(limits.nodes);
    let request = request.tried(position::given_move(&entry.position, &mut options)?);
    let request = request.depth(options.whole("depth", 0)?);
    options.finish()?;
    Ok(explanation::json(&explain::explain(solver, &entry.position, &request).map_err(refuse)?))
}

fn defend(solver: &mut Solver, entry: Entry, mut options: Options) -> Result<String, Refusal> {
    let question = options.limits(60.0)?.threats(options.parsed("threats")?);
    options.finish()?;
    Ok(defences::json(&defend::defend(solver, &entry.position, &question).map_err(refuse)?))
}

/// It sends the number of positions that are done after each.
fn review(solver: &mut Solver, entry: Entry, mut options: Options) -> Result<String, Refusal> {
    let question = options.limits(0.5)?.threats(options.parsed("threats")?);
    options.finish()?;
    if entry.moves.is_empty() {
        return Err(refuse("there are no moves to review; a single position is for explain()"));
    }
    let mut steps = 1..;
    let step = &mut || host::send(format!("{{\"reviewed\":{}}}", steps.next().unwrap_or(0)));
    let found = review::review_in_steps(solver, &entry.start, &entry.moves, &question, step);
    Ok(forcewin_view::review::json(&found.map_err(refuse)?, entry.line, None))
}

fn verify(solver: &Solver, file: &[u8], mut options: Options) -> Result<String, Refusal> {
    let (time, most) = (options.time(None)?, Route::Check.most_bytes(|| solver.memory_limit()));
    options.finish()?;
    if file.len() > most {
        return Err(Refusal::too_large(most));
    }
    Ok(match page::judge(solver, Cancellable(file, solver.watched_by()), time)? {
        Ok(proved) => claim::json(&proved),
        Err(flaw) => claim::refusal_json(true, Some(flaw.line()), &flaw.to_string()),
    })
}
