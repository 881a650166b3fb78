//! What a worker keeps from one job to the next, beside its solver's tables.

use forcewin::internal::{Finding, job};
use forcewin::{Position, Question, Solver};
use forcewin_analysis::tree::KeptTree;

use crate::Job;
use crate::appraise::{self, appraise};

/// The most playouts for the appraisal of a split. They take a small part of a second.
const MOST_PLAYOUTS: u64 = 12_000;

#[derive(Default)]
pub struct Experience {
    tree: KeptTree,
    has_appraised: bool,
    /// The latest job, if it has settled its position in a run that is appraised.
    settled: Option<Job>,
}

impl Experience {
    /// Puts together the wins that the run has finished on its way from the latest job to the `next`.
    ///
    /// The tables have the parts of such a win, but no search has seen it whole. Once one has, it has a
    /// zone, and may settle all the defences beside it at once. Gives the nodes.
    pub(crate) fn recap(
        &mut self,
        root: &Position,
        solver: &mut Solver,
        next: &Job,
        limits: &Question,
    ) -> u64 {
        let Some(Job { attacker, path, .. }) = self.settled.take() else { return 0 };
        let shared = path.iter().zip(&next.path).take_while(|(one, other)| one == other).count();
        let (allowed, mut spent) = (limits.nodes.unwrap_or(u64::MAX), 0);
        for ply in (shared + 1..path.len()).rev() {
            let Ok(position) = root.after(&path[..ply]) else { break };
            if let Some(cell) = path[ply].cell().filter(|_| position.turn() == attacker) {
                let limits = limits.clone().nodes(allowed.saturating_sub(spent));
                let (wins, nodes) = job::adopt(solver, &position, cell, &limits);
                spent += nodes;
                if !wins {
                    break;
                }
            }
        }
        spent
    }

    /// Takes note of a `job` that is done, and appraises its split where that applies. Gives the nodes.
    pub(crate) fn review(
        &mut self,
        solver: &mut Solver,
        (job, position): (&Job, &Position),
        finding: &mut Finding,
    ) -> u64 {
        let Finding::Open(survey) = finding else {
            self.settled = self.has_appraised.then(|| job.clone());
            return 0;
        };
        let opinion = appraise::applies(position, job.attacker, survey.is_choice)
            .then(|| self.tree.opinion(solver, position, job.nodes.min(MOST_PLAYOUTS)));
        let Some((opinion, nodes)) = opinion.flatten() else { return 0 };
        appraise(survey, &opinion);
        self.has_appraised = true;
        nodes
    }
}
