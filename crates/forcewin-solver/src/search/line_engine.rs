//! The engine for every game: it puts each question to the searches of the side that attacks.

use super::alpha_beta::AlphaBeta;
use super::attack::Attack;
use super::breaker::HOPELESS_FOR_A_RUN;
use super::cost::{Cost, UNLIMITED};
use super::strategy::{Cut, Draft, Token};
use super::{Bound, Budget, Decision, Engine, Halt, Prospect, Resources, Score, Survey};
use crate::bits::BitSet;
use crate::board::Side::{Attacker, Defender};
use crate::board::{Board, Geometry, MakerBreaker, Shape};
use crate::knowledge::threats::Threats;
use crate::model::Model;
use crate::rules::{CellSet, Move, Player, Position, Reason};
use crate::system::{Cpu, HAS_LONG_RUNS, with_stack};

/// With `exact`, how hard a proof looks for a guard before it goes on move by move.
const GUARD_COST: Cost = 50.0;

/// About how much searching each lead of a hold leaves to do.
const NODES_PER_LEAD: u64 = 1024;

/// A table's keys tell the attacker from the defender, but not x from o. So one [`Attack`] serves
/// both players, unless their rules differ. In Renju the first is for attacks by x, and the second
/// for attacks by o.
pub(super) struct LineEngine<S: Shape>(Vec<Attack<S>>);

impl<S: Shape> LineEngine<S> {
    pub fn new(geometry: Geometry<S>, resources: Resources) -> Option<Self> {
        let for_white = geometry.black.map(|_| geometry.clone().attacked_by(Player::O));
        let geometries = [geometry].into_iter().chain(for_white);
        geometries.map(|it| Attack::new(it, resources)).collect::<Option<_>>().map(Self)
    }

    fn attack_by(&mut self, attacker: Player) -> &mut Attack<S> {
        let last = self.0.len() - 1;
        &mut self.0[if attacker == Player::O { last } else { 0 }]
    }
}

impl<S: Shape> Engine for LineEngine<S> {
    fn at_least(
        &mut self,
        (position, plies): (&Position, usize),
        target: Score,
        threats: Option<Threats>,
        budget: &mut Budget<'_>,
    ) -> Result<Bound, Halt> {
        let game = position.game();
        // To reach a winning score, the mover has to attack. To reach any other, he has to defend
        // against the opponent's win that would leave him just below the target.
        let (side, attacker, win) = if target > Score::DRAW {
            (Attacker, position.turn(), target)
        } else {
            (Defender, position.turn().opponent(), target.next_worse())
        };
        let attack = self.attack_by(attacker);
        let board = Board::new(&attack.geometry, position, attacker);
        budget.spend()?;
        if let Some(cell) = board.threats(&attack.geometry, side).first() {
            return Ok(Bound::AtLeast(Score::win_in(1, plies), game.nth_move(cell)));
        }
        Ok(match attack.decide(&board, side, win.winner_moves(plies) as u16, threats, budget)? {
            Decision::Held(None) if side == Defender => Bound::AtLeast(target, Move::Pass),
            Decision::Held(None) => Bound::AtMost(target.next_worse()),
            Decision::Held(Some(cell)) => Bound::AtLeast(target, game.nth_move(cell)),
            Decision::Won(needed, None) => Bound::AtMost(Score::loss_in(needed.into(), plies)),
            Decision::Won(needed, Some(cell)) => {
                Bound::AtLeast(Score::win_in(needed.into(), plies), game.nth_move(cell))
            }
        })
    }

    fn first_win(
        &mut self,
        position: &Position,
        budget: &mut Budget<'_>,
    ) -> Result<Option<u16>, Halt> {
        let attack = self.attack_by(position.turn());
        // A larger board may need more stack than the caller has.
        if S::Cells::WORDS > 1 {
            return Err(Halt::Paused);
        }
        let geometry = &attack.geometry;
        let (table, moves) = (&attack.alpha_beta.table, &mut attack.alpha_beta.scratch);
        let mut search = AlphaBeta { geometry, threats: None, table, busy: None, moves, budget };
        geometry.cpu.run(
            #[inline(always)]
            || search.first_win(&Board::new(geometry, position, position.turn())),
        )
    }

    fn outlook(&mut self, position: &Position) -> Option<[f32; 2]> {
        let [ours, theirs] = [position.turn(), position.turn().opponent()].map(|attacker| {
            let model = Model::of(position.game(), attacker).filter(|_| S::Cells::WORDS > 1)?;
            let Attack { geometry, threat_space, .. } = self.attack_by(attacker);
            let board = Board::new(geometry, position, attacker);
            Some(threat_space.scratch.forecast(model, geometry.game, &board).0.work)
        });
        Some([ours?, theirs?])
    }

    fn survey(
        &mut self,
        position: &Position,
        attacker: Player,
        budget: &mut Budget<'_>,
    ) -> Result<Survey, Halt> {
        let attack = self.attack_by(attacker);
        let geometry @ &Geometry { game, facts, .. } = &attack.geometry;
        if !HAS_LONG_RUNS || !facts.opens_no_cell {
            return Ok(Survey::by_promise(position, attacker));
        }
        let side = if position.turn() == attacker { Attacker } else { Defender };
        let board = Board::new(geometry, position, attacker);
        // The costs of the two best-first searches cannot be compared. So one search steers the
        // whole of a long run, and the empty board decides which.
        let start =
            MakerBreaker::new(geometry, &Board::new(geometry, &Position::new(game), attacker));
        let seeks_win = facts.has_fouls
            || attack.breaker.scratch.is_hopeless(geometry, &start, HOPELESS_FOR_A_RUN);
        let moves = with_stack(Board::<S>::STACK_BYTES, || {
            if seeks_win {
                return attack.threat_search(budget).survey(&board, side);
            }
            let position = MakerBreaker::new(&attack.geometry, &board);
            attack.breaker_search(budget).survey(&position, side)
        });
        let mut moves = moves.ok_or(Halt::Stopped(Reason::Memory))??;
        if facts.may_pass && side == Defender {
            moves.push(Prospect::new(Move::Pass, 1.0));
        }
        Ok(Survey::by_costs(seeks_win == (side == Attacker), moves))
    }

    fn leads(
        &mut self,
        position: &Position,
        attacker: Player,
        nodes: [u64; 2],
        budget: &mut Budget<'_>,
    ) -> Vec<Vec<Move>> {
        let attack = self.attack_by(attacker);
        if !HAS_LONG_RUNS {
            return Vec::new();
        }
        let side = if position.turn() == attacker { Attacker } else { Defender };
        let board = Board::new(&attack.geometry, position, attacker);
        let walk = || {
            let mut leads = attack.threat_search(budget).leads(&board, side, nodes[0]);
            if attack.geometry.defender.may_take_any_cell {
                let position = MakerBreaker::new(&attack.geometry, &board);
                leads.extend(attack.breaker_search(budget).leads(&position, side, nodes[1]));
            }
            leads
        };
        with_stack(Board::<S>::STACK_BYTES, walk).unwrap_or_default()
    }

    fn critical_cells(
        &mut self,
        position: &Position,
        threats: Threats,
        budget: &mut Budget<'_>,
    ) -> Result<CellSet, Halt> {
        let attack = self.attack_by(position.turn());
        if !attack.geometry.facts.opens_no_cell {
            return Ok(attack.geometry.all_cells.resize());
        }
        let board = Board::new(&attack.geometry, position, position.turn());
        Ok(attack.seek(Some(threats), budget, |search| search.critical_cells(&board))?.resize())
    }

    fn follow(
        &mut self,
        position: &Position,
        mv: Move,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Halt> {
        let attack = self.attack_by(position.turn());
        if !HAS_LONG_RUNS || !attack.geometry.facts.opens_no_cell {
            return Ok(true);
        }
        let board = Board::new(&attack.geometry, position, position.turn());
        attack.seek(None, budget, |search| search.follow(&board, position.game().index(mv)))
    }

    fn write_win(
        &mut self,
        position: &Position,
        bytes: usize,
        draft: &mut dyn Draft,
        budget: &mut Budget<'_>,
    ) -> Result<Option<[CellSet; 4]>, Cut> {
        let attack = self.attack_by(position.turn().opponent());
        let board = Board::new(&attack.geometry, position, position.turn().opponent());
        let zone = attack.threat_search(budget).write_win(&board, bytes, draft)?;
        Ok(zone.map(|zone| zone.0.map(BitSet::resize)))
    }

    fn write_guard(
        &mut self,
        position: &Position,
        leads: &[Vec<Move>],
        draft: &mut dyn Draft,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Cut> {
        let attack = self.attack_by(position.turn());
        let geometry = &attack.geometry;
        let board = Board::new(geometry, position, position.turn());
        if geometry.black == Some(Defender) {
            let Some(pairs) = attack.tame_pairs(&board, budget)? else { return Ok(false) };
            return draft.put(Token::Tame(&pairs)).map(|()| true);
        } else if !geometry.defender.may_take_any_cell {
            return Ok(false);
        }
        let position = MakerBreaker::new(geometry, &board);
        let limit = if geometry.facts.extra_stone_never_hurts { UNLIMITED } else { GUARD_COST };
        if !HAS_LONG_RUNS || leads.is_empty() {
            return attack.breaker_search(budget).write_guard(&position, limit, draft);
        }
        attack.breaker.expect(leads.len() as u64 * NODES_PER_LEAD);
        attack.breaker_search(budget).write_led(&position, leads, draft).map(|()| true)
    }

    fn age(&mut self) {
        self.0.iter_mut().for_each(Attack::age);
    }

    fn shrink(&mut self, bytes: usize) {
        self.0.iter_mut().for_each(|attack| attack.shrink(bytes));
    }

    fn forget(&mut self) {
        self.0.iter_mut().for_each(Attack::forget);
    }
}
