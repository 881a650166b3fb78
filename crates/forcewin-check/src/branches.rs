//! The branches of the current part, kept for `see`, within a bound on memory.

use crate::error::{Error, ErrorKind, Result};
use crate::maker_breaker::Needs;
use crate::set::Set;
use crate::text::Text;
use crate::zone::Zone;

pub enum Branch<const C: usize, const L: usize> {
    /// Not proved yet.
    Open,
    Step {
        stones: [Set<C>; 2],
        zone: Zone<C>,
    },
    Guard {
        open: Set<L>,
        needs: Needs<C>,
    },
}

pub struct Branches<const C: usize, const L: usize> {
    /// Each with its line, in the order of opening, which is the order of the lines.
    entries: Vec<(usize, Branch<C, L>)>,
    most_entries: usize,
}

impl<const C: usize, const L: usize> Branches<C, L> {
    pub fn new(memory: usize) -> Self {
        Self { entries: Vec::new(), most_entries: memory / size_of::<(usize, Branch<C, L>)>() }
    }

    /// Makes room for the branch that opens at `line`, and returns the slot in which to close it.
    pub fn open(&mut self, line: usize) -> Result<usize> {
        let slot = self.entries.len();
        let refuse = |cause| Err(Error::new(ErrorKind::Memory, line, cause));
        if slot == self.most_entries {
            return refuse("the proof needs more memory than the checker was given");
        }
        let growth = (slot / 4 + 16).min(self.most_entries - slot);
        if slot == self.entries.capacity() && self.entries.try_reserve_exact(growth).is_err() {
            return refuse("the proof needs more memory than the system grants");
        }
        self.entries.push((line, Branch::Open));
        Ok(slot)
    }

    pub fn close(&mut self, slot: usize, branch: Branch<C, L>) {
        self.entries[slot].1 = branch;
    }

    /// Reads the `LINE` of a `see` or a `like`, and returns the closed branch that it names.
    pub fn see(&self, text: &mut Text) -> Result<&Branch<C, L>> {
        let line = text.line_number()?;
        let slot = self.entries.binary_search_by_key(&line, |&(line, _)| line);
        match slot.map(|slot| &self.entries[slot].1) {
            Err(_) => Err(text.invalid(format_args!("line {line} opens no branch of this part"))),
            Ok(Branch::Open) => {
                Err(text.invalid(format_args!("the branch of line {line} is not closed yet")))
            }
            Ok(branch) => Ok(branch),
        }
    }
}
