//! One win against many defences.
//!
//! Most of the defender's moves change nothing, so the positions after them differ only in his
//! stones. A win in one then holds in another if [its zone](Zone::carried_over) bears the stones
//! that are new. Where it does not, its move is still the first to try.

use crate::bits::BitSet;
use crate::board::{Board, Geometry, Key, Shape, Side, Zone};

/// Among how many of the latest wins the nearest is sought.
const NEAR: usize = 16;

/// What like positions share: the attacker's stones, and the `side` to move.
#[inline(always)]
pub(crate) fn label<S: Shape>(board: &Board<S>, side: Side) -> u64 {
    label_without(board, side, S::Cells::EMPTY)
}

/// The label that a board would have without some of the attacker's `stones`.
#[inline(always)]
pub(crate) fn label_without<S: Shape>(board: &Board<S>, side: Side, stones: S::Cells) -> u64 {
    let others = board.stones()[Side::Attacker as usize] - stones;
    Key { cells: [others, S::Cells::EMPTY], kind: side as u8 }.hash()
}

/// A win, and a `detail` that its finder keeps with it.
#[derive(Clone, Copy)]
pub(crate) struct Win<S: Shape, Detail> {
    pub detail: Detail,
    pub zone: Zone<S>,
    pub stones: [S::Cells; 2],
    label: u64,
    /// The number of the win before it in its chain.
    earlier: usize,
}

/// The latest wins, by a label that like positions share. Wins whose labels fall into the same slot
/// are linked in a chain, the latest first.
pub(crate) struct Wins<S: Shape, Detail> {
    /// The wins are numbered from 1. Once there is no room, each takes the place of the oldest.
    ring: Vec<Win<S, Detail>>,
    count: usize,
    room: usize,
    /// The number of the latest win in each chain.
    latest: Vec<usize>,
}

impl<S: Shape, Detail> Default for Wins<S, Detail> {
    fn default() -> Self {
        Self { ring: Vec::new(), count: 0, room: 1, latest: Vec::new() }
    }
}

impl<S: Shape, Detail: Copy> Wins<S, Detail> {
    /// Keeps to so many bytes. It forgets everything if that is a change.
    pub fn limit(&mut self, bytes: usize) {
        // A vector that doubles has its old room and its new one at once.
        let fitting = bytes / 2 / (size_of::<Win<S, Detail>>() + size_of::<usize>());
        let room = 1 << fitting.max(1).ilog2();
        if room != self.room {
            *self = Self { room, ..Self::default() };
        }
    }

    pub fn clear(&mut self) {
        *self = Self { room: self.room, ..Self::default() };
    }

    #[inline(always)]
    pub fn put(&mut self, label: u64, board: &Board<S>, zone: Zone<S>, detail: Detail) {
        self.push(Win { detail, zone, stones: board.stones(), label, earlier: 0 });
    }

    #[inline(always)]
    fn push(&mut self, mut win: Win<S, Detail>) {
        if self.ring.len() == self.ring.capacity() && self.ring.len() < self.room && !self.grow() {
            return;
        }
        let chain = self.chain_of(win.label);
        self.count += 1;
        win.earlier = std::mem::replace(&mut self.latest[chain], self.count);
        match self.ring.get_mut((self.count - 1) & (self.room - 1)) {
            Some(oldest) => *oldest = win,
            None => self.ring.push(win),
        }
    }

    /// One of the latest `tries` wins with this label that holds on `board` with a zone that `fits`,
    /// and that zone. A win that has served is likely to serve again, so it counts as new.
    #[inline(always)]
    pub fn holding(
        &mut self,
        label: u64,
        tries: usize,
        geometry: &Geometry<S>,
        board: &Board<S>,
        fits: impl Fn(Zone<S>) -> bool,
    ) -> Option<(Zone<S>, Win<S, Detail>)> {
        let (mut later, mut number) = (0, *self.latest.get(self.chain_of(label))?);
        for tried in 0..tries {
            let place = self.place_of(number)?;
            let win = &self.ring[place];
            let [ours, theirs] = win.stones;
            if win.label == label
                && ours == board.stones()[Side::Attacker as usize]
                && let Some(zone) = win.zone.carried_over(geometry, theirs, board)
                && fits(zone)
            {
                let win = *win;
                if tried >= 2 {
                    self.ring[later].earlier = win.earlier;
                    self.push(win);
                }
                return Some((zone, win));
            }
            (later, number) = (place, win.earlier);
        }
        None
    }

    /// The win with this label that the defender's new stones on `board` disturb least.
    #[inline(always)]
    pub fn nearest(
        &self,
        label: u64,
        board: &Board<S>,
        fits: impl Fn(Detail) -> bool,
    ) -> Option<Detail> {
        let (mut nearest, mut least) = (None, u32::MAX);
        for win in self.labelled(label, NEAR) {
            let new = board.stones()[Side::Defender as usize] - win.stones[Side::Defender as usize];
            let distance = new.len() + 4 * (new & win.zone.critical()).len();
            if distance < least && fits(win.detail) {
                (nearest, least) = (Some(win.detail), distance);
            }
        }
        nearest
    }

    /// The wins with this label among the latest `tries` of its chain, the latest first.
    #[inline(always)]
    fn labelled(&self, label: u64, tries: usize) -> impl Iterator<Item = &Win<S, Detail>> {
        let kept = |number: usize| Some(&self.ring[self.place_of(number)?]);
        let latest = self.latest.get(self.chain_of(label)).and_then(|&number| kept(number));
        let chain = std::iter::successors(latest, move |win| kept(win.earlier));
        chain.take(tries).filter(move |win| win.label == label)
    }

    /// Where in the ring the win with this number is, unless it has been forgotten.
    #[inline(always)]
    fn place_of(&self, number: usize) -> Option<usize> {
        (number + self.ring.len() > self.count).then(|| (number - 1) & (self.room - 1))
    }

    #[inline(always)]
    fn chain_of(&self, label: u64) -> usize {
        (label >> 32) as usize & self.latest.len().wrapping_sub(1)
    }

    /// Doubles the ring, unless the system has no memory for that. The chains grow with it.
    #[cold]
    fn grow(&mut self) -> bool {
        let length = (2 * self.ring.len()).max(64).min(self.room);
        if self.ring.try_reserve_exact(length - self.ring.len()).is_err() {
            return false;
        }
        self.latest = vec![0; length];
        for index in 0..self.ring.len() {
            let chain = self.chain_of(self.ring[index].label);
            self.ring[index].earlier = std::mem::replace(&mut self.latest[chain], index + 1);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Fixed;
    use crate::rules::{Game, Player, Position};
    use crate::system::Portable;

    /// The search's tests compare the wins that are carried over with minimax.
    #[test]
    fn the_latest_wins_are_kept_as_the_ring_grows_and_turns() {
        let geometry =
            &Geometry::<Fixed<Portable, 1, 1, 4>>::new(Game::TICTACTOE, Portable).unwrap();
        let board = &Board::new(geometry, &Position::new(Game::TICTACTOE), Player::X);
        let (mut wins, label) = (Wins::default(), |number: u64| number << 32);
        wins.limit(50_000);
        for number in 0..1000 {
            wins.put(label(number), board, Zone::EMPTY, number);
            let mut found = |number| {
                wins.holding(label(number), NEAR, geometry, board, |_| true)
                    .map(|(_, win)| win.detail)
            };
            let oldest = (number + 1).saturating_sub(256);
            assert!((oldest..=number).all(|kept| found(kept) == Some(kept)));
            assert!((0..oldest).all(|gone| found(gone).is_none()));
        }
    }
}
