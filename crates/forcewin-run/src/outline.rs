//! A proof with its easy parts left out: a claim, and the prover's move in each hard position.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::io::{self, BufRead, Read};

use forcewin::internal::{Claim, Symmetry};
use forcewin::{Cell, Outcome, Player, Position, Solver};

use crate::head::{self, field};
use crate::tree::{Node, Tree};

/// The line after the head.
pub const MARK: &str = "outline";

/// The lines of the head, with that one.
pub const HEAD_LINES: usize = 6;

const LONGEST_LINE: u64 = 4096;

/// The most that a hint takes beside its moves, in collections that are doubling.
const HINT_BYTES: usize = 4 * size_of::<(Position, Cell)>() + 3 * size_of::<Hint>();

/// A claim, and hints for its proof. Nothing in it is taken on trust.
pub struct Outline {
    pub(crate) position: Position,
    pub(crate) claim: Claim,
    pub(crate) hints: Vec<Hint>,
    /// The move of each hint, by the canonical image of the position before it.
    moves: HashMap<Position, Cell>,
}

/// Moves from the claim's position, of which the last is the prover's.
pub(crate) struct Hint {
    pub path: Vec<Cell>,
    pub line: usize,
}

/// Why a text is no outline.
pub enum Flaw {
    At(usize, &'static str),
    TooLarge(usize),
    Read(usize, io::Error),
}

impl Outline {
    /// The part of a solver's memory that is for a tree, or an outline.
    pub(crate) fn room(solver: &Solver) -> usize {
        (solver.memory_limit() / 4).max(4 << 20)
    }

    /// The positions that have taken at least so many `nodes` in the proof of a settled tree.
    pub(crate) fn of(tree: &Tree, outcome: Outcome, nodes: u64) -> Self {
        let mover = tree.root.turn();
        let (claim, attackers) = match outcome {
            Outcome::Win => (Claim::Win, vec![(mover, mover)]),
            Outcome::Loss => (Claim::Loss, vec![(mover.opponent(), mover.opponent())]),
            _ => (Claim::Draw, vec![(mover, mover.opponent()), (mover.opponent(), mover)]),
        };
        let mut outline = Self::new(tree.root.clone(), claim);
        for (prover, attacker) in attackers {
            let mut walk =
                Walk { tree, prover, attacker, nodes, seen: HashSet::new(), outline: &mut outline };
            walk.visit(&tree.root, &mut Vec::new());
        }
        let game = tree.root.game();
        outline.hints.sort_by_cached_key(|hint| {
            Vec::from_iter(hint.path.iter().map(|&cell| game.cell_name(cell)))
        });
        outline.hints.iter_mut().zip(HEAD_LINES + 1..).for_each(|(hint, line)| hint.line = line);
        outline
    }

    fn new(position: Position, claim: Claim) -> Self {
        Self { position, claim, hints: Vec::new(), moves: HashMap::new() }
    }

    /// Adds the hint that `path` ends with, unless there is one for the position `before` it.
    fn add(&mut self, before: &Position, path: &[Cell], line: usize) {
        let (symmetry, canonical) = Symmetry::to_canonical(before);
        self.moves.entry(canonical).or_insert_with(|| {
            self.hints.push(Hint { path: path.to_vec(), line });
            symmetry.cell(before.game(), path[path.len() - 1])
        });
    }

    /// The prover's move in a position, if there is a hint.
    pub(crate) fn hint(&self, position: &Position) -> Option<Cell> {
        let (symmetry, canonical) = Symmetry::to_canonical(position);
        self.moves.get(&canonical).map(|&cell| symmetry.inverse().cell(position.game(), cell))
    }

    /// Reads one that takes at most so many `bytes` of memory.
    pub(crate) fn read(input: &mut dyn BufRead, mut bytes: usize) -> Result<Self, Flaw> {
        let mut lines = Lines { input, number: 0 };
        let mut outline = Self::read_head(&mut lines)?;
        let (game, mover) = (outline.position.game(), outline.position.turn());
        while let Some(text) = lines.next()? {
            let flaw = |cause| Flaw::At(lines.number, cause);
            let (mut path, mut before, mut after) = (Vec::new(), None, outline.position.clone());
            for name in text.split_ascii_whitespace() {
                let cell = game.cell_named(name).ok_or(flaw("expected a cell of the board"))?;
                let next = after.play(cell).map_err(|_| flaw("a move is not legal"))?;
                before = Some(std::mem::replace(&mut after, next));
                path.push(cell);
            }
            let before = before.expect("the line has a word");
            if outline.claim != Claim::Draw
                && (before.turn() == mover) != (outline.claim == Claim::Win)
            {
                return Err(flaw("the last move is not the winner's"));
            }
            let size = HINT_BYTES + size_of_val(&path[..]);
            bytes = bytes.checked_sub(size).ok_or(Flaw::TooLarge(lines.number))?;
            outline.add(&before, &path, lines.number);
        }
        Ok(outline)
    }

    fn read_head(lines: &mut Lines<'_>) -> Result<Self, Flaw> {
        let mut head = Vec::new();
        while head.len() < HEAD_LINES {
            head.push((
                lines.next()?.ok_or(Flaw::At(lines.number, "the head is cut off"))?,
                lines.number,
            ));
        }
        let (text, flaw) =
            (|at: usize| &*head[at].0, |at: usize, cause| Flaw::At(head[at].1, cause));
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
        let claim = claim.ok_or(flaw(4, "expected `win`, `draw` or `loss`"))?;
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
        self.hints.iter().try_for_each(|Hint { path, .. }| {
            writeln!(
                f,
                "{}",
                Vec::from_iter(path.iter().map(|&cell| game.cell_name(cell))).join(" ")
            )
        })
    }
}

/// The lines of a text, without blank ones and comments.
pub(crate) struct Lines<'a> {
    pub input: &'a mut dyn BufRead,
    pub number: usize,
}

impl Lines<'_> {
    pub fn next(&mut self) -> Result<Option<String>, Flaw> {
        loop {
            let (mut bytes, number) = (Vec::new(), self.number + 1);
            let read = self.input.take(LONGEST_LINE).read_until(b'\n', &mut bytes);
            match read.map_err(|error| Flaw::Read(number, error))? as u64 {
                0 => return Ok(None),
                LONGEST_LINE => return Err(Flaw::At(number, "the line is too long")),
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

/// A walk through one side's strategy in a tree.
struct Walk<'a> {
    tree: &'a Tree,
    prover: Player,
    attacker: Player,
    nodes: u64,
    seen: HashSet<Position>,
    outline: &'a mut Outline,
}

impl Walk<'_> {
    fn visit(&mut self, position: &Position, path: &mut Vec<Cell>) {
        let Some((&Node::Settled(good, nodes), turned)) = self.tree.node(position, self.attacker)
        else {
            return;
        };
        let good = good.map(turned);
        if nodes < self.nodes || !self.seen.insert(Symmetry::canonical(position)) {
            return;
        }
        let is_provers = position.turn() == self.prover;
        for cell in position.legal_moves().filter(|&cell| !is_provers || good == Some(cell)) {
            path.push(cell);
            if is_provers {
                self.outline.add(position, path, 0);
            }
            self.visit(&position.play(cell).expect("the move is legal"), path);
            path.pop();
        }
    }
}
