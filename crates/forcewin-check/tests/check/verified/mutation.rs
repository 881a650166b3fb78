//! Small changes to a proof, many of which leave it valid.

use fastrand::Rng;

const WORDS: &str = "{ } * else over see like aside cite pass foul blocked follow shadow guard \
                     tame pairs then potential 0 07 8 a0 z99 a1a1 # x holds wins";
const STEPS: [&str; 10] = [
    "over",
    "cite",
    "blocked",
    "follow",
    "shadow",
    "tame",
    "guard potential",
    "guard pairs",
    "potential",
    "pairs",
];
const BYTES: [&str; 8] = [" ", "\t", "\r", "\n", "\0", "\u{feff}", "*", "1"];

/// The lines of a proof, as words. Most changes keep each line's number, so that `see` and `like`
/// still name their branches.
struct Mutant<'a> {
    lines: Vec<Vec<String>>,
    columns: u8,
    rows: u8,
    rng: &'a mut Rng,
}

/// The proof, which must be valid, with a change or two.
pub fn mutate(proof: &str, rng: &mut Rng) -> String {
    let words = |line: &str| Vec::from_iter(line.split_whitespace().map(String::from));
    let lines: Vec<_> = proof.lines().map(words).collect();
    let [columns, rows] =
        [0, 1].map(|index| lines[1][1].split(',').nth(index).unwrap().parse().unwrap());
    let mut mutant = Mutant { lines, columns, rows, rng };
    for _ in 0..1 + mutant.rng.usize(..4) / 3 {
        match mutant.rng.usize(..10) {
            0..3 => mutant.change_board(),
            3 => mutant.change_claim(),
            4..7 => mutant.change_word(),
            _ => mutant.change_line(),
        }
    }
    mutant.lines.iter().map(|words| words.join(" ") + "\n").collect()
}

/// The proof with a byte more, or cut off.
pub fn damage(proof: &str, rng: &mut Rng) -> String {
    let (before, after) = proof.split_at(rng.usize(..=proof.len()));
    if rng.usize(..8) == 0 { before.into() } else { [before, pick(&BYTES, rng), after].concat() }
}

fn pick<'a>(choices: &[&'a str], rng: &mut Rng) -> &'a str {
    rng.choice(choices).unwrap()
}

impl Mutant<'_> {
    fn cell(&mut self) -> String {
        format!("{}{}", char::from(b'a' + self.rng.u8(..self.columns)), self.rng.u8(1..=self.rows))
    }

    fn set(&mut self, line: usize, text: &str) {
        self.lines[line] = text.split_whitespace().map(String::from).collect();
    }

    /// Mostly the opponent gains a stone, which tries the edge of every zone.
    fn change_board(&mut self) {
        let other = if self.lines[5].first().is_some_and(|side| side == "x") { "o" } else { "x" };
        let (mark, board) = (pick(&[other, other, "x", "o", "."], self.rng), &mut self.lines[2][1]);
        let cell = self.rng.usize(..board.len());
        board.replace_range(cell..=cell, mark);
    }

    fn change_claim(&mut self) {
        let (side, cell) = (pick(&["x", "o"], self.rng), self.cell());
        match self.rng.usize(..4) {
            0 => self.lines[0][1] = pick(&["1", "2"], self.rng).into(),
            1 => {
                let size = Vec::from_iter(self.lines[1][1].split(',').take(3)).join(",");
                let rule = pick(&["", ",gravity", ",exact", ",gravity,exact", ",renju"], self.rng);
                self.set(1, &format!("game {size}{rule}"));
            }
            2 => {
                let after = ["", "after pass", "after pass pass", &format!("after {cell}")];
                let after = pick(&after, self.rng);
                self.set(3, &format!("turn {side} {after}"));
            }
            _ => {
                let outcomes = ["win", "draw", "loss", "win-or-draw", "draw-or-loss"];
                self.lines[4][1] = pick(&outcomes, self.rng).into();
                let goal = pick(&["wins", "holds"], self.rng);
                self.set(5, &format!("{side} {goal}"));
            }
        }
    }

    fn change_word(&mut self) {
        let (line, cell, other) = (self.rng.usize(6..self.lines.len()), self.cell(), self.cell());
        let branch = self.branch_before(line);
        let (words, rng) = (&mut self.lines[line], &mut *self.rng);
        let Some(at) = rng.choice(0..words.len()) else { return };
        let word = &mut words[at];
        match rng.usize(..8) {
            0 => drop(words.remove(at)),
            1 => words.insert(at + 1, cell),
            2 => *word = pick(&Vec::from_iter(WORDS.split(' ')), rng).into(),
            3 => *word = word.strip_suffix('*').map_or(format!("{word}*"), String::from),
            _ if word.parse::<usize>().is_ok() => *word = branch.to_string(),
            _ if word.matches(char::is_lowercase).count() == 2 => *word = cell + &other,
            _ => *word = if word.ends_with('*') { cell + "*" } else { cell },
        }
    }

    fn change_line(&mut self) {
        let [line, source] = [(); 2].map(|()| self.rng.usize(6..self.lines.len()));
        let (cell, branch) = (self.cell(), self.branch_before(line));
        let step = pick(&STEPS, self.rng);
        let text = match self.rng.usize(..8) {
            0 => String::new(),
            1 => return self.lines[line] = self.lines[source].clone(),
            2 => format!("{} {cell}", pick(&["else", "foul"], self.rng)),
            3 => format!("{} pass {step}", self.start_of(line, 1)),
            4 | 5 => {
                let reuse = pick(&["see", "like"], self.rng);
                format!("{} {reuse} {branch}", self.start_of(line, 2))
            }
            _ => format!("{} {step}", self.start_of(line, 2)),
        };
        self.clear_branch(line);
        self.set(line, &text);
    }

    /// The first words of a line, or fewer if the part starts there.
    fn start_of(&mut self, line: usize, count: usize) -> String {
        let count = if line == 6 { self.rng.usize(..count) } else { count };
        Vec::from_iter(self.lines[line].iter().take(count).cloned()).join(" ")
    }

    fn opens(&self, line: usize) -> bool {
        self.lines[line].last().is_some_and(|word| word == "{")
    }

    /// The number of some line before this one that opens a branch.
    fn branch_before(&mut self, line: usize) -> usize {
        let branches = Vec::from_iter((0..line).filter(|&line| self.opens(line)));
        self.rng.choice(branches).unwrap_or(line) + 1
    }

    /// Blanks the line, and all of the branch that it opens.
    fn clear_branch(&mut self, first: usize) {
        let mut depth = 0;
        for line in first..self.lines.len() {
            depth += i32::from(self.opens(line)) - i32::from(self.lines[line] == ["}"]);
            self.lines[line].clear();
            if depth <= 0 {
                return;
            }
        }
    }
}
