//! Turns and steps, which follow the real game.
//!
//! Each yields a zone. Where stars are not allowed, the zone means nothing and is never used.
//!
//! `turn`, `step`, `step_branch` and `case` recurse up to 400 deep. To fit the stack they copy
//! little, and the bulky work is in functions that are not inlined into them.

use crate::branches::Branch;
use crate::citations::Statement;
use crate::error::Result;
use crate::part::Part;
use crate::position::{Position, Side};
use crate::rule::{Colour, Losable, Rule};
use crate::set::Set;
use crate::zone::Zone;

impl<const C: usize, const L: usize> Part<'_, '_, C, L> {
    /// `turn = "over" | "cite" | "pass" step | CELL step`
    pub fn turn(&mut self, position: &mut Position<C, L>) -> Result<Zone<C>> {
        if self.text.take("over") {
            return self.over(position);
        }
        if self.version >= 2 && self.text.take("cite") {
            return self.cite(position, Side::Prover);
        }
        if self.board.game.rule.has_passes() && self.text.take("pass") {
            self.pass(position)?;
            return self.step(position);
        }
        let cell = self.text.cell(self.board.game)?;
        self.play(position, Side::Prover, cell)?;
        self.require_no_foul(position, cell)?;
        let mut zone = self.step(position)?;
        zone.put_in_z1(cell);
        self.keep_legal(position, cell, &mut zone);
        Ok(zone)
    }

    /// `step = ["aside" CELL* branch] (branch | "over" | "see" LINE | "like" LINE | …)`
    pub fn step(&mut self, position: &Position<C, L>) -> Result<Zone<C>> {
        if self.version >= 2 && self.text.take("aside") {
            let other = self.other_position(position)?;
            self.step_branch(&other)?;
            self.text.next_line()?;
        }
        if self.text.take("{") { self.step_branch(position) } else { self.last_step(position) }
    }

    /// `CELL* "{"`: the position in which the opponent has gained or lost each of these stones.
    #[inline(never)]
    fn other_position(&mut self, position: &Position<C, L>) -> Result<Box<Position<C, L>>> {
        let cause = "`aside` is allowed only in a `wins` part without gravity";
        self.text.require(self.allows_stars(), cause)?;
        let mut stones = position.stones;
        while !self.text.take("{") {
            let cell = self.text.cell(self.board.game)?;
            self.require_cell(!stones[0].has(cell), cell, "is a stone of the prover")?;
            if stones[1].has(cell) { stones[1].remove(cell) } else { stones[1].insert(cell) }
        }
        Ok(Box::new(self.position(stones)))
    }

    #[inline(never)]
    fn last_step(&mut self, position: &Position<C, L>) -> Result<Zone<C>> {
        if self.text.take("over") {
            self.over(position)
        } else if self.text.take("see") {
            self.see_step(position)
        } else if self.version >= 2 && self.text.take("like") {
            self.like(position)
        } else if self.version >= 2 && self.text.take("cite") {
            self.cite(position, Side::Opponent)
        } else if self.text.take("guard") {
            self.enter_guard(position).map(|()| Zone::NONE)
        } else if self.text.take("blocked") {
            self.blocked(position).map(|()| Zone::NONE)
        } else if self.text.take("follow") {
            self.follow(position).map(|()| Zone::NONE)
        } else if self.version >= 2 && self.text.take("shadow") {
            self.shadow(position).map(|()| Zone::NONE)
        } else if self.version >= 2 && self.text.take("tame") {
            self.tame(position).map(|()| Zone::NONE)
        } else {
            let newer = if self.version >= 2 { "`like`, `cite`, `shadow`, `tame`, " } else { "" };
            let cause =
                format!("expected `over`, `see`, {newer}`guard`, `blocked`, `follow` or `{{`");
            Err(self.text.invalid(cause))
        }
    }

    /// Notes the position, which some part of the file must prove.
    #[inline(never)]
    fn cite(&mut self, position: &Position<C, L>, mover: Side) -> Result<Zone<C>> {
        let is_provers_turn = matches!(mover, Side::Prover);
        let cited = Statement { stones: position.stones, is_provers_turn, ..self.start };
        let rule = self.board.game.rule;
        let is_beyond = cited.progress(rule) > self.start.progress(rule);
        self.text.require(is_beyond, "`cite` must lie beyond the start of its part")?;
        let line = self.text.line();
        self.memory.push(&mut self.citations.cited, (cited.canonical(self.board), line), line)?;
        Ok(Zone::without_extras(self.board.all_cells))
    }

    fn blocked(&self, position: &Position<C, L>) -> Result<()> {
        self.text.require(!self.start.must_win, "`blocked` is allowed only in a `holds` part")?;
        let is_sound = self.board.game.rule.only_a_live_line_wins();
        self.text.require(is_sound, "`blocked` is not allowed in this game")?;
        let Some(line) = position.live(Side::Opponent).first() else { return Ok(()) };
        Err(self.text.invalid(format_args!("the line {} is not blocked", self.board.name(line))))
    }

    fn play(&self, position: &mut Position<C, L>, side: Side, cell: usize) -> Result<()> {
        self.require_cell(!position.is_over(), cell, "is played after the end of the game")?;
        self.require_cell(position.playable.has(cell), cell, "is not a legal move")?;
        position.play(self.board, side, cell);
        Ok(())
    }

    fn allows_stars(&self) -> bool {
        self.start.must_win && self.allows_else() && self.board.game.rule.has_zones()
    }

    fn losable_stones(&self) -> Losable {
        self.board.game.rule.losable_stones(self.start.prover.other())
    }

    /// Whether a win that has this zone survives if the opponent loses these stones.
    fn allows_loss(&self, zone: &Zone<C>, stones: Set<C>) -> bool {
        match self.losable_stones() {
            Losable::All => true,
            Losable::OutsideZ1 => (stones & zone.z1()).is_empty(),
            Losable::None => stones.is_empty(),
        }
    }

    /// Whether a win survives each move that neither takes its cell nor fills a line.
    fn allows_else(&self) -> bool {
        let rule = self.board.game.rule;
        rule.a_stone_blocks_only_its_cell() && rule.only_a_live_line_wins()
    }

    fn over(&self, position: &Position<C, L>) -> Result<Zone<C>> {
        self.text.require(position.is_over(), "the game is not over")?;
        self.text.require(!position.has_won(Side::Opponent), "the opponent has won")?;
        let is_enough = position.has_won(Side::Prover) || !self.start.must_win;
        self.text.require(is_enough, "the game is drawn, not won")?;
        Ok(if self.allows_stars() { Zone::at_end(self.board, position) } else { Zone::NONE })
    }

    fn see_step(&mut self, position: &Position<C, L>) -> Result<Zone<C>> {
        let &Branch::Step { stones, zone } = self.branches.see(self.text)? else {
            return Err(self.text.invalid("`see` names a guard, where a step is needed"));
        };
        let is_same = stones == position.stones
            || self.position(stones).key(self.board) == position.key(self.board);
        self.text.require(is_same, "`see` names another position")?;
        Ok(zone)
    }

    fn like(&mut self, position: &Position<C, L>) -> Result<Zone<C>> {
        let cause = "`like` is allowed only in a `wins` part without gravity";
        self.text.require(self.allows_stars(), cause)?;
        self.text.require(!position.is_over(), "`like` follows the end of the game")?;
        let &Branch::Step { stones: [prover, opponent], zone } = self.branches.see(self.text)?
        else {
            return Err(self.text.invalid("`like` names a guard, where a step is needed"));
        };
        let (is_same, now) =
            (prover == position.stones(Side::Prover), position.stones(Side::Opponent));
        self.text
            .require(is_same, "`like` names a position in which the prover has other stones")?;
        let cause = match (self.board.game.rule, self.start.prover) {
            (Rule::Renju, Colour::Black) => "`like` needs every stone that White had in its Z1",
            (Rule::Renju, Colour::White) => "`like` needs every stone that Black had",
            _ => "with `exact`, `like` needs every stone that the opponent had",
        };
        self.text.require(self.allows_loss(&zone, opponent - now), cause)?;
        let cause = "the zone that `like` names does not allow the opponent's new stones";
        zone.after(self.board, prover, now - opponent).ok_or_else(|| self.text.invalid(cause))
    }

    fn step_branch(&mut self, position: &Position<C, L>) -> Result<Zone<C>> {
        self.text.require(!position.is_over(), "a branch follows the end of the game")?;
        let line = self.text.line();
        let slot = self.branches.open(line, self.memory)?;
        let rule = self.board.game.rule;
        // A prover who need only hold answers a pass with another.
        let lacks_pass = rule.has_passes() && self.start.must_win;
        let mut tally = Tally { uncovered: position.playable, lacks_pass, zone: Zone::NONE };
        while self.text.next_in_branch()? {
            if self.text.take("else") {
                self.win_at_once(position, &mut tally)?;
            } else if rule.has_fouls(Colour::Black) && self.text.take("foul") {
                tally.uncovered.remove(self.foul(position, &mut tally.zone)?);
            } else {
                self.case(position, &mut tally)?;
            }
        }
        self.require_covered(tally.uncovered, line)?;
        self.text.require(!tally.lacks_pass, "the branch needs a `*` or an `else` for the pass")?;
        self.close_step(slot, position, &tally.zone);
        Ok(tally.zone)
    }

    #[inline(never)]
    fn close_step(&mut self, slot: usize, position: &Position<C, L>, zone: &Zone<C>) {
        self.branches.close(slot, Branch::Step { stones: position.stones, zone: *zone });
    }

    /// `CELL turn | CELL"*" turn | "*" turn`
    fn case(&mut self, position: &Position<C, L>, tally: &mut Tally<C>) -> Result<()> {
        let mut next = position.clone();
        let (cell, has_star) = self.case_label()?;
        if let Some(cell) = cell {
            self.play(&mut next, Side::Opponent, cell)?;
            tally.uncovered.remove(cell);
        }
        let zone = self.turn(&mut next)?;
        if has_star {
            self.add_star(cell, &zone, tally);
        } else {
            tally.zone.unite(&zone);
        }
        Ok(())
    }

    /// The cell that a case names, if any, and whether it has a star.
    fn case_label(&mut self) -> Result<(Option<usize>, bool)> {
        let game = self.board.game;
        let cell = self.text.take_starred_cell(game);
        if cell.is_none() && !self.text.take("*") {
            return Ok((Some(self.text.cell(game)?), false));
        }
        let cause = "a star is allowed only in a `wins` part without gravity";
        self.text.require(self.allows_stars(), cause)?;
        let cause = match game.rule {
            Rule::Renju => "a starred cell needs Black as the prover",
            _ => "a starred cell is not allowed with `exact`",
        };
        self.text.require(cell.is_none() || self.losable_stones() != Losable::None, cause)?;
        Ok((cell, true))
    }

    /// `"else" CELL`, as `* CELL over`. That turn's Z1 is the cell and those on which the opponent
    /// would win, which are just the moves that `else` does not cover, in either kind of part.
    #[inline(never)]
    fn win_at_once(&mut self, position: &Position<C, L>, tally: &mut Tally<C>) -> Result<()> {
        self.text.require(self.allows_else(), "`else` is not allowed in this game")?;
        let cell = self.text.cell(self.board.game)?;
        let mut end = position.clone();
        self.play(&mut end, Side::Prover, cell)?;
        self.require_cell(end.has_won(Side::Prover), cell, "does not win at once")?;
        let mut zone = Zone::at_end(self.board, &end);
        zone.put_in_z1(cell);
        self.add_star(None, &zone, tally);
        Ok(())
    }

    /// A star covers every move outside its turn's Z1, if the opponent may lose the stone that it
    /// names, and gives that turn's zone tightened. One that names none covers the pass too.
    #[inline(never)]
    fn add_star(&self, named: Option<usize>, zone: &Zone<C>, tally: &mut Tally<C>) {
        if self.allows_loss(zone, named.into_iter().collect()) {
            tally.uncovered &= zone.z1();
        }
        tally.lacks_pass &= named.is_some();
        tally.zone.unite(&zone.tightened(self.board.all_cells));
    }
}

/// What the cases of a branch have given so far.
struct Tally<const C: usize> {
    uncovered: Set<C>,
    lacks_pass: bool,
    zone: Zone<C>,
}
