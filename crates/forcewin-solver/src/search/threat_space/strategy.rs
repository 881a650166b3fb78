//! Writing a win just as the search has found it.
//!
//! Any other proof of the same position would have other zones, and so call for defences that the
//! search never had to beat, at every level. So each part is written within its *room*: the zone that
//! the search has counted on. What the table has lost is searched again, and where that outgrows its
//! room, more defences are searched too. Every zone is worked out from what has been written.

use std::cmp::Reverse;

use super::{State, ThreatSearch, has_whole_keys, key};
use crate::bits::BitSet;
use crate::board::Side::{self, Attacker, Defender};
use crate::board::{Board, Shape, Zone};
use crate::knowledge::fours::quick_line;
use crate::knowledge::like::{Wins, label};
use crate::search::Halt;
use crate::search::cost::{Cost, PROVED, UNLIMITED};
use crate::search::strategy::{Covers, Cut, Draft, Token, WonBranch};
use crate::system::Cpu;

/// How many of the latest branches are tried for a like position. Each hit makes the proof shorter.
const TRIES: usize = 256;

/// The most that a win which the table lacks may cost, if it is to be written here.
const EASY: Cost = 1e5;

impl<S: Shape> ThreatSearch<'_, '_, S> {
    /// Writes the step with which the attacker wins, if this search has that win or finds it easily,
    /// and gives its zone. So many `bytes` are for remembering branches that may serve like positions.
    pub fn write_win(
        mut self,
        board: &Board<S>,
        bytes: usize,
        draft: &mut dyn Draft,
    ) -> Result<Option<Zone<S>>, Cut> {
        if has_whole_keys::<S>() {
            // The table has nothing below a win that was carried over. On a large board, a proof of
            // it without `like` would hardly end.
            self.search(board, Defender, EASY)?;
        }
        let Some(won) = self.known_win(board, Defender) else { return Ok(None) };
        let mut written = Wins::default();
        written.limit(bytes);
        ProofWriter { search: self, draft, written }.step(board, None, &[], won.zone).map(Some)
    }

    /// The win of a position that is known to have one. If the table has lost it, it is searched for:
    /// the first precedent that holds may have a far wider zone.
    fn win(&mut self, board: &Board<S>, side: Side) -> Result<State<S>, Halt> {
        let won = self.search_with(board, side, UNLIMITED, false)?;
        assert!(won.cost == PROVED, "the search finds again what it has proved");
        Ok(won)
    }

    /// The defender's stones in the position whose win has served this one, if any did.
    fn precedent(&self, board: &Board<S>, side: Side) -> Option<S::Cells> {
        State::<S>::precedent(self.table.get(&key(self.geometry, board, side))?)
    }
}

/// Writes a win. Each method that writes a piece of it gives the zone of that piece. `run` is the
/// attacker's remaining moves in a win by fours, which the table does not hold.
struct ProofWriter<'a, 'b, 'c, S: Shape> {
    search: ThreatSearch<'a, 'b, S>,
    draft: &'c mut dyn Draft,
    /// The latest branches, each with its place.
    written: Wins<S, u64>,
}

impl<S: Shape> ProofWriter<'_, '_, '_, S> {
    fn turn(&mut self, board: &Board<S>, run: &[usize], room: Zone<S>) -> Result<Zone<S>, Cut> {
        let geometry = self.search.geometry;
        geometry.cpu.run(
            #[inline(always)]
            || {
                if let Some(cell) = board.threats(geometry, Attacker).first() {
                    self.draft.put(Token::Move(cell))?;
                    self.draft.put(Token::Over)?;
                    return Ok(Zone::of_win(geometry, board).needing(S::Cells::single(cell)));
                }
                let block = board.threats(geometry, Defender).first();
                let (mut line, mut precedent) = (Vec::new(), None);
                let (cell, run) = match (run.split_first(), block) {
                    (Some((&cell, rest)), _) => (cell, rest),
                    (None, Some(block)) => (block, run),
                    (None, None) => {
                        let moves = self.search.win(board, Attacker)?.moves;
                        let cell = moves.first().or(board.empty().first()).expect("it has a move");
                        precedent = self.search.precedent(board, Attacker);
                        if precedent.is_none() {
                            line = quick_line(geometry, board);
                        }
                        line.split_first().map_or((cell, run), |(&cell, rest)| (cell, rest))
                    }
                };
                self.draft.put(Token::Move(cell))?;
                let after = board.play(geometry, Attacker, cell);
                Ok(self.step(&after, precedent, run, room)?.before(geometry, board, cell))
            },
        )
    }

    /// Writes the answers to all moves of the defender. If the search carried the attacker's last
    /// move over from another position, `precedent` is the defender's stones there.
    fn step(
        &mut self,
        board: &Board<S>,
        precedent: Option<S::Cells>,
        run: &[usize],
        room: Zone<S>,
    ) -> Result<Zone<S>, Cut> {
        let geometry = self.search.geometry;
        geometry.cpu.run(
            #[inline(always)]
            || {
                self.search.budget.spend()?;
                if let Some((place, zone)) = self.find(board) {
                    return self.draft.put(Token::See(place)).map(|()| zone);
                }
                let (label, fits) = (label(board, Defender), |zone: Zone<S>| zone.is_within(room));
                if let Some((zone, win)) = self.written.holding(label, TRIES, geometry, board, fits)
                {
                    return self.draft.put(Token::Like(win.detail)).map(|()| zone);
                }
                let mut then = precedent.map_or(*board, |then| board.against(geometry, then));
                if run.is_empty() && then.threats(geometry, Attacker).is_empty() {
                    self.search.win(&then, Defender)?;
                    if let Some(earlier) = self.search.precedent(&then, Defender) {
                        then = board.against(geometry, earlier);
                    }
                }
                match self.like(board, &then, room)? {
                    Some(zone) => Ok(zone),
                    None => self.branch(board, run, room).map(|(_, zone)| zone),
                }
            },
        )
    }

    /// Writes `like`, if the win on the board `then` carries over to `board` and the two differ.
    /// The branch for `then` is written first, as an aside, if the proof does not have it yet.
    fn like(
        &mut self,
        board: &Board<S>,
        then: &Board<S>,
        room: Zone<S>,
    ) -> Result<Option<Zone<S>>, Cut> {
        let [now, stones] = [board, then].map(|board| board.stones()[Defender as usize]);
        if now == stones {
            return Ok(None);
        }
        let (place, zone) = match self.find(then) {
            Some(found) => found,
            None => {
                self.draft.put(Token::Aside(&Vec::from_iter((now ^ stones).iter())))?;
                self.branch(then, &[], room)?
            }
        };
        let zone = zone.carried_over(self.search.geometry, stones, board);
        zone.map(|zone| self.draft.put(Token::Like(place)).map(|()| zone)).transpose()
    }

    /// Writes a new branch, and gives its place and its zone.
    fn branch(
        &mut self,
        board: &Board<S>,
        run: &[usize],
        room: Zone<S>,
    ) -> Result<(u64, Zone<S>), Cut> {
        let (geometry, place) = (self.search.geometry, self.draft.open()?);
        let zone = geometry.cpu.run(
            #[inline(always)]
            || {
                let Some(block) = board.threats(geometry, Attacker).first() else {
                    return self.defences(board);
                };
                self.draft.put(Token::Else(block, &[]))?;
                if board.is_foul(geometry, Defender, block) {
                    self.draft.put(Token::Foul(block))?;
                    return Ok(Zone::of_last_threats(geometry, board, S::Cells::single(block)));
                }
                self.draft.put(Token::Case(Covers::One(block)))?;
                let rest = self.turn(&board.play(geometry, Defender, block), run, room)?;
                Ok(rest.union(Zone::of_threats(geometry, board, S::Cells::single(block))))
            },
        )?;
        let key = key(geometry, board, Defender).resize();
        let won = WonBranch {
            stones: board.stones().map(BitSet::resize),
            zone: zone.0.map(BitSet::resize),
        };
        self.draft.put(Token::Won(&won))?;
        self.draft.close(place, key, won.zone)?;
        self.written.put(label(board, Defender), board, zone, place);
        Ok((place, zone))
    }

    /// Writes the case of a pass, and then a case for each move in the zone of that win.
    #[inline(always)]
    fn defences(&mut self, board: &Board<S>) -> Result<Zone<S>, Cut> {
        let geometry = self.search.geometry;
        let room = self.search.win(board, Defender)?.zone;
        let pass = self.search.win(board, Attacker)?.zone;
        self.draft.put(Token::Case(Covers::Others))?;
        let pass = self.turn(board, &[], room.loosened(pass))?;
        let (mut left, mut zone) = (pass.critical() & board.empty(), pass.tightened(geometry));

        // How many of the moves that are left a win would cover with a star, within the room.
        let reach = |cell, win: Zone<S>, left: S::Cells, room: Zone<S>| {
            let may_star = win.spares(geometry, S::Cells::single(cell))
                && win.tightened(geometry).is_within(room);
            if may_star { (left - win.critical()).len() } else { 0 }
        };
        let mut cells = Vec::from_iter(left.iter());
        cells.sort_by_cached_key(|&cell| {
            let won = self.search.known_win(&board.play(geometry, Defender, cell), Attacker);
            let fitting = won.filter(|won| won.zone.is_within(room));
            Reverse(fitting.map(|won| reach(cell, won.zone, left - S::Cells::single(cell), room)))
        });
        for cell in cells {
            if !left.contains(cell) {
                continue;
            }
            left.remove(cell);
            if board.is_foul(geometry, Defender, cell) {
                self.draft.put(Token::Foul(cell))?;
                zone = zone.union(Zone::of_foul(geometry, board, cell));
                continue;
            }
            let (after, room) = (board.play(geometry, Defender, cell), room.union(zone));
            let win = self.search.win(&after, Attacker)?.zone;
            let case = if reach(cell, win, left, room) > 0 {
                self.draft.put(Token::Case(Covers::OneAndOthers(cell)))?;
                let case = self.turn(&after, &[], room.loosened(win))?;
                if case.spares(geometry, S::Cells::single(cell)) {
                    left &= case.critical();
                }
                case.tightened(geometry)
            } else {
                self.draft.put(Token::Case(Covers::One(cell)))?;
                self.turn(&after, &[], room.union(win))?
            };
            zone = zone.union(case);
        }
        Ok(zone)
    }

    /// The place and the zone of the branch that has been written for this board.
    #[inline(always)]
    fn find(&self, board: &Board<S>) -> Option<(u64, Zone<S>)> {
        let (place, zone) = self.draft.find(key(self.search.geometry, board, Defender).resize())?;
        Some((place, Zone(zone.map(BitSet::resize))))
    }
}
