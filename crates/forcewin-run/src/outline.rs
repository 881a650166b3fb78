//! A proof with its easy parts left out: a claim, and the prover's move in each hard position.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::io::{BufRead, Read};

use forcewin::internal::{Claim, Symmetry, leads};
use forcewin::{Move, Player, Position, Solver};
use forcewin_analysis::variations::Tree;

use crate::Refusal;
use crate::head::{self, field};
use crate::tree::lead_bytes;

/// The word that opens the last line of the head, which a whole proof lacks.
pub const MARK: &str = "outline";

/// The number of lines in the head, counting the line of [`MARK`].
pub const HEAD_LINES: usize = 6;

const LONGEST_LINE: u64 = 4096;

/// The most that a hint takes beside its moves, in collections that are doubling.
const HINT_BYTES: usize = 4 * size_of::<(Position, Move)>() + 3 * size_of::<Piece>();

/// A claim, and hints for its proof. Nothing in it is taken on trust.
pub struct Outline {
    pub(crate) position: Position,
    pub(crate) claim: Claim,
    /// The first is for the claim itself, and each other for a hint.
    pub(crate) pieces: Vec<Piece>,
    /// The move of each hint, by the canonical image of the position before it.
    moves: HashMap<Position, Move>,
}

/// What becomes one part of the proof.
pub(crate) struct Piece {
    /// The moves from the claim's position to the part's. The last is the prover's.
    pub path: Vec<Move>,
    /// From the part's position.
    pub leads: Vec<Vec<Move>>,
    pub line: usize,
}

/// The move that a hint or a lead names for the prover.
pub struct Choice {
    /// The position in which he has the choice.
    pub before: Position,
    /// His move.
    pub mv: Move,
}

impl Choice {
    fn ending(start: &Position, moves: &[Move]) -> Self {
        let before = leads::before_last(start, moves).expect("an outline's moves are legal");
        Self { before, mv: moves[moves.len() - 1] }
    }

    pub(crate) fn after(&self) -> Position {
        self.before.play(self.mv).expect("an outline's moves are legal")
    }
}

impl Outline {
    /// The part of a solver's memory that is for a tree, or an outline.
    pub fn room(solver: &Solver) -> usize {
        (solver.memory_limit() / 4).max(4 << 20)
    }

    /// An outline without hints and leads.
    pub(crate) fn new(position: Position, claim: Claim) -> Self {
        let whole = Piece { path: Vec::new(), leads: Vec::new(), line: HEAD_LINES - 1 };
        Self { position, claim, pieces: vec![whole], moves: HashMap::new() }
    }

    /// Adds the hint that `path` ends with, unless there is one for the position `before` it. Gives
    /// the number of its piece if it is new.
    pub(crate) fn add(&mut self, before: &Position, path: &[Move], line: usize) -> Option<usize> {
        let (symmetry, canonical) = Symmetry::to_canonical(before);
        let Entry::Vacant(entry) = self.moves.entry(canonical) else { return None };
        entry.insert(symmetry.apply(before.game(), path[path.len() - 1]));
        self.pieces.push(Piece { path: path.to_vec(), leads: Vec::new(), line });
        Some(self.pieces.len() - 1)
    }

    /// The prover's move in a position, if there is a hint.
    pub(crate) fn hint(&self, position: &Position) -> Option<Move> {
        let (symmetry, canonical) = Symmetry::to_canonical(position);
        self.moves.get(&canonical).map(|&mv| symmetry.inverse().apply(position.game(), mv))
    }

    /// The side that wins, unless it claims a draw.
    pub fn winner(&self) -> Option<Player> {
        match self.claim {
            Claim::Win => Some(self.position.turn()),
            Claim::Loss => Some(self.position.turn().opponent()),
            _ => None,
        }
    }

    /// The position that its claim is about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The last move of each lead of the piece with this number, and the position before it.
    pub(crate) fn leads_of(&self, number: usize) -> impl Iterator<Item = Choice> {
        let start = self.start(number);
        self.pieces[number].leads.iter().map(move |lead| Choice::ending(&start, lead))
    }

    /// The moves that it names, each hint after its leads.
    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        self.pieces.iter().enumerate().flat_map(|(number, Piece { path, .. })| {
            let hint = (!path.is_empty()).then(|| Choice::ending(&self.position, path));
            self.leads_of(number).chain(hint)
        })
    }

    /// Its hints and leads as variations, unless it claims a draw.
    pub fn main_lines(&self) -> Option<Tree> {
        let winner = self.winner()?;
        let hints = self.pieces[1..].iter().map(|piece| piece.path.clone());
        let leads = self.pieces.iter().flat_map(|Piece { path, leads, .. }| {
            leads.iter().map(|lead| [&path[..], lead].concat())
        });
        Some(Tree::of_lines(&self.position, winner, hints.chain(leads).collect()))
    }

    /// Whether the checker has `proved` just what this outline claims.
    pub(crate) fn claims(&self, proved: &forcewin_check::Claim) -> bool {
        let after = if proved.after().is_empty() { "" } else { " after " };
        let turn = format!("turn {}{after}{}", proved.turn(), proved.after().join(" "));
        let (game, board) =
            (format!("game {}", proved.game()), format!("board {}", proved.board()));
        head::read([&game, &board, &turn]).is_ok_and(|position| position == self.position)
            && proved.outcome() == self.claim.name()
    }

    /// Reads an outline, which may take at most `bytes` of memory.
    pub fn read(input: &mut dyn BufRead, mut bytes: usize) -> Result<Self, Refusal> {
        let mut lines = Lines { input, number: 0 };
        let mut outline = Self::read_head(&mut lines)?;
        // The piece that the next lead belongs to, its position, and the lead before.
        let (mut piece, mut start, mut lead) = (Some(0), outline.position.clone(), Vec::new());
        while let Some(text) = lines.next()? {
            let flaw = |cause| invalid(lines.number, cause);
            let (before, size) = if let Some(text) = text.strip_prefix('+') {
                leads::read(start.game(), text, &mut lead)
                    .ok_or_else(|| flaw("expected `+`, how many moves to keep, and cells"))?;
                let before =
                    leads::before_last(&start, &lead).ok_or_else(|| flaw("a move is not legal"))?;
                if outline.claim == Claim::Draw && before.turn() == start.turn() {
                    return Err(flaw("in a draw, a lead has an answer to each move"));
                }
                piece.into_iter().for_each(|piece| outline.pieces[piece].leads.push(lead.clone()));
                (before, lead_bytes(std::slice::from_ref(&lead)))
            } else {
                let cells = text.split_ascii_whitespace().map(|name| start.game().move_at(name));
                let path: Vec<_> = cells
                    .collect::<Option<_>>()
                    .ok_or_else(|| flaw("expected a cell of the board"))?;
                start = outline.position.after(&path).map_err(|_| flaw("a move is not legal"))?;
                let before =
                    outline.position.after(&path[..path.len() - 1]).expect("all are legal");
                piece = outline.add(&before, &path, lines.number);
                lead.clear();
                (before, HINT_BYTES + size_of_val(&path[..]))
            };
            let is_movers = before.turn() == outline.position.turn();
            if outline.claim != Claim::Draw && is_movers != (outline.claim == Claim::Win) {
                return Err(flaw("the last move is not the winner's"));
            }
            bytes = bytes.checked_sub(size).ok_or(Refusal::Memory(lines.number))?;
        }
        Ok(outline)
    }

    fn read_head(lines: &mut Lines<'_>) -> Result<Self, Refusal> {
        let mut head = Vec::new();
        while head.len() < HEAD_LINES {
            let text = lines.next()?.ok_or_else(|| invalid(lines.number, "the head is cut off"))?;
            head.push((text, lines.number));
        }
        let (text, flaw) =
            (|at: usize| &*head[at].0, |at: usize, cause| invalid(head[at].1, cause));
        if field(text(0), "forcewin-proof") != Some("2") {
            return Err(flaw(0, "expected `forcewin-proof 2`"));
        }
        let causes = [
            "expected a game",
            "expected a position of that game",
            "expected `turn x` or `turn o`",
        ];
        let position = head::read([1, 2, 3].map(text)).map_err(|at| flaw(1 + at, causes[at]))?;
        let claims = [Claim::Win, Claim::Draw, Claim::Loss];
        let claim =
            claims.into_iter().find(|claim| field(text(4), "outcome") == Some(claim.name()));
        let claim = claim.ok_or_else(|| flaw(4, "expected `win`, `draw` or `loss`"))?;
        match field(text(5), MARK) {
            Some("1") => Ok(Self::new(position, claim)),
            _ => Err(flaw(5, "unknown version: this program reads `outline 1`")),
        }
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (head, game) = (head::write(&self.position), self.position.game());
        writeln!(f, "forcewin-proof 2\n{head}outcome {}\n{MARK} 1", self.claim.name())?;
        for Piece { path, leads, .. } in &self.pieces {
            if !path.is_empty() {
                let names = Vec::from_iter(path.iter().map(|&mv| game.coordinates(mv)));
                writeln!(f, "{}", names.join(" "))?;
            }
            let mut before = &[][..];
            for lead in leads {
                writeln!(f, "{}", leads::write(game, before, lead))?;
                before = lead;
            }
        }
        Ok(())
    }
}

fn invalid(line: usize, cause: &str) -> Refusal {
    Refusal::Invalid(line, cause.into())
}

/// The lines of a text, without blank ones and comments.
pub(crate) struct Lines<'a> {
    pub input: &'a mut dyn BufRead,
    pub number: usize,
}

impl Lines<'_> {
    pub fn next(&mut self) -> Result<Option<String>, Refusal> {
        loop {
            let (mut bytes, number) = (Vec::new(), self.number + 1);
            let read = self.input.take(LONGEST_LINE).read_until(b'\n', &mut bytes);
            match read.map_err(|error| Refusal::Unread(number, error.to_string()))? as u64 {
                0 => return Ok(None),
                LONGEST_LINE => return Err(invalid(number, "the line is too long")),
                _ => self.number = number,
            }
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim_ascii();
            if !text.is_empty() && !text.starts_with('#') {
                return Ok(Some(text.to_owned()));
            }
        }
    }
}
