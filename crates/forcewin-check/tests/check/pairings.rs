//! Random boards of Renju, each with a pairing that mostly blocks White, but heeds no foul.

use fastrand::Rng;

use crate::proof_2;
use crate::verified::diagram;

pub struct Pairing {
    /// Of the square board.
    pub side: usize,
    /// Row by row from the top.
    pub board: Vec<u8>,
    pub pairs: Vec<[usize; 2]>,
}

fn lines(side: usize) -> Vec<Vec<usize>> {
    let line = |start: usize, (down, right): (isize, isize)| -> Option<Vec<usize>> {
        let along = |steps: isize| {
            let row = (start / side).checked_add_signed(steps * down)?;
            let column = (start % side).checked_add_signed(steps * right)?;
            (row < side && column < side).then_some(row * side + column)
        };
        (0..5).map(along).collect()
    };
    let from = |start| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|direction| line(start, direction));
    (0..side * side).flat_map(from).flatten().collect()
}

impl Pairing {
    /// The cells are drawn from `marks`, and then White gets three stones on some line. Each line
    /// that he could fill gets a pair if there is room for one, and otherwise a black stone.
    pub fn random(side: usize, marks: &[u8], rng: &mut Rng) -> Self {
        let board = (0..side * side).map(|_| *rng.choice(marks).unwrap()).collect();
        let mut pairing = Self { side, board, pairs: Vec::new() };
        let mut lines = lines(side);
        rng.shuffle(&mut lines);
        lines.iter_mut().for_each(|line| rng.shuffle(line));
        lines[0].iter().zip(b"ooo..").for_each(|(&cell, &mark)| pairing.board[cell] = mark);
        lines.iter().for_each(|line| pairing.block(line));
        pairing
    }

    fn block(&mut self, line: &[usize]) {
        let has_pair = self.pairs.iter().any(|pair| pair.iter().all(|cell| line.contains(cell)));
        if has_pair || line.iter().any(|&cell| self.board[cell] == b'x') {
            return;
        }
        let free = line.iter().copied().filter(|cell| !self.pairs.as_flattened().contains(cell));
        let (gaps, stones): (Vec<_>, Vec<_>) = free.partition(|&cell| self.board[cell] == b'.');
        match (&gaps[..], &stones[..]) {
            (&[first, second, ..], _) => self.pairs.push([first, second]),
            (&[cell], _) | (_, &[cell, ..]) => self.board[cell] = b'x',
            _ => {}
        }
    }

    /// The claim that Black holds by `tame`, with White to move.
    pub fn proof(&self) -> String {
        let side = self.side;
        let name =
            |cell| format!("{}{}", char::from(b'a' + (cell % side) as u8), side - cell / side);
        let pairs = Vec::from_iter(self.pairs.iter().map(|pair| pair.map(name).concat()));
        let (game, body) =
            (format!("{side},{side},5,renju"), format!("x holds\ntame {}", pairs.join(" ")));
        proof_2(&game, &diagram(&self.board, side), "o", "draw-or-loss", &body)
    }
}
