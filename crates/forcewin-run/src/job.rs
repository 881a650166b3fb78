//! One search of a run, and what it has found.
//!
//! Both are one line of text, in the journal and on their way to another machine.

use std::fmt::Write;

use forcewin::internal::{Finding, Survey};
use forcewin::{Cell, Game, Player, Position, Question, Reason, Solver};

/// The nodes within which a search has looked for a win at once, as a survey needs.
const LEAST_NODES: u64 = 1024;

/// The question whether `attacker` wins after some moves from the run's position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    pub(crate) attacker: Player,
    pub(crate) path: Vec<Cell>,
    /// The nodes that it may take or, in a report, has taken.
    pub(crate) nodes: u64,
}

/// A job that has been done.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub(crate) job: Job,
    pub(crate) finding: Finding,
}

impl Job {
    /// Searches within its own nodes and within `limits`. Where those end it first, it gives their
    /// reason, and also a report if it `may_cut_short`.
    pub fn work(
        &self,
        root: &Position,
        solver: &mut Solver,
        limits: &Question,
        may_cut_short: bool,
    ) -> (Option<Report>, Option<Reason>) {
        let position = self.position(root).expect("a job's moves are legal");
        let allowed = limits.nodes.map_or(self.nodes, |nodes| nodes.min(self.nodes));
        let (finding, nodes) =
            solver.attempt(&position, self.attacker, &limits.clone().nodes(allowed));
        let report = |finding| Report { job: Self { nodes, ..self.clone() }, finding };
        let stopped = match finding {
            Ok(finding) => return (Some(report(finding)), None),
            Err(Reason::Nodes) if allowed == self.nodes => None,
            Err(reason) if may_cut_short && nodes >= LEAST_NODES => Some(reason),
            Err(reason) => return (None, Some(reason)),
        };
        match solver.survey(&position, self.attacker) {
            Ok(survey) => (Some(report(Finding::Open(survey))), stopped),
            Err(reason) => (None, Some(reason)),
        }
    }

    /// The position that it is about, if its moves are legal and leave a game to play.
    pub(crate) fn position(&self, root: &Position) -> Option<Position> {
        let position = self.path.iter().try_fold(root.clone(), |so_far, &cell| so_far.play(cell));
        position.ok().filter(|position| !position.is_over())
    }

    /// Such as `x h8,h9 262144`, with `-` for no moves.
    pub fn write(&self, game: Game) -> String {
        let path = Vec::from_iter(self.path.iter().map(|&cell| game.cell_name(cell))).join(",");
        format!("{} {} {}", self.attacker, if path.is_empty() { "-" } else { &path }, self.nodes)
    }

    /// Reads what [`Self::write`] has written for a run on `root`.
    pub fn read(line: &str, root: &Position) -> Option<Self> {
        let [attacker, path, nodes] = Vec::from_iter(line.split(' ').take(3))[..] else {
            return None;
        };
        let names = path.split(',').filter(|_| path != "-");
        let path = names.map(|name| root.game().cell_named(name)).collect::<Option<_>>()?;
        let job = Self { attacker: attacker.parse().ok()?, path, nodes: nodes.parse().ok()? };
        job.position(root).map(|_| job)
    }
}

impl Report {
    /// The job, and then `succeeds MOVE`, `fails`, or `any` or `all` with moves and their costs.
    pub fn write(&self, game: Game) -> String {
        let mut line = self.job.write(game);
        match &self.finding {
            Finding::Succeeds(cell) => line += &format!(" succeeds {}", game.cell_name(*cell)),
            Finding::Fails => line += " fails",
            Finding::Open(Survey { is_choice, moves }) => {
                line += if *is_choice { " any" } else { " all" };
                for &(cell, cost) in moves {
                    write!(line, " {}:{cost:.1e}", game.cell_name(cell)).expect("a string grows");
                }
            }
        }
        line
    }

    /// Reads what [`Self::write`] has written for a run on `root`.
    pub fn read(line: &str, root: &Position) -> Option<Self> {
        let job = Job::read(line, root)?;
        let (position, mut words) = (job.position(root)?, line.split(' ').skip(3));
        let legal = |name| root.game().cell_named(name).filter(|&cell| position.play(cell).is_ok());
        let finding = match words.next()? {
            "succeeds" => Finding::Succeeds(legal(words.next()?)?),
            "fails" => Finding::Fails,
            kind @ ("any" | "all") => {
                let moves = words.map(|word| {
                    let (name, cost) = word.split_once(':')?;
                    Some((legal(name)?, cost.parse().ok()?))
                });
                Finding::Open(Survey {
                    is_choice: kind == "any",
                    moves: moves.collect::<Option<_>>()?,
                })
            }
            _ => return None,
        };
        Some(Self { job, finding })
    }
}
