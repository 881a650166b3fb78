//! The outline and the proof of a settled run.

use std::io::{self, Write};
use std::sync::Mutex;

use forcewin::{Reason, Solver};

use crate::extract::extract_outline;
use crate::fill::Part;
use crate::part_store::PartStore;
use crate::progress::Show;
use crate::run::JOB_NODES;
use crate::{Error, Limits, Outline, Result, Run};

/// A position belongs in the outline if it took at least `1 / HARD` of the nodes of the smallest job.
const HARD: u64 = 8;

impl Run {
    /// The outline of a settled run.
    pub fn outline(&self) -> Option<Outline> {
        let hard = self.job_sizes()[0].min(JOB_NODES[0]) / HARD;
        Some(extract_outline(&self.tree, self.outcome()?, hard))
    }

    /// Writes the proof of a settled run, with the threads and the memory of `solver`.
    pub fn prove(
        &mut self,
        solver: &Solver,
        limits: &Limits,
        out: &mut (dyn Write + Send),
        show: Show,
    ) -> Result<()> {
        let outline = self.outline().ok_or(Error::Stopped(Reason::Interrupted))?;
        let nodes = Mutex::new(&mut self.proving_nodes);
        let count = |part: &Part| **nodes.lock().expect("no worker has panicked") += part.nodes;
        let Some(folder) = &mut self.folder else {
            let out = Mutex::new(out);
            let keep = |mut part: Part| {
                count(&part);
                let mut out = out.lock().expect("no worker has panicked");
                io::copy(&mut part.text, &mut *out).map(drop).map_err(Error::Output)
            };
            return outline.fill(vec![false; outline.parts()], solver, limits, &keep, show);
        };
        let kept = folder.outline(self.bytes).filter(|kept| kept.claim == outline.claim);
        let outline = kept.filter(|kept| kept.position == outline.position).unwrap_or(outline);
        let store = PartStore::open(folder, &outline)?;
        let keep = |part: Part| {
            count(&part);
            store.put(part)
        };
        outline.fill(store.sound_parts(outline.parts())?, solver, limits, &keep, show)?;
        for number in 0..outline.parts() {
            if solver.watched_by().is_interrupted() {
                return Err(Error::Stopped(Reason::Interrupted));
            }
            io::copy(&mut store.text(number)?, out).map_err(Error::Output)?;
        }
        Ok(())
    }
}
