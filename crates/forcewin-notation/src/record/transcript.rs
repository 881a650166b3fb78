//! What a record says, and playing it through.

use std::collections::BTreeMap;

use forcewin_solver::{Cell, Game, Move, MoveError, Outcome, Player, Position, WinRule};

use super::rule::Heading;
use crate::board::with_turn_help;
use crate::given::Given;
use crate::moves::{FLOATS, PASS, Played, ending};
use crate::text::quote;
use crate::{ReadError, Result, Setting};

/// More steps are not kept. This many moves go past the end of any game, and this many set-up stones
/// cover each cell many times.
const MOST_STEPS: usize = 8 * Game::MAX_CELLS;

/// The main line of one game, not yet checked against any rules.
pub(crate) struct Transcript {
    pub line: usize,
    pub(super) heading: Heading,
    /// The result for x, as the record gives it.
    pub result: Option<Outcome>,
    /// Each with the number of its node.
    steps: Vec<(usize, Step)>,
    nodes: usize,
    /// The line of the first step that was one too many to keep.
    overflow: Option<usize>,
}

pub(super) struct Step {
    pub line: usize,
    /// How the record writes it, quoted.
    pub text: String,
    pub action: Action,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Move(Player, Move),
    Resign,
    /// Fills or clears the rectangle from a top left to a bottom right corner.
    SetUp(Option<Player>, Cell, Cell),
    Turn(Player),
    /// Something unreadable, and an example of what should stand there.
    Garbled(&'static str),
}

impl Transcript {
    pub(super) fn new(line: usize) -> Self {
        let heading = Heading::default();
        Self { line, heading, result: None, steps: Vec::new(), nodes: 0, overflow: None }
    }

    /// The transcript of a record that starts on `line` and gives the size of its board there.
    pub(super) fn sized(line: usize, columns: usize, rows: usize) -> Self {
        let heading = Heading { size: Some((line, (columns, rows))), ..Heading::default() };
        Self { heading, ..Self::new(line) }
    }

    /// Adds the next move of a record in which the sides take turns. In place of a move that cannot
    /// be read, it takes an example of what should stand there.
    pub(super) fn add_move(&mut self, line: usize, text: &str, mv: Result<Move, &'static str>) {
        let mover = if self.steps.len().is_multiple_of(2) { Player::X } else { Player::O };
        let action = mv.map_or_else(Action::Garbled, |mv| Action::Move(mover, mv));
        self.push(Step { line, text: quote(text), action });
    }

    /// How many steps it has kept.
    pub(super) fn steps(&self) -> usize {
        self.steps.len()
    }

    /// The game that it is of.
    pub fn game(&self, given: Given) -> Result<Game> {
        self.heading.game(self.line, given)
    }

    pub(super) fn start_node(&mut self) {
        self.nodes += 1;
    }

    pub(super) fn push(&mut self, step: Step) {
        if self.steps.len() < MOST_STEPS {
            self.steps.push((self.nodes, step));
        } else {
            self.overflow.get_or_insert(step.line);
        }
    }

    /// Plays at most `limit` moves.
    pub fn replay(
        &self,
        given: Given,
        limit: Option<usize>,
        warnings: &mut Vec<ReadError>,
    ) -> Result<Played> {
        Ok(self.play(given, limit, warnings)?.ending_in(self.result))
    }

    fn play(
        &self,
        given: Given,
        limit: Option<usize>,
        warnings: &mut Vec<ReadError>,
    ) -> Result<Played> {
        self.heading.check_kind(given)?;
        let overflow = self.overflow.map(|line| {
            ReadError::new(line, "this record places more stones than any board holds")
                .with_help("give each stone once")
        });
        match self.steps.iter().find(|(_, step)| !step.is_set_up()) {
            // It may have been meant as the size, or as a part of the set-up.
            Some((_, step)) if let Action::Garbled(help) = step.action => {
                return Err(step.garbled(help));
            }
            None if let Some(error) = overflow => return Err(error),
            _ => {}
        }
        let game = self.game(given)?;
        let (mut played, mut rest) = (Played::new(Position::new(game)), &self.steps[..]);
        let turn = given.stated.turn;
        loop {
            let (set_up, moves) =
                rest.split_at(rest.iter().take_while(|(_, step)| step.is_set_up()).count());
            let is_first = rest.len() == self.steps.len();
            let has_enough = Some(played.earlier + played.moves.len()) == limit;
            if is_first || (!set_up.is_empty() && !has_enough) {
                played = self.set_up(played, set_up, moves.first().map(|(_, step)| step), turn)?;
            }
            let Some(((_, step), later)) = moves.split_first().filter(|_| !has_enough) else {
                return overflow.filter(|_| !has_enough).map_or(Ok(played.for_turn(turn)), Err);
            };
            // A move off a board whose size was only assumed says that the size is wrong.
            let is_sized = self.heading.size.is_some()
                || !matches!(step.action, Action::Move(_, Move::Stone(cell)) if !game.contains(cell));
            let is_closing = is_sized
                && overflow.is_none()
                && later.iter().all(|(_, step)| {
                    matches!(step.action, Action::Move(_, Move::Pass) | Action::Resign)
                });
            if let Some(warning) = step.play(&mut played, is_closing)? {
                warnings.push(warning);
                return Ok(played.for_turn(turn));
            }
            rest = later;
        }
    }

    /// Adds and removes stones. `asked` is the side to move if no move follows.
    fn set_up(
        &self,
        played: Played,
        steps: &[(usize, Step)],
        next: Option<&Step>,
        asked: Option<Player>,
    ) -> Result<Played> {
        let (before, game) = (&played.position, played.position.game());
        let stone = |cell| Some((cell, (None, before.stone(cell)?)));
        let (mut stones, mut stated) = (BTreeMap::from_iter(game.cells().filter_map(stone)), None);
        for (node, step) in steps {
            match step.action {
                Action::SetUp(_, _, last) if !game.contains(last) => {
                    let error = step.reject(&off_the_board(game));
                    return Err(error.with_help("check the size that the record gives"));
                }
                Action::SetUp(stone, first, last) => {
                    for row in first.row..=last.row {
                        for column in first.column..=last.column {
                            step.set(&mut stones, *node, Cell::new(row, column), stone)?;
                        }
                    }
                }
                Action::Turn(player) => stated = Some(player),
                _ => {}
            }
        }
        let earlier = played.earlier + played.moves.len();
        let turn = match next.map(|step| step.action) {
            None if earlier == 0 => asked.or(stated),
            Some(Action::Move(player, _)) => stated.or(Some(player)),
            _ => stated.or((earlier > 0).then_some(before.turn())),
        };
        let stones = stones.into_iter().map(|(cell, (_, player))| (cell, player));
        let position = Position::from_stones(game, stones, turn).map_err(|error| {
            let line = steps.first().map_or(self.line, |(_, step)| step.line);
            with_turn_help(ReadError::new(line, error.to_string()), &error)
        })?;
        if position == *before {
            return Ok(played);
        }
        let mut played = Played::new(position);
        played.earlier = earlier;
        Ok(played)
    }
}

impl Step {
    fn is_set_up(&self) -> bool {
        matches!(self.action, Action::SetUp(..) | Action::Turn(_))
    }

    /// A later node overwrites a stone, but within one node the order means nothing.
    fn set(
        &self,
        stones: &mut BTreeMap<Cell, (Option<usize>, Player)>,
        node: usize,
        cell: Cell,
        stone: Option<Player>,
    ) -> Result<()> {
        let Some(player) = stone else {
            stones.remove(&cell);
            return Ok(());
        };
        if stones.insert(cell, (Some(node), player)) == Some((Some(node), player.opponent())) {
            let error = self.reject("puts a second stone on a cell");
            return Err(error.with_help("give each cell to one side"));
        }
        Ok(())
    }

    /// Plays a move. One that cannot be played and closes the record gives a warning instead.
    fn play(&self, played: &mut Played, is_closing: bool) -> Result<Option<ReadError>> {
        let (game, turn) = (played.position.game(), played.position.turn());
        let before = played.earlier + played.moves.len();
        let fault = |predicate: &str| {
            ReadError::new(self.line, format!("move {}, {}, {predicate}", before + 1, self.text))
        };
        let action = match self.action {
            Action::Move(player, mv) if is_old_pass(game, mv) => Action::Move(player, Move::Pass),
            action => action,
        };
        let predicate = match action {
            Action::Garbled(example) => return Err(self.garbled(example)),
            Action::SetUp(..) | Action::Turn(_) => unreachable!("a set-up is no move"),
            Action::Resign => "is a resignation".into(),
            Action::Move(_, Move::Pass) if !game.is_renju() => PASS.into(),
            Action::Move(player, _) if player != turn && !played.position.is_over() => {
                format!("is out of turn: {} is to move", colour(turn))
            }
            Action::Move(_, mv) => match played.play(mv) {
                Ok(()) => return Ok(None),
                Err(MoveError::OffBoard) => off_the_board(game),
                Err(MoveError::Occupied) => "is on a cell that is taken".into(),
                Err(MoveError::Floating) => FLOATS.into(),
                Err(_) => {
                    let predicate =
                        format!("comes after the end of the game: {}", ending(&played.position));
                    if is_won_by_overline(&played.position) {
                        let words = "pass % or, if a longer run does not win, %";
                        let settings = [Setting::Ply(Some(before)), Setting::Rule(WinRule::Exact)];
                        return Err(fault(&predicate).with_remedy(words, settings));
                    }
                    predicate
                }
            },
        };
        let error = fault(&predicate);
        if is_closing {
            return Ok(Some(error.with_help("the game is read up to the move before it")));
        }
        Err(error.with_remedy("for the position before it, pass %", [Setting::Ply(Some(before))]))
    }

    fn reject(&self, predicate: &str) -> ReadError {
        ReadError::new(self.line, format!("{} {predicate}", self.text))
    }

    pub fn garbled(&self, example: &str) -> ReadError {
        self.reject("cannot be read").with_help(example)
    }
}

/// The move with a name such as `h8`, on a board of so many `rows`. A row that the board lacks gives a
/// cell that is off every board.
pub(super) fn named_cell(name: &str, rows: usize) -> Option<Move> {
    let (letter, number) = name.split_at_checked(1)?;
    let column = ('a'..='z').position(|known| letter.starts_with(known))?;
    Some(Cell::new(rows.checked_sub(number.parse().ok()?).unwrap_or(usize::MAX), column).into())
}

/// Whether the game would go on if only a run of the exact length won.
fn is_won_by_overline(position: &Position) -> bool {
    let game = position.game();
    !game.is_renju()
        && Position::from_stones(game.with_exact(), position.stones(), Some(position.turn()))
            .is_ok_and(|exact| !exact.is_over())
}

fn off_the_board(game: Game) -> String {
    format!("is off the {}x{} board", game.columns(), game.rows())
}

/// Older SGF writes a pass as `tt`, on boards too small to have that cell.
pub fn is_old_pass(game: Game, mv: Move) -> bool {
    mv == Cell::new(19, 19) && game.columns().max(game.rows()) <= 19
}

fn colour(player: Player) -> &'static str {
    match player {
        Player::X => "Black (x)",
        Player::O => "White (o)",
    }
}
