//! What a record says, and playing it through.

use std::collections::BTreeMap;

use super::rule::Heading;
use crate::notation::board::with_turn_help;
use crate::notation::moves::{Played, ending};
use crate::notation::{ReadError, Remedy, Setting};
use crate::{Cell, Game, MoveError, Player, Position};

/// So many moves hold one after the end, and so many set-up stones cover each cell many times.
const MOST_STEPS: usize = 8 * Game::MAX_CELLS;

/// The main line of one game, not yet checked against any rules.
pub(in crate::notation) struct Transcript {
    line: usize,
    pub(super) heading: Heading,
    steps: Vec<Step>,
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
pub(super) enum Action {
    Move(Player, Cell),
    Pass,
    /// Fills or clears the rectangle from a top left to a bottom right corner.
    SetUp(Option<Player>, Cell, Cell),
    Turn(Player),
    /// Something unreadable, and an example of what should stand there.
    Garbled(&'static str),
}

impl Transcript {
    pub(super) fn new(line: usize) -> Self {
        Self { line, heading: Heading::default(), steps: Vec::new(), overflow: None }
    }

    pub(super) fn push(&mut self, step: Step) {
        if self.steps.len() < MOST_STEPS {
            self.steps.push(step);
        } else {
            self.overflow.get_or_insert(step.line);
        }
    }

    /// Plays at most `limit` moves. `turn` is the side to move if the record gives only stones.
    pub fn replay(
        &self,
        game: Option<Game>,
        turn: Option<Player>,
        limit: Option<usize>,
    ) -> Result<Played, ReadError> {
        let is_setup = |step: &&Step| matches!(step.action, Action::SetUp(..) | Action::Turn(_));
        let (setup, moves) = self.steps.split_at(self.steps.iter().take_while(is_setup).count());
        let overflow = self.overflow.map(|line| {
            ReadError::new(line, "this record places more stones than any board holds")
                .with_help("give each stone once")
        });
        match moves.first() {
            // It may have been meant as the size, or as a part of the set-up.
            Some(step @ Step { action: Action::Garbled(example), .. }) => {
                return Err(step.garbled(example));
            }
            None if let Some(error) = overflow => return Err(error),
            _ => {}
        }
        let game = self.heading.game(self.line, game)?;
        let mut played = Played::new(self.start(game, setup, moves.first(), turn)?);
        for step in moves {
            if Some(played.moves.len()) == limit {
                return Ok(played);
            }
            step.play(&mut played)?;
        }
        overflow.map_or(Ok(played), Err)
    }

    fn start(
        &self,
        game: Game,
        setup: &[Step],
        first_move: Option<&Step>,
        asked: Option<Player>,
    ) -> Result<Position, ReadError> {
        let (mut stones, mut stated) = (BTreeMap::new(), None);
        for step in setup {
            match step.action {
                Action::SetUp(_, _, last) if !game.contains(last) => {
                    return Err(step.off_the_board(game));
                }
                Action::SetUp(stone, first, last) => {
                    for row in first.row..=last.row {
                        for column in first.column..=last.column {
                            step.set(&mut stones, Cell::new(row, column), stone)?;
                        }
                    }
                }
                Action::Turn(player) => stated = Some(player),
                _ => {}
            }
        }
        let turn = match first_move.map(|step| step.action) {
            None => asked.or(stated),
            Some(Action::Move(player, _)) if !stones.is_empty() => stated.or(Some(player)),
            Some(_) => stated,
        };
        Position::from_stones(game, stones, turn).map_err(|error| {
            let line = setup.first().map_or(self.line, |step| step.line);
            with_turn_help(ReadError::new(line, error.to_string()), &error)
        })
    }
}

impl Step {
    fn set(
        &self,
        stones: &mut BTreeMap<Cell, Player>,
        cell: Cell,
        stone: Option<Player>,
    ) -> Result<(), ReadError> {
        match stone {
            None => drop(stones.remove(&cell)),
            Some(player) if *stones.entry(cell).or_insert(player) == player => {}
            Some(_) => {
                let error = self.reject("puts a second stone on a cell");
                return Err(error.with_help("give each cell to one side"));
            }
        }
        Ok(())
    }

    fn play(&self, played: &mut Played) -> Result<(), ReadError> {
        let (game, turn) = (played.position.game(), played.position.turn());
        let before = played.moves.len();
        let stop_before =
            || Remedy::new("for the position before it, pass %", [Setting::Ply(Some(before))]);
        let fault = |predicate: &str| {
            ReadError::new(self.line, format!("move {}, {}, {predicate}", before + 1, self.text))
        };
        let refuse = |predicate: &str| fault(predicate).with_help(stop_before());
        match self.action {
            Action::Garbled(example) => Err(self.garbled(example)),
            Action::Turn(player) if player == turn => Ok(()),
            Action::SetUp(..) | Action::Turn(_) => Err(self
                .reject("changes the position after the first move")
                .with_help(stop_before())),
            Action::Pass => Err(refuse("is a pass, which these games do not have")),
            Action::Move(_, cell) if is_old_pass(game, cell) => {
                Err(refuse("is a pass, which these games do not have"))
            }
            Action::Move(player, _) if player != turn && !played.position.is_over() => {
                Err(refuse(&format!("is out of turn: {} is to move", colour(turn))))
            }
            Action::Move(_, cell) => played.play(cell).map_err(|error| match error {
                MoveError::OffBoard => refuse(&off_the_board(game)),
                MoveError::Occupied => refuse("is on a cell that is taken"),
                MoveError::Floating => refuse("would float above an empty cell"),
                MoveError::GameOver => {
                    let ending = ending(&played.position);
                    let error = fault(&format!("comes after the end of the game: {ending}"));
                    if game.is_exact() || played.position.winner().is_none() {
                        return error.with_help(stop_before());
                    }
                    error.with_help(Remedy::new(
                        "pass % or, if a longer run does not win, %",
                        [Setting::Ply(Some(before)), Setting::Rule(game.with_exact())],
                    ))
                }
            }),
        }
    }

    fn reject(&self, predicate: &str) -> ReadError {
        ReadError::new(self.line, format!("{} {predicate}", self.text))
    }

    fn garbled(&self, example: &str) -> ReadError {
        self.reject("cannot be read").with_help(example)
    }

    fn off_the_board(&self, game: Game) -> ReadError {
        self.reject(&off_the_board(game)).with_help("check the size that the record gives")
    }
}

fn off_the_board(game: Game) -> String {
    format!("is off the {}x{} board", game.columns(), game.rows())
}

/// Older SGF writes a pass as `tt`, on boards too small to have that cell.
fn is_old_pass(game: Game, cell: Cell) -> bool {
    cell == Cell::new(19, 19) && game.columns().max(game.rows()) <= 19
}

fn colour(player: Player) -> &'static str {
    match player {
        Player::X => "Black (x)",
        Player::O => "White (o)",
    }
}
