//! A board drawn in any mix of the accepted styles reads as itself or is refused.

use forcewin::notation::Reader;
use forcewin::{Cell, Game, Player, Position};

/// x, o and an empty cell. The blank one needs separators.
const ALPHABETS: [[&str; 3]; 12] = [
    ["x", "o", "."],
    ["X", "O", "-"],
    ["X", "O", "_"],
    ["X", "O", " "],
    ["x", "o", ""],
    ["R", "Y", "."],
    ["R", "Y", " "],
    ["1", "2", "0"],
    ["1", "-1", "0"],
    ["●", "○", "·"],
    ["🔴", "🟡", "⚪"],
    ["🔴", "🟡", "⚫"],
];

const GAMES: [&str; 12] = [
    "3,3,3",
    "4,4,4",
    "7,6,4,gravity",
    "3,3,3",
    "4,4,4",
    "7,6,4,gravity",
    "5,5,4",
    "4,3,3",
    "3,5,3",
    "6,6,4,gravity",
    "7,7,4,gravity",
    "11,11,5",
];

fn position(random: &mut fastrand::Rng) -> Position {
    let mut position = Position::new(crate::game(random.choice(GAMES).unwrap()));
    for _ in 0..random.usize(..position.game().area()) {
        let moves = Vec::from_iter(position.legal_moves());
        position =
            random.choice(moves).map_or(position.clone(), |cell| position.play(cell).unwrap());
    }
    position
}

fn draw(position: &Position, random: &mut fastrand::Rng) -> String {
    let (game, signs) = (position.game(), random.choice(ALPHABETS).unwrap());
    let gaps: &[&str] = match signs {
        [_, _, "" | " "] => &["|", " | ", "│", ",", ";", "\t"],
        [_, "-1", _] => &[" ", "|", " | ", ",", "\t"],
        _ => &["", " ", "  ", "|", " | ", "│", ",", ", ", ";", "\t"],
    };
    let gap = *random.choice(gaps).unwrap();
    let has_bars = gap.contains(['|', '│']);
    let is_sheet = gap.contains([',', ';', '\t']);
    let is_framed = has_bars && random.bool();
    let first = random.choice([None, None, Some(0), Some(1)]).unwrap();
    let join = |label: String, cells: Vec<String>| {
        let row = cells.join(gap);
        let row =
            if is_framed { format!("{}{row}{}", gap.trim_start(), gap.trim_end()) } else { row };
        match first {
            None => row,
            Some(_) if is_sheet => format!("{label}{gap}{row}"),
            Some(_) => format!("{label:2} {row}"),
        }
    };
    let mut lines = Vec::from_iter((0..game.rows()).map(|row| {
        let sign = |column| match position.stone(Cell::new(row, column)) {
            Some(Player::X) => signs[0].to_owned(),
            Some(Player::O) => signs[1].to_owned(),
            None => signs[2].to_owned(),
        };
        let label = game.rows() - 1 - row + first.unwrap_or(0);
        join(label.to_string(), (0..game.columns()).map(sign).collect())
    }));
    let ruled = match random.usize(..if is_sheet { 1 } else { 9 }) {
        1 => Some(vec!["-"; game.columns()].join("|")),
        2 => Some(vec!["---"; game.columns()].join("+")),
        3 => Some("-".repeat(4 * game.columns() + 1)),
        4 => Some(vec!["───"; game.columns()].join("┼")),
        5 => Some("=".repeat(game.columns())),
        _ => None,
    };
    if let Some(ruled) = ruled {
        let [above, between, below] = [(); 3].map(|()| random.bool());
        if between {
            lines = lines.join(&format!("\n{ruled}\n")).split('\n').map(String::from).collect();
        }
        // With dashes for empty cells, such a line at the edge is one more row.
        if signs[2] != "-" || !ruled.contains('|') {
            lines.splice(..0, above.then(|| ruled.clone()));
            lines.extend(below.then_some(ruled));
        }
    }
    if let Some(first) = first.filter(|_| random.bool()) {
        let has_letters = random.bool();
        let name = |(number, letter): (usize, char)| {
            if has_letters { letter.to_string() } else { number.to_string() }
        };
        let names = (first..first + game.columns()).zip('a'..).map(name).collect();
        let at = if is_sheet || random.bool() { 0 } else { lines.len() };
        lines.insert(at, join(String::new(), names));
    }
    if random.bool() {
        lines.iter_mut().for_each(|line| line.truncate(line.trim_end_matches(' ').len()));
    }
    lines.join(if random.usize(..6) == 0 { "\n\n" } else { "\n" })
}

#[test]
fn a_drawing_reads_as_itself_or_is_refused() {
    const CASES: usize = 20_000;
    let (mut random, mut wrong, mut refused) =
        (fastrand::Rng::with_seed(1568), Vec::new(), Vec::new());
    for _ in 0..CASES {
        let position = position(&mut random);
        let text = draw(&position, &mut random);
        let is_named = [Game::TICTACTOE, Game::POJ1568, Game::CONNECT4].contains(&position.game());
        // The labels of an empty sheet, and nothing else, are as well a list of first moves.
        let may_lack_game = is_named || position.stone_count() > 0;
        for game in [Some(position.game())].into_iter().chain(may_lack_game.then_some(None)) {
            let results = Vec::from_iter(Reader::new(text.as_bytes()).game(game));
            let entries = Vec::from_iter(results.iter().flatten());
            let case = || {
                format!(
                    "{} as {:?}:\n{text}\n{:?}",
                    position.game(),
                    game.map(|game| game.to_string()),
                    crate::read(text.as_bytes(), game)
                )
            };
            if entries.iter().any(|entry| entry.position != position) {
                wrong.push(case());
            } else if (entries.is_empty() || results.len() > 1) && (game.is_some() || is_named) {
                refused.push(case());
            }
        }
    }
    let show = |cases: &[String]| {
        format!("{} cases, such as\n{}", cases.len(), cases[..cases.len().min(12)].join("\n\n"))
    };
    assert!(wrong.is_empty(), "misread in {}", show(&wrong));
    assert!(refused.len() < CASES / 50, "refused in {}", show(&refused));
}
