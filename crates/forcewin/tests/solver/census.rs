//! The contest's game, 4x4 with four in a row, in full.

use forcewin::{Move, Question, Solver};
use forcewin_minimax::{Minimax, Rules, Value};

use crate::check::{outcome, plies};
use crate::setup::{cell, position, stones};

const RULES: Rules = Rules { columns: 4, rows: 4, k: 4, gravity: false, exact: false };

/// How often the first forced win of x falls on each cell.
const FIRST_WINS: [[usize; 4]; 4] = [
    [217_870, 127_760, 114_394, 167_855],
    [93_097, 138_651, 131_842, 72_241],
    [64_296, 110_371, 104_363, 56_412],
    [92_981, 50_059, 49_988, 89_510],
];

/// The positions with one number of stones: a line of `census-4x4.tsv`.
#[derive(Clone, Copy, Default)]
struct Tally {
    finished: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    longest_win: usize,
}

impl Tally {
    fn add(&mut self, value: Value) {
        match value {
            Value::Win(plies) => {
                self.wins += 1;
                self.longest_win = self.longest_win.max(plies);
            }
            Value::Draw => self.draws += 1,
            Value::Loss(_) => self.losses += 1,
        }
    }

    fn line(self, stones: usize) -> String {
        let Self { finished, wins, draws, losses, longest_win } = self;
        let positions = finished + wins + draws + losses;
        format!("{stones}\t{positions}\t{finished}\t{wins}\t{draws}\t{losses}\t{longest_win}")
    }
}

#[test]
fn every_reachable_position_agrees_with_minimax_and_the_census() {
    let mut minimax = Minimax::new(RULES);
    // Two solvers, or one question would be answered from what the other left in the table.
    let (mut judge, mut solver) = (Solver::new().book(None), Solver::new().book(None));
    let shortest = Question::new().shortest(true);
    let mut tallies = [Tally::default(); 17];
    let mut first_wins = [[0; 4]; 4];
    let mut without_a_win = 0;

    RULES.for_each_reachable(|board, turn| {
        let position = position(RULES, board, turn);
        let moves = minimax.moves(board, turn);
        let value = minimax.value(board, turn);
        assert_eq!(position.is_over(), moves.is_empty(), "{position:?}");

        let first = |wanted: &dyn Fn(Value) -> bool| {
            moves.iter().find(|&&(_, value)| wanted(value)).map(|&(at, _)| cell(RULES, at))
        };
        let first_win = first(&|value| value > Value::Draw);
        assert_eq!(judge.first_win(&position), Ok(first_win), "{position:?}");
        let answer = solver.solve(&position, &shortest);
        assert_eq!(
            (answer.outcome, answer.plies, answer.best_move),
            (outcome(value), plies(value), first(&|other| other == value).map(Move::Stone)),
            "{position:?}"
        );

        let tally = &mut tallies[stones(board)];
        if moves.is_empty() {
            tally.finished += 1;
            return;
        }
        tally.add(value);
        match (turn, first_win) {
            (b'x', Some(cell)) => first_wins[cell.row][cell.column] += 1,
            (b'x', None) => without_a_win += 1,
            _ => {}
        }
    });

    assert_eq!(first_wins, FIRST_WINS);
    assert_eq!(without_a_win, 2_974_953);
    assert_eq!(without_a_win + first_wins.as_flattened().iter().sum::<usize>(), 4_656_643);
    let lines: Vec<_> = (0..).zip(tallies).map(|(stones, tally)| tally.line(stones)).collect();
    assert_eq!(lines, include_str!("../data/census-4x4.tsv").lines().skip(1).collect::<Vec<_>>());
}

/// Many solutions of the contest problem answer `#####` to any board with four stones or fewer.
#[test]
fn four_stones_never_win_only_if_the_board_is_legal() {
    let mut minimax = Minimax::new(RULES);
    let mut solver = Solver::new().book(None);
    let mut wins_among = |x_stones, o_stones| {
        let sets = |size| (0..=u16::MAX).filter(move |set| set.count_ones() == size);
        let (mut wins, mut boards) = (0, 0);
        for x in sets(x_stones) {
            for o in sets(o_stones).filter(|o| o & x == 0) {
                let board: [u8; 16] = std::array::from_fn(|at| match (x >> at & 1, o >> at & 1) {
                    (1, _) => b'x',
                    (_, 1) => b'o',
                    _ => b'.',
                });
                let position = position(RULES, &board, b'x');
                let moves = minimax.moves(&board, b'x');
                let win = moves.iter().find(|&&(_, value)| value > Value::Draw);
                let win = win.map(|&(at, _)| cell(RULES, at));
                assert_eq!(solver.first_win(&position), Ok(win), "{position:?}");
                wins += usize::from(win.is_some());
                boards += 1;
            }
        }
        (wins, boards)
    };
    assert_eq!(wins_among(0, 0), (0, 1));
    assert_eq!(wins_among(1, 1), (0, 240));
    assert_eq!(wins_among(2, 2), (0, 10_920));
    assert_eq!(wins_among(3, 1), (1232, 7280));
}
