//! The branches of the current part, kept for `see` and `like`.

use crate::error::Result;
use crate::maker_breaker::Needs;
use crate::memory::Memory;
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

#[derive(Default)]
pub struct Branches<const C: usize, const L: usize> {
    /// Each with its line, in the order of opening, which is the order of the lines.
    entries: Vec<(usize, Branch<C, L>)>,
}

impl<const C: usize, const L: usize> Branches<C, L> {
    /// Makes room for the branch that opens at `line`, and returns the slot in which to close it.
    #[inline(never)] // Its entry must stay out of the frames that recurse.
    pub fn open(&mut self, line: usize, memory: &mut Memory) -> Result<usize> {
        memory.push(&mut self.entries, (line, Branch::Open), line)?;
        Ok(self.entries.len() - 1)
    }

    pub fn free(self, memory: &mut Memory) {
        memory.free(self.entries);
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
