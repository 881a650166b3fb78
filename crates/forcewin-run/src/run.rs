//! A tree with its journal.

use std::collections::HashSet;
use std::path::Path;

use forcewin::internal::{Finding, Symmetry, job};
use forcewin::{Answer, Outcome, Player, Position, Reason, Solver};

use crate::folder::Folder;
use crate::select::{self, Found, Selector};
use crate::tree::{Key, Tree, Value};
use crate::{Error, Forecast, Job, Outline, Report, Result, Via};

/// The least and the most nodes of a job. A search chooses better than its guesses let the tree do, so
/// jobs grow with the run, and again after a stop.
pub(crate) const JOB_NODES: [u64; 2] = [1 << 18, 1 << 24];

/// Where splits are [appraised](crate::appraise), the tree chooses better, and jobs stay this small.
const APPRAISED_JOB_NODES: u64 = 1 << 15;

/// A stop loses the jobs under way, so together they are at most `1 / AT_RISK` of the work so far.
const AT_RISK: u64 = 16;

/// How many moves of a choice are tried at once, rather than leave a worker idle.
const WIDEST: usize = 4;

/// A forecast walks the open part of the tree, so it is made anew only after so many nodes.
const FORECAST_NODES: u64 = 1 << 21;

/// The work on one position.
pub struct Run {
    pub(crate) tree: Tree,
    pub(crate) folder: Option<Folder>,
    /// The most memory for the tree. Beyond it, jobs are no longer split.
    pub(crate) bytes: usize,
    /// The size of all jobs, if one has been asked for.
    job_nodes: Option<u64>,
    via: Via,
    running: HashSet<Key>,
    latest: Vec<Option<select::Path>>,
    /// How to share the work between the mover's win and the other side's, and what each has had.
    odds: [u64; 2],
    spent: [u64; 2],
    /// The nodes since it was opened.
    fresh: u64,
    pub(crate) forecast: Option<Forecast>,
    pub(crate) proving_nodes: u64,
}

impl Run {
    /// Starts on a position, or goes on with what `folder` holds. Gives `solver` back with less
    /// memory, since the tree needs some.
    pub fn open(
        position: &Position,
        folder: Option<&Path>,
        solver: Solver,
    ) -> Result<(Self, Solver)> {
        let bytes = Outline::room(&solver);
        let mut run = Self {
            tree: Tree::new(position.clone()),
            folder: None,
            bytes,
            job_nodes: None,
            via: Via::default(),
            running: HashSet::new(),
            latest: Vec::new(),
            odds: job::odds(position),
            spent: [0; 2],
            fresh: 0,
            forecast: None,
            proving_nodes: 0,
        };
        run.folder = folder.map(|path| run.resume(path)).transpose()?;
        Ok((run, solver.beside(bytes)))
    }

    /// Splits every job after so many nodes. With a few thousand, a small game makes a deep tree.
    #[must_use]
    pub fn job_nodes(self, job_nodes: u64) -> Self {
        Self { job_nodes: Some(job_nodes), ..self }
    }

    /// Has the splits from now on prefer these positions.
    #[must_use]
    pub fn via(self, via: Via) -> Self {
        Self { via, ..self }
    }

    fn resume(&mut self, path: &Path) -> Result<Folder> {
        let root = self.tree.root.clone();
        let folder = Folder::open(path, &root, |line| {
            let Some(report) = Report::read(line, &root) else { return Ok(false) };
            self.take_in(&report);
            // The jobs that were under way when it became full have added to it.
            if self.tree.bytes() > 2 * self.bytes { Err(Error::TooLarge) } else { Ok(true) }
        })?;
        for attacker in [Player::X, Player::O] {
            self.tree.catch_up(attacker, &mut Vec::new(), &mut HashSet::new());
        }
        self.proving_nodes = folder.proving_nodes;
        self.renew_forecast();
        Ok(folder)
    }

    /// The position that it is about.
    pub fn position(&self) -> &Position {
        &self.tree.root
    }

    /// How many lines of the journal could not be used. Their work is done again.
    pub fn damaged_lines(&self) -> usize {
        self.folder.as_ref().map_or(0, |folder| folder.damaged_lines)
    }

    /// A job for the worker with this number, unless the run is settled or all its jobs are under way.
    pub fn next_job(&mut self, worker: usize) -> Option<Job> {
        self.latest.resize(self.latest.len().max(worker + 1), None);
        loop {
            let (found, (attacker, path)) = self.select(worker)?;
            if let Found::News = found {
                self.tree.back_up(attacker, &path, 0);
                continue;
            }
            let nodes = if self.tree.bytes() < self.bytes { self.job_size() } else { u64::MAX };
            let job = Job { attacker, path: path.clone(), nodes };
            self.running.insert(self.key(&job));
            self.latest[worker] = Some((attacker, path));
            return Some(job);
        }
    }

    /// The least and the most nodes of a job.
    pub(crate) fn job_sizes(&self) -> [u64; 2] {
        let appraised = self.tree.is_appraised().then_some(APPRAISED_JOB_NODES);
        self.job_nodes.or(appraised).map_or(JOB_NODES, |nodes| [nodes; 2])
    }

    fn job_size(&self) -> u64 {
        let ([least, most], workers) = (self.job_sizes(), self.latest.len() as u64);
        (((self.spent[0] + self.spent[1]) / AT_RISK).min(self.fresh) / workers).clamp(least, most)
    }

    fn select(&self, worker: usize) -> Option<(Found, select::Path)> {
        // A job that a limit has cut short must not start again, or nothing would ever be gained.
        let half = self.job_size().min(self.fresh) / 2;
        let outgrown = if half > JOB_NODES[0] { half } else { 0 };
        // In five in a row one side nearly always wins, so idle workers are no reason to ask about the other.
        let is_wanted = |&(place, side): &(usize, Player)| {
            place == 0 || !self.tree.is_appraised() || self.main_question() == Some(side)
        };
        let questions = || self.open_questions().enumerate().filter(is_wanted);
        let tries = [1, WIDEST].map(|width| questions().map(move |(_, side)| (side, width)));
        tries.into_iter().flatten().find_map(|(attacker, width)| {
            let (Self { tree, running, latest, .. }, mut path) = (self, Vec::new());
            let taken = HashSet::new();
            let mut selector =
                Selector { tree, running, latest, worker, attacker, width, outgrown, taken };
            Some((selector.descend(&tree.root, &mut path)?, (attacker, path)))
        })
    }

    /// The sides whose win is still in question, the one that is owed more work first.
    fn open_questions(&self) -> impl Iterator<Item = Player> {
        let mover = self.tree.root.turn();
        let mut sides = [mover, mover.opponent()];
        // A run is long, so it leans on the odds harder than one search does.
        let had = |side: usize| {
            (self.spent[side] + self.job_sizes()[0]) as f64 / (self.odds[side] as f64).powi(2)
        };
        sides.rotate_left(usize::from(had(1) < had(0)));
        sides.into_iter().filter(|&side| self.outcome().is_none() && self.wins(side).is_none())
    }

    /// Keeps what a job has found.
    pub fn record(&mut self, mut report: Report) -> Result<()> {
        self.give_back(&report.job);
        if let Finding::Open(survey) = &mut report.finding {
            let position = report.job.position(&self.tree.root).expect("a job's moves are legal");
            self.via.steer(&position, survey);
        }
        let line = report.write(self.tree.root.game());
        if let Some(folder) = &mut self.folder {
            folder.record(&line)?;
        }
        let forecasts = self.fresh / FORECAST_NODES;
        self.fresh += report.job.nodes;
        self.take_in(&report);
        if self.fresh / FORECAST_NODES > forecasts {
            self.renew_forecast();
        }
        Ok(())
    }

    /// Lets another worker have a job that has not been done.
    pub fn give_back(&mut self, job: &Job) {
        self.running.remove(&self.key(job));
    }

    fn take_in(&mut self, report: &Report) {
        self.spent[usize::from(report.job.attacker != self.tree.root.turn())] += report.job.nodes;
        self.tree.record(report, self.bytes);
    }

    fn key(&self, job: &Job) -> Key {
        let position = job.position(&self.tree.root).expect("a job's moves are legal");
        (Symmetry::canonical(&position), job.attacker)
    }

    fn wins(&self, attacker: Player) -> Option<bool> {
        match self.tree.value(&self.tree.root, attacker)? {
            Value::Succeeds => Some(attacker == self.tree.root.turn()),
            Value::Fails => Some(attacker != self.tree.root.turn()),
            Value::Costs(_) => None,
        }
    }

    /// The outcome for the side to move, once it is settled.
    pub fn outcome(&self) -> Option<Outcome> {
        let mover = self.tree.root.turn();
        match (self.wins(mover), self.wins(mover.opponent())) {
            (Some(true), _) => Some(Outcome::Win),
            (_, Some(true)) => Some(Outcome::Loss),
            (Some(false), Some(false)) => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// What is known, with the nodes of all the work that has been recorded.
    pub fn answer(&self, stopped: Option<Reason>) -> Answer {
        let (root, mover) = (&self.tree.root, self.tree.root.turn());
        let unknown = Outcome::Unknown(stopped.unwrap_or(Reason::Interrupted));
        let best_move = self.outcome().and_then(|outcome| match outcome {
            Outcome::Win => self.tree.good_move(root, mover),
            _ => self.tree.good_move(root, mover.opponent()).or_else(|| root.any_move()),
        });
        let mut answer = Answer::bare(self.outcome().unwrap_or(unknown), best_move);
        answer.stopped = stopped;
        answer.nodes = self.spent[0] + self.spent[1] + self.proving_nodes;
        answer
    }

    fn renew_forecast(&mut self) {
        self.forecast = self.main_question().and_then(|side| Forecast::new(&self.tree, side));
    }

    /// The side whose win is still in question, and has had the most work.
    pub(crate) fn main_question(&self) -> Option<Player> {
        let mover = self.tree.root.turn();
        self.open_questions().max_by_key(|&side| self.spent[usize::from(side != mover)])
    }
}
