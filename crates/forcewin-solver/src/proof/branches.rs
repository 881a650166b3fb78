//! The branches that have been written to a sink, so that a repeated position is written once.

use crate::bits::BitSet;
use crate::board::Key;
use crate::rules::CellSet;
use crate::search::Table;
use crate::search::strategy::{Cut, Draft, Sink, Token};

pub(super) struct Branches<'a, Cells> {
    sink: &'a mut dyn Sink,
    /// Each branch's place and zones. Forgetting one costs only length.
    table: Table<Cells, 4>,
    count: u64,
}

impl<'a, Cells: BitSet> Branches<'a, Cells> {
    pub fn new(sink: &'a mut dyn Sink, bytes: usize) -> Option<Self> {
        Some(Self { sink, table: Table::new(bytes)?, count: 0 })
    }

    /// Starts to fetch from memory what [`Draft::find`] needs.
    pub fn prefetch(&self, key: Key<CellSet>) {
        self.table.prefetch(&key.resize());
    }

    pub fn forget(&mut self) {
        self.table.clear();
        self.count = 0;
    }
}

impl<Cells: BitSet> Draft for Branches<'_, Cells> {
    fn put(&mut self, token: Token<'_>) -> Result<(), Cut> {
        self.sink.put(token).continue_value().ok_or(Cut::Declined)
    }

    fn open(&mut self) -> Result<u64, Cut> {
        let place = self.sink.place();
        self.put(Token::Open).map(|()| place)
    }

    fn close(&mut self, place: u64, key: Key<CellSet>, zones: [CellSet; 4]) -> Result<(), Cut> {
        self.count += 1;
        self.table.reserve(2 * self.count);
        let length = self.sink.place() - place;
        self.table.put(&key.resize(), (place, zones.map(BitSet::resize)), length);
        self.put(Token::Close)
    }

    fn find(&self, key: Key<CellSet>) -> Option<(u64, [CellSet; 4])> {
        self.table.get(&key.resize()).map(|(place, zones)| (place, zones.map(BitSet::resize)))
    }
}
