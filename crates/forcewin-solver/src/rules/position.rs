//! The stones on a board and the side to move.

use std::fmt;

use super::{Cell, CellSet, Direction, Facts, Foul, Game, Move, Player, Referee, runs};
use crate::bits::BitSet;

/// A valid position: no stone floats, and the side to move has not already won.
///
/// It prints as a board on one line, top row first.
///
/// ```
/// use forcewin::{Cell, Game, Player, Position};
///
/// let position = Position::new(Game::TICTACTOE).play(Cell::new(1, 1))?;
/// assert_eq!(position.to_string(), ".../.x./...");
/// assert_eq!(position.turn(), Player::O);
/// # Ok::<(), forcewin::MoveError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    stones: [CellSet; 2],
    game: Game,
    turn: Player,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    Playing,
    /// The last move was a pass, so another ends the game.
    Passed,
    /// The side that is not to move has a winning run.
    Won,
    /// The board is full, or both sides have passed.
    Drawn,
    /// Black has played a foul on the cell with this number. He stays the side to move.
    Fouled(u16),
}

/// Why some stones are no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A stone lies off the board.
    #[error("row {}, column {} is off the board", .0.row, .0.column)]
    OffBoard(Cell),
    /// Two stones share a cell.
    #[error("row {}, column {} has two stones", .0.row, .0.column)]
    Occupied(Cell),
    /// In a game with gravity, a stone has an empty cell below it.
    #[error("the stone in row {}, column {} floats above an empty cell", .0.row, .0.column)]
    Floating(Cell),
    /// No side to move was given, and the numbers of x and of o stones allow neither.
    #[error("with {0} x and {1} o it is neither side's turn")]
    Counts(usize, usize),
    /// The side to move has a winning run, so the game ended before the other side's last move.
    #[error("{0} is to move, but has already won")]
    AlreadyWon(Player),
}

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has been won, or the board is full.
    #[error("the game is over")]
    GameOver,
    /// The cell lies off the board, or the move is a pass in a game that has none.
    #[error("the cell is off the board")]
    OffBoard,
    /// The cell holds a stone.
    #[error("the cell is taken")]
    Occupied,
    /// In a game with gravity, the cell below is empty.
    #[error("the stone would float above an empty cell")]
    Floating,
    /// The move is a foul, where only legal moves will do. [`Position::play`] takes one.
    #[error("the move is a foul")]
    Foul,
}

impl Position {
    /// The empty board, with x to move.
    pub fn new(game: Game) -> Self {
        Self { stones: [CellSet::EMPTY; 2], game, turn: Player::X, state: State::Playing }
    }

    /// Sets up a position. Without a `turn`, the side to move follows from the stone counts.
    ///
    /// # Errors
    ///
    /// See [`SetupError`].
    pub fn from_stones(
        game: Game,
        stones: impl IntoIterator<Item = (Cell, Player)>,
        turn: Option<Player>,
    ) -> Result<Self, SetupError> {
        let mut sets = [CellSet::EMPTY; 2];
        for (cell, player) in stones {
            if !game.contains(cell) {
                return Err(SetupError::OffBoard(cell));
            }
            if (sets[0] | sets[1]).contains(game.index(cell)) {
                return Err(SetupError::Occupied(cell));
            }
            sets[player as usize].insert(game.index(cell));
        }
        position_of(game, sets, turn)
    }

    /// A position that the search has reached by legal moves, and knows not to be over.
    #[inline]
    pub(crate) fn in_play(game: Game, stones: [CellSet; 2], turn: Player) -> Self {
        Self { stones, game, turn, state: State::Playing }
    }

    /// The game that is being played.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The side to move.
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// Whose stone is on `cell`, if any.
    pub fn stone(&self, cell: Cell) -> Option<Player> {
        [Player::X, Player::O].into_iter().find(|&player| {
            self.game.contains(cell) && self.stones_of(player).contains(self.game.index(cell))
        })
    }

    /// The side that has a winning run, or White after a foul. It is never the side to move.
    pub fn winner(&self) -> Option<Player> {
        matches!(self.state, State::Won | State::Fouled(_)).then_some(self.turn.opponent())
    }

    /// Whether the game has been won, the board is full, or both sides have passed in turn.
    #[inline]
    pub fn is_over(&self) -> bool {
        !matches!(self.state, State::Playing | State::Passed)
    }

    /// The moves that the side to move may play, in board order. In Renju a pass follows them.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let (game, mut taken) = (self.game, self.stones[0] | self.stones[1]);
        if self.turn == Player::X {
            self.forbidden().for_each(|cell| taken.insert(game.index(cell)));
        }
        let Facts { may_pass, stones_fall, .. } = Facts::of(game);
        let empty = (0..game.area()).filter(move |&index| !taken.contains(index));
        let cells = empty.map(move |index| game.cell(index));
        let cells = cells.filter(move |&cell| !stones_fall || self.is_supported(cell));
        let moves = cells.map(Move::Stone).chain(may_pass.then_some(Move::Pass));
        moves.filter(|_| !self.is_over())
    }

    /// Each of the [legal moves](Self::legal_moves), with the position after it.
    pub fn children(&self) -> impl Iterator<Item = (Move, Self)> {
        self.legal_moves().map(|mv| (mv, self.play(mv).expect("the move is legal")))
    }

    /// Each stone and its owner, in board order.
    pub fn stones(&self) -> impl Iterator<Item = (Cell, Player)> {
        self.game.cells().filter_map(|cell| Some((cell, self.stone(cell)?)))
    }

    /// In Renju, why Black may not play on `cell`, whoever is to move.
    ///
    /// ```
    /// use forcewin::{Cell, Foul, Game, notation};
    ///
    /// let position = notation::parse("f8a1g8a3h9a5h10a7", Some(Game::RENJU), None)?;
    /// assert_eq!(position.foul(Cell::new(7, 7)), Some(Foul::DoubleThree));
    /// assert!(position.forbidden().eq([Cell::new(7, 7)]));
    /// # Ok::<(), notation::ReadError>(())
    /// ```
    pub fn foul(&self, cell: Cell) -> Option<Foul> {
        if !Facts::of(self.game).has_fouls
            || !self.game.contains(cell)
            || self.stone(cell).is_some()
        {
            return None;
        }
        let [black, white] = self.stones;
        Referee { game: self.game, black, white }.foul(self.game.index(cell))
    }

    /// The cells that are a [foul](Self::foul), in board order.
    pub fn forbidden(&self) -> impl Iterator<Item = Cell> {
        let (game, [black, white]) = (self.game, self.stones);
        let suspects = Facts::of(game).has_fouls.then(|| Referee { game, black, white }.suspects());
        let cells = suspects.unwrap_or(CellSet::EMPTY).iter().map(move |index| game.cell(index));
        cells.filter(|&cell| self.foul(cell).is_some())
    }

    /// The position after the side to move has played a move.
    ///
    /// A [foul](Self::foul) is no legal move, but can be played. It loses at once, and so leaves
    /// the turn with Black.
    ///
    /// # Errors
    ///
    /// See [`MoveError`].
    pub fn play(&self, mv: impl Into<Move>) -> Result<Self, MoveError> {
        self.make(mv.into())
    }

    fn make(&self, mv: Move) -> Result<Self, MoveError> {
        self.check_move(mv)?;
        let mut next = Self { turn: self.turn.opponent(), ..*self };
        let Move::Stone(cell) = mv else {
            next.state = if self.is_after_pass() { State::Drawn } else { State::Passed };
            return Ok(next);
        };
        next.stones[self.turn as usize].insert(self.game.index(cell));
        if self.would_foul(mv) {
            (next.turn, next.state) = (self.turn, State::Fouled(self.game.index(cell) as u16));
        } else {
            next.settle(runs::wins_through(self.game, self.turn, next.stones_of(self.turn), cell));
        }
        Ok(next)
    }

    /// Whether a move is on an empty cell, and a stone of `player` there would complete a winning run, whoever
    /// is to move. With gravity the cell need not be playable yet.
    ///
    /// ```
    /// use forcewin::{Cell, Player, notation};
    ///
    /// let position = notation::parse("xx./o../...", None, None)?;
    /// assert!(position.would_win(Player::X, Cell::new(0, 2)));
    /// assert!(!position.would_win(Player::O, Cell::new(0, 2)));
    /// # Ok::<(), notation::ReadError>(())
    /// ```
    pub fn would_win(&self, player: Player, mv: impl Into<Move>) -> bool {
        let Move::Stone(cell) = mv.into() else { return false };
        self.game.contains(cell)
            && self.stone(cell).is_none()
            && runs::wins_through(self.game, player, self.stones_of(player), cell)
    }

    /// The stones with which the game has been won, from one end of the run to the other, or none.
    /// Of several runs it gives one.
    ///
    /// ```
    /// use forcewin::{Cell, notation};
    ///
    /// let position = notation::parse("xxx/oo./...", None, None)?;
    /// assert_eq!(position.winning_run(), [0, 1, 2].map(|column| Cell::new(0, column)));
    /// # Ok::<(), notation::ReadError>(())
    /// ```
    pub fn winning_run(&self) -> Vec<Cell> {
        let run =
            self.winner().and_then(|winner| runs::find(self.game, winner, self.stones_of(winner)));
        run.unwrap_or_default()
    }

    /// The move to name where all moves are equally good: a block, if there is something to block.
    pub fn any_move(&self) -> Option<Move> {
        self.legal_moves().min_by_key(|&mv| !self.would_win(self.turn.opponent(), mv))
    }

    /// The position after all these legal moves.
    ///
    /// # Errors
    ///
    /// As for [`Self::play`], and [`MoveError::Foul`].
    pub fn after(&self, moves: &[Move]) -> Result<Self, MoveError> {
        match self.replay(moves)? {
            Self { state: State::Fouled(_), .. } if !moves.is_empty() => Err(MoveError::Foul),
            end => Ok(end),
        }
    }

    /// The position after the moves of a record, whose last may be a foul.
    pub fn replay(&self, moves: &[Move]) -> Result<Self, MoveError> {
        moves.iter().try_fold(self.clone(), |so_far, &mv| so_far.play(mv))
    }

    /// Whether a pass would end the game.
    pub fn is_after_pass(&self) -> bool {
        self.state == State::Passed
    }

    /// The last moves, where they matter and the board does not show them: passes, or a foul.
    pub fn closing_moves(&self) -> Vec<Move> {
        match self.state {
            State::Passed => vec![Move::Pass],
            State::Drawn if self.empty_count() > 0 => vec![Move::Pass; 2],
            State::Fouled(index) => vec![self.game.nth_move(index.into())],
            State::Playing | State::Won | State::Drawn => Vec::new(),
        }
    }

    /// The same board and side to move, but with these [closing moves](Self::closing_moves). Gives
    /// `None` if they cannot have led to this board.
    pub fn closed_by(&self, moves: &[Move]) -> Option<Self> {
        let mut before = Self { state: State::Playing, ..*self };
        for &mv in moves {
            match mv.cell().and_then(|cell| self.stone(cell)) {
                Some(side) => before.stones[side as usize].remove(self.game.index(mv)),
                None => before.turn = before.turn.opponent(),
            }
        }
        let before = before.with_turn(before.turn).ok()?;
        let after = before.replay(moves).ok()?;
        (after.stones == self.stones && after.closing_moves() == moves).then_some(after)
    }

    /// The foul with which Black has lost, if he has.
    pub fn final_foul(&self) -> Option<(Cell, Foul)> {
        let State::Fouled(index) = self.state else { return None };
        let [black, white] = self.stones;
        let foul = Referee { game: self.game, black, white }.foul(index.into())?;
        Some((self.game.cell(index.into()), foul))
    }

    /// The same stones with `turn` to move.
    pub fn with_turn(&self, turn: Player) -> Result<Self, SetupError> {
        position_of(self.game, self.stones, Some(turn))
    }

    #[inline]
    pub(crate) fn stones_of(&self, player: Player) -> &CellSet {
        &self.stones[player as usize]
    }

    /// The number of stones on the board.
    pub fn stone_count(&self) -> usize {
        (self.stones[0] | self.stones[1]).len() as usize
    }

    /// The number of empty cells.
    pub fn empty_count(&self) -> usize {
        self.game.area() - self.stone_count()
    }

    /// See [`Game::most_plies`].
    pub(crate) fn most_plies(&self) -> usize {
        self.game.most_plies(self.empty_count())
    }

    /// The position with each stone on its `image`, which is a symmetry of the game.
    pub(super) fn mapped(&self, image: impl Fn(Cell) -> Cell) -> Self {
        let image = |index| self.game.index(image(self.game.cell(index)));
        let state = match self.state {
            State::Fouled(index) => State::Fouled(image(index.into()) as u16),
            state => state,
        };
        Self { stones: self.stones.map(|set| CellSet::of(set.iter().map(&image))), state, ..*self }
    }

    fn would_foul(&self, mv: Move) -> bool {
        self.turn == Player::X && mv.cell().is_some_and(|cell| self.foul(cell).is_some())
    }

    fn check_move(&self, mv: Move) -> Result<(), MoveError> {
        let Facts { may_pass, stones_fall, .. } = Facts::of(self.game);
        match mv {
            _ if self.is_over() => Err(MoveError::GameOver),
            Move::Pass => may_pass.then_some(()).ok_or(MoveError::OffBoard),
            Move::Stone(cell) if !self.game.contains(cell) => Err(MoveError::OffBoard),
            Move::Stone(cell) if self.stone(cell).is_some() => Err(MoveError::Occupied),
            Move::Stone(cell) if stones_fall && !self.is_supported(cell) => {
                Err(MoveError::Floating)
            }
            Move::Stone(_) => Ok(()),
        }
    }

    fn is_supported(&self, cell: Cell) -> bool {
        self.game.step(cell, Direction::Column, 1).is_none_or(|below| self.stone(below).is_some())
    }

    fn floating_stone(&self) -> Option<Cell> {
        let stones = (self.stones[0] | self.stones[1]).iter();
        stones.map(|index| self.game.cell(index)).find(|&cell| !self.is_supported(cell))
    }

    fn turn_by_counts(&self) -> Result<Player, SetupError> {
        let [x, o] = self.stones.map(|stones| stones.len() as usize);
        match x.checked_sub(o) {
            Some(0) => Ok(Player::X),
            Some(1) => Ok(Player::O),
            _ => Err(SetupError::Counts(x, o)),
        }
    }

    #[inline]
    fn settle(&mut self, won: bool) {
        self.state = if won {
            State::Won
        } else if self.empty_count() == 0 {
            State::Drawn
        } else {
            State::Playing
        };
    }
}

/// Like [`Position::from_stones`], for x's and o's stones as disjoint sets of the board's cells.
#[inline]
pub fn position_of(
    game: Game,
    stones: [CellSet; 2],
    turn: Option<Player>,
) -> Result<Position, SetupError> {
    let mut position = Position { stones, ..Position::new(game) };
    if game.has_gravity()
        && let Some(cell) = position.floating_stone()
    {
        return Err(SetupError::Floating(cell));
    }
    position.turn = match turn {
        Some(turn) => turn,
        None => position.turn_by_counts()?,
    };
    let winners = runs::winners(game, &stones);
    if winners[position.turn as usize] {
        return Err(SetupError::AlreadyWon(position.turn));
    }
    position.settle(winners[position.turn.opponent() as usize]);
    Ok(position)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (columns, [x, o]) = (self.game.columns(), self.stones);
        let mut text = vec![b'.'; self.game.area() + self.game.rows() - 1];
        text.iter_mut().skip(columns).step_by(columns + 1).for_each(|end| *end = b'/');
        for (stones, letter) in [(x, b'x'), (o, b'o')] {
            stones.iter().for_each(|index| text[index + index / columns] = letter);
        }
        f.write_str(str::from_utf8(&text).expect("the letters are ASCII"))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({} {self}, {} to move)", self.game, self.turn)
    }
}
