//! One search of a run, and what it has found.
//!
//! Both are one line of text, in the journal and on their way to another machine.

use forcewin::internal::{Finding, Prospect, Survey, job, leads};
use forcewin::{Game, Move, Player, Position, Question, Reason, Solver};
use forcewin_analysis::tree::KeptTree;

use crate::appraise::appraise;

/// The nodes within which a search has looked for a win at once, as a survey needs.
const LEAST_NODES: u64 = 1024;

/// A win, and a hold, get a lead if they took this many nodes.
const LEAD_NODES: [u64; 2] = [1 << 13, 1 << 8];

/// In a small job, `1 / LEAD_PARTS` of the job's nodes is enough for a lead.
const LEAD_PARTS: u64 = 32;

/// A job gives no more leads, so that its report fits in a line.
const MOST_LEADS: usize = 8192;

/// The question whether `attacker` wins after some moves from the run's position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    pub(crate) attacker: Player,
    pub(crate) path: Vec<Move>,
    /// The nodes that it may take or, in a report, has taken.
    pub(crate) nodes: u64,
}

/// A job that has been done.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub(crate) job: Job,
    pub(crate) finding: Finding,
    /// From the job's position, to the hard wins and holds that it has found.
    pub(crate) leads: Vec<Vec<Move>>,
}

impl Job {
    /// Searches within its own nodes and within `limits`. Where those end it first, it gives their
    /// reason, and also a report if it `may_cut_short`.
    pub fn work(
        &self,
        root: &Position,
        (solver, tree): (&mut Solver, &mut KeptTree),
        limits: &Question,
        may_cut_short: bool,
    ) -> (Option<Report>, Option<Reason>) {
        let position = self.position(root).expect("a job's moves are legal");
        let allowed = limits.nodes.map_or(self.nodes, |nodes| nodes.min(self.nodes));
        let limits = &limits.clone().nodes(allowed);
        let (finding, nodes) = job::attempt(solver, &position, self.attacker, limits);
        let is_worth_keeping = may_cut_short && nodes >= LEAST_NODES;
        let stopped = finding.as_ref().err().copied();
        let stopped = stopped.filter(|&reason| reason != Reason::Nodes || allowed < self.nodes);
        if stopped.is_some() && !is_worth_keeping {
            return (None, stopped);
        }
        let survey = |_| job::survey(solver, &position, self.attacker).map(Finding::Open);
        let mut finding = match finding.or_else(survey) {
            Ok(finding) => finding,
            Err(reason) => return (None, Some(reason)),
        };
        let mut job = Self { nodes, ..self.clone() };
        if let Finding::Open(survey) = &mut finding {
            job.nodes += appraise(survey, (&job, &position), (solver, tree));
        }
        let leads = self.leads(&position, &finding, solver);
        (Some(Report { job, finding, leads }), stopped)
    }

    fn leads(&self, position: &Position, finding: &Finding, solver: &mut Solver) -> Vec<Vec<Move>> {
        let hard = LEAD_NODES.map(|nodes| nodes.min(self.nodes / LEAD_PARTS));
        let mut leads = job::leads(solver, position, self.attacker, hard);
        if let Finding::Open(Survey { is_choice: false, moves }) = finding
            && position.turn() == self.attacker
        {
            // The attacks that have been answered get no job of their own.
            let answered = position.legal_moves().filter(|&mv| moves.iter().all(|it| it.mv != mv));
            for mv in answered {
                let after = position.play(mv).expect("the move is legal");
                let rests = job::leads(solver, &after, self.attacker, hard);
                leads.extend(rests.iter().map(|rest| [&[mv], &rest[..]].concat()));
            }
        }
        // The last ones are those nearest to the start.
        leads.split_off(leads.len().saturating_sub(MOST_LEADS))
    }

    /// The position that it is about, if its moves are legal and leave a game to play.
    pub(crate) fn position(&self, root: &Position) -> Option<Position> {
        root.after(&self.path).ok().filter(|position| !position.is_over())
    }

    /// Such as `x h8,h9 262144`, with `-` for no moves.
    pub fn write(&self, game: Game) -> String {
        let path = Vec::from_iter(self.path.iter().map(|&mv| game.coordinates(mv))).join(",");
        format!("{} {} {}", self.attacker, if path.is_empty() { "-" } else { &path }, self.nodes)
    }

    /// Reads what [`Self::write`] has written for a run on `root`.
    pub fn read(line: &str, root: &Position) -> Option<Self> {
        let [attacker, path, nodes] = Vec::from_iter(line.split(' ').take(3))[..] else {
            return None;
        };
        let names = path.split(',').filter(|_| path != "-");
        let path = names.map(|name| root.game().move_at(name)).collect::<Option<_>>()?;
        let job = Self { attacker: attacker.parse().ok()?, path, nodes: nodes.parse().ok()? };
        job.position(root).map(|_| job)
    }
}

impl Report {
    /// The work that the job has taken.
    pub fn nodes(&self) -> u64 {
        self.job.nodes
    }

    /// The job, and then `succeeds MOVE`, `fails`, or `any` or `all` with moves and their costs.
    /// The leads come last.
    pub fn write(&self, game: Game) -> String {
        let mut line = self.job.write(game);
        match &self.finding {
            Finding::Succeeds(mv) => line += &format!(" succeeds {}", game.coordinates(*mv)),
            Finding::Fails => line += " fails",
            Finding::Open(Survey { is_choice, moves }) => {
                line += if *is_choice { " any" } else { " all" };
                for &Prospect { mv, cost, toll } in moves {
                    let toll = if toll > 1.0 { format!("*{toll:.1}") } else { String::new() };
                    line += &format!(" {}:{cost:.1e}{toll}", game.coordinates(mv));
                }
            }
        }
        let mut before = &[][..];
        for lead in &self.leads {
            line += &format!(" {}", leads::write(game, before, lead));
            before = lead;
        }
        line
    }

    /// Reads what [`Self::write`] has written for a run on `root`.
    pub fn read(line: &str, root: &Position) -> Option<Self> {
        let (job, mut pieces) = (Job::read(line, root)?, line.split(" +"));
        let (position, mut words) = (job.position(root)?, pieces.next()?.split(' ').skip(3));
        let legal = |name| root.game().move_at(name).filter(|&mv| position.after(&[mv]).is_ok());
        let finding = match words.next()? {
            "succeeds" => Finding::Succeeds(legal(words.next()?)?),
            "fails" => Finding::Fails,
            kind @ ("any" | "all") => {
                let moves = words.map(|word| {
                    let (name, cost) = word.split_once(':')?;
                    let (cost, toll) = cost.split_once('*').unwrap_or((cost, "1"));
                    let [cost, toll] = [cost, toll].map(|number| number.parse().ok());
                    Some(Prospect { mv: legal(name)?, cost: cost?, toll: toll? })
                });
                let moves = moves.collect::<Option<_>>()?;
                Finding::Open(Survey { is_choice: kind == "any", moves })
            }
            _ => return None,
        };
        let mut path = Vec::new();
        let leads = pieces.map(|text| {
            leads::read(root.game(), text, &mut path)?;
            leads::before_last(&position, &path).map(|_| path.clone())
        });
        let leads = leads.collect::<Option<_>>()?;
        Some(Self { job, finding, leads })
    }
}
