//! The foul test agrees with others, and a verdict survives whatever its grounds allow.

use fastrand::Rng;
use forcewin_minimax::Renju;

use crate::board::Board;
use crate::fouls::{Point, Verdict};
use crate::head::parse_game;
use crate::rule::Colour;
use crate::set::Set;
use crate::zone::Zone;

const FOULS: &str = include_str!("../../../forcewin/tests/data/renju-fouls.tsv");
const FLIPS: &str = include_str!("../../../forcewin/tests/data/renju-foul-flips.tsv");

type Cells = Set<4>;

/// Black's and White's.
type Stones = [Cells; 2];

/// The checker's foul test and that of the minimax crate, on a board of 15x15.
struct Judges {
    board: Board<4, 9>,
    reference: Renju,
}

impl Judges {
    fn new() -> Self {
        let board = Board::new(parse_game("15,15,5,renju").unwrap());
        Self { board, reference: Renju::new(15, 15) }
    }

    fn cell(&self, name: &str) -> usize {
        self.board.all_cells.members().find(|&cell| self.board.game.name(cell) == name).unwrap()
    }

    fn empty(&self, [black, white]: Stones) -> Cells {
        self.board.all_cells - black - white
    }

    /// The verdict on which both agree.
    fn is_foul(&self, stones: Stones, cell: usize) -> bool {
        let is_foul = Point::new(&self.board, stones, cell).verdict() == Verdict::Foul;
        // The reference sees the board upside down, which changes no verdict.
        let expected = self.reference.is_foul(&marks(stones), cell);
        assert_eq!(is_foul, expected, "{}", self.describe(stones, cell));
        is_foul
    }

    fn grounds(&self, stones: Stones, cell: usize, winner: Colour) -> [Cells; 4] {
        let mut zone = Zone::NONE;
        Point::new(&self.board, stones, cell).add_grounds(winner, &mut zone);
        zone.sets()
    }

    /// The stones after the loser has gained or lost one on each of `cells` where that is allowed.
    fn changed(&self, at: Stones, cells: &[usize], winner: Colour, zone: [Cells; 4]) -> Stones {
        let (own, loser) = if winner == Colour::Black { (0, 1) } else { (1, 0) };
        let limits = [(2, zone[1]), (3, zone[2]), (4, zone[3]), (5, self.board.all_cells)];
        let (mut extra, mut lost) = (Cells::NONE, Cells::NONE);
        for &cell in cells.iter().filter(|&&cell| !zone[0].has(cell) && !at[own].has(cell)) {
            let has_room = |line: usize| {
                let cells = self.board.cells_of[line];
                let is_spare = |&(n, set): &_| (cells & set & extra.with(cell)).len() < n;
                !(cells & at[own]).is_empty() || limits.iter().all(is_spare)
            };
            if !at[loser].has(cell) && self.board.through[cell].members().all(has_room) {
                extra.insert(cell);
            } else if at[loser].has(cell) && winner == Colour::Black {
                lost.insert(cell);
            }
        }
        let mut changed = at;
        changed[loser] = (at[loser] | extra) - lost;
        changed
    }

    fn describe(&self, stones: Stones, cell: usize) -> String {
        let rows: Vec<_> = marks(stones).rchunks(15).map(<[u8]>::to_vec).collect();
        format!("{} on {}", self.board.game.name(cell), rows.join(&b'/').escape_ascii())
    }
}

fn marks([black, white]: Stones) -> Vec<u8> {
    let mut marks = vec![b'.'; 225];
    black.members().for_each(|cell| marks[cell] = b'x');
    white.members().for_each(|cell| marks[cell] = b'o');
    marks
}

/// The board of each row of a table, and its other fields.
fn rows(table: &str) -> impl Iterator<Item = (Stones, Vec<&str>)> {
    table.lines().skip(1).map(|row| {
        let (board, fields) = row.split_once('\t').unwrap();
        (super::stones(board), fields.split('\t').collect())
    })
}

#[test]
fn both_foul_tests_find_the_known_fouls() {
    let judges = Judges::new();
    assert_eq!(rows(FOULS).count(), 300);
    for (stones, fields) in rows(FOULS) {
        let names = fields[0].split(' ').filter(|&name| name != "-");
        let fouls: Cells = names.map(|name| judges.cell(name)).collect();
        for cell in judges.empty(stones).members() {
            let is_right = judges.is_foul(stones, cell) == fouls.has(cell);
            assert!(is_right, "{}", judges.describe(stones, cell));
        }
    }
}

#[test]
fn grounds_hold_the_cell_that_flips_a_verdict() {
    let judges = Judges::new();
    assert_eq!(rows(FLIPS).count(), 48);
    for (before, fields) in rows(FLIPS) {
        let [point, stone, cell, effect, ..] = fields[..] else { panic!("a row is short") };
        let ([black, white], point, cell) = (before, judges.cell(point), judges.cell(cell));
        let after =
            if stone == "x" { [black.with(cell), white] } else { [black, white.with(cell)] };
        let verdicts = [before, after].map(|stones| judges.is_foul(stones, point));
        assert_eq!(verdicts, [effect == "removes", effect == "creates"]);

        let is_in_z1 = |stones, winner| judges.grounds(stones, point, winner)[0].has(cell);
        let is_held = match stone {
            "x" => is_in_z1(before, Colour::White),
            // White may lose a stone as well as gain one.
            _ => is_in_z1(before, Colour::Black) && is_in_z1(after, Colour::Black),
        };
        assert!(is_held, "{}", judges.describe(before, point));
    }
}

#[test]
fn a_verdict_survives_what_its_grounds_allow() {
    let (judges, mut rng) = (Judges::new(), Rng::with_seed(1));
    let (mut fouls, mut false_threes) = (0, 0);
    for (at, _) in rows(FOULS).chain(rows(FLIPS)) {
        for cell in judges.empty(at).members() {
            let point = Point::new(&judges.board, at, cell);
            let (verdict, is_doubtful) = (point.verdict(), point.verdict_at_sight().is_none());
            let is_quiet = point.lines().all(|line| point.black_stones(line).len() < 3);
            if is_quiet && rng.usize(..20) > 0 {
                continue;
            }
            fouls += usize::from(verdict == Verdict::Foul);
            false_threes += usize::from(verdict == Verdict::Good && is_doubtful);

            let mut cells: Vec<_> = (0..225).filter(|&other| other != cell).collect();
            for winner in [Colour::Black, Colour::White] {
                // No proof of White's relies on a cell on which Black wins.
                if verdict == Verdict::Wins && winner == Colour::White {
                    continue;
                }
                let zone = judges.grounds(at, cell, winner);
                for _ in 0..if is_doubtful { 12 } else { 2 } {
                    rng.shuffle(&mut cells);
                    let changed = judges.changed(at, &cells[rng.usize(..200)..], winner, zone);
                    let stands = judges.is_foul(changed, cell) == (verdict == Verdict::Foul);
                    let describe = |stones| judges.describe(stones, cell);
                    assert!(stands, "{} is unlike\n{}", describe(at), describe(changed));
                }
            }
        }
    }
    assert!(fouls > 1000 && false_threes > 200, "too few were tried: {fouls}, {false_threes}");
}
