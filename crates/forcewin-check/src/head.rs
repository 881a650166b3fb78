//! The head of a proof, which states the claim.

use crate::after::After;
use crate::error::Result;
use crate::game::Game;
use crate::rule::{Colour, Placement, Rule};
use crate::set::Set;
use crate::text::{Text, number};

/// What a proof has proved: the fields of its head, each of which has only one valid spelling.
///
/// ```
/// let proof = "forcewin-proof 1\ngame 2,1,2\nboard x.\nturn x\noutcome win\nx wins\nb1 over\n";
/// let claim = forcewin_check::check(proof.as_bytes(), 1 << 20)?;
/// assert_eq!((claim.game(), claim.board()), ("2,1,2", "x."));
/// assert_eq!((claim.turn(), claim.outcome()), ("x", "win"));
/// assert_eq!(claim.verdict(), forcewin_check::Verdict::Win);
/// # Ok::<(), forcewin_check::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    game: String,
    board: String,
    turn: String,
    after: Vec<String>,
    verdict: Verdict,
}

/// How the game ends for the side to move, with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// It wins.
    Win,
    /// Neither side wins.
    Draw,
    /// The other side wins.
    Loss,
    /// It does not lose.
    WinOrDraw,
    /// It does not win.
    DrawOrLoss,
}

impl Verdict {
    /// The first three are those of version 1.
    const ALL: [Self; 5] = [Self::Win, Self::Draw, Self::Loss, Self::WinOrDraw, Self::DrawOrLoss];

    fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::WinOrDraw => "win-or-draw",
            Self::DrawOrLoss => "draw-or-loss",
        }
    }
}

impl Claim {
    /// The game, as `COLUMNS,ROWS,K[,gravity][,exact]` or `COLUMNS,ROWS,5,renju`.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The rows from the top, in `.`, `x` and `o`, with `/` between them.
    pub fn board(&self) -> &str {
        &self.board
    }

    /// The side to move: `x` or `o`.
    pub fn turn(&self) -> &str {
        &self.turn
    }

    /// The last moves, where they matter and the board does not show them: `pass` once or twice,
    /// or the cell of a black stone that was a foul. Only Renju has any.
    ///
    /// They are part of the position, so the outcome need not hold for the board without them.
    pub fn after(&self) -> &[String] {
        &self.after
    }

    /// What is proved for the side to move.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The verdict as the proof spells it: `win`, `draw`, `loss`, `win-or-draw` or `draw-or-loss`.
    pub fn outcome(&self) -> &str {
        self.verdict.name()
    }
}

pub struct Head {
    pub version: u8,
    pub claim: Claim,
    pub game: Game,
    /// `.`, `x` or `o`, for each cell.
    marks: Vec<u8>,
    pub mover: Colour,
    pub after: Option<After>,
    /// The line that names the side to move.
    pub turn_line: usize,
}

impl Head {
    /// Reads the head that starts on the current line. A further proof is joined to the `first`.
    pub fn read(text: &mut Text, first: Option<&Self>) -> Result<Self> {
        text.expect("forcewin-proof")?;
        let version = match text.word() {
            b"1" => 1,
            b"2" => 2,
            _ => return Err(text.invalid("unknown version: this checker reads versions 1 and 2")),
        };

        let name = field(text, "game")?;
        let game = parse_game(&name).ok_or_else(|| {
            text.invalid(
                "expected COLUMNS,ROWS,K[,gravity][,exact] or COLUMNS,ROWS,5,renju, \
                 with sides of 1 to 26, at most 400 cells, and K from 2 to 26",
            )
        })?;
        if let Rule::Renju = game.rule {
            text.require(game.k == 5, "Renju needs a K of 5")?;
            text.require(version >= 2, "Renju needs version 2")?;
        }
        let is_same_game = first.is_none_or(|first| first.claim.game == name);
        text.require(is_same_game, "the game is not that of the first proof")?;

        let board = field(text, "board")?;
        let marks: Vec<u8> = board.rsplit('/').flat_map(str::bytes).collect();
        let are_rows_whole = board.split('/').all(|row| row.len() == game.columns);
        let fits = are_rows_whole && marks.len() == game.cells();
        text.require(fits, "the board is not of the game's size")?;
        let are_known = marks.iter().all(|mark| b".xo".contains(mark));
        text.require(are_known, "a cell of the board is not `.`, `x` or `o`")?;
        let floats = |cell: usize| marks[cell] != b'.' && marks[cell - game.columns] == b'.';
        let all_rest = match game.rule.placement() {
            Placement::AnyEmptyCell => true,
            Placement::LowestInColumn => !(game.columns..game.cells()).any(floats),
        };
        text.require(all_rest, "a stone floats")?;

        let turn = field(text, "turn")?;
        text.require(matches!(&*turn, "x" | "o"), "expected `x` or `o`")?;
        let mover = if turn == "x" { Colour::Black } else { Colour::White };
        let after = After::read(text, game)?;
        let turn_line = text.line();

        let outcome = field(text, "outcome")?;
        let (known, cause) = match version {
            1 => (&Verdict::ALL[..3], "expected `win`, `draw` or `loss`"),
            _ => (
                &Verdict::ALL[..],
                "expected `win`, `draw`, `loss`, `win-or-draw` or `draw-or-loss`",
            ),
        };
        let verdict = known.iter().find(|verdict| verdict.name() == outcome);
        let &verdict = verdict.ok_or_else(|| text.invalid(cause))?;

        let names = after.map_or(Vec::new(), |after| after.names(game));
        let claim = Claim { game: name, board, turn, after: names, verdict };
        Ok(Self { version, claim, game, marks, mover, after, turn_line })
    }

    /// The stones of `side`, and then those of the other side.
    pub fn stones<const C: usize>(&self, side: Colour) -> [Set<C>; 2] {
        let marks = if side == Colour::Black { b"xo" } else { b"ox" };
        marks.map(|mark| (0..self.marks.len()).filter(|&cell| self.marks[cell] == mark).collect())
    }
}

fn field(text: &mut Text, name: &str) -> Result<String> {
    text.next_line()?;
    text.expect(name)?;
    Ok(String::from_utf8_lossy(text.word()).into_owned())
}

pub fn parse_game(word: &str) -> Option<Game> {
    let mut fields = word.splitn(4, ',');
    let mut size = || number(fields.next()?.as_bytes());
    let [columns @ 1..=26, rows @ 1..=26, k @ 2..=26] = [size()?, size()?, size()?] else {
        return None;
    };
    let rule = match fields.next() {
        None => Rule::Plain,
        Some("gravity") => Rule::Gravity,
        Some("exact") => Rule::Exact,
        Some("gravity,exact") => Rule::GravityExact,
        Some("renju") => Rule::Renju,
        Some(_) => return None,
    };
    (columns * rows <= 400).then_some(Game { columns, rows, k, rule })
}
