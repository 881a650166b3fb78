//! Properties that hold for positions of every game.

use forcewin::notation::{JudgeReader, parse};
use forcewin::{Game, Position};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::Trickle;

fn games() -> impl Strategy<Value = Game> {
    let side = || prop_oneof![1..=9_usize, 1..=26_usize];
    (side(), side(), 2..=7_usize, any::<[bool; 2]>()).prop_map(
        |(columns, rows, k, [gravity, exact])| {
            let game = Game::new(columns, rows.min(400 / columns), k).unwrap();
            let game = if gravity { game.with_gravity() } else { game };
            if exact { game.with_exact() } else { game }
        },
    )
}

/// A position after at least one move, and the names of its moves.
fn positions() -> impl Strategy<Value = (Position, Vec<String>)> {
    (games(), vec(any::<Index>(), 1..60)).prop_map(|(game, choices)| {
        let (mut position, mut names) = (Position::new(game), Vec::new());
        for choice in choices {
            let moves: Vec<_> = position.legal_moves().collect();
            if !moves.is_empty() {
                let cell = *choice.get(&moves);
                position = position.play(cell).unwrap();
                names.push(game.move_name(cell));
            }
        }
        (position, names)
    })
}

/// The board with row numbers and a line of coordinates.
fn draw(position: &Position) -> String {
    let (game, board) = (position.game(), position.to_string());
    let mut text = String::new();
    for (row, number) in board.split('/').zip((1..=game.rows()).rev()) {
        text += &format!("{number:2}{}\n", row.replace("", "  ").trim_end());
    }
    for (number, letter) in (1..=game.columns()).zip('a'..) {
        text += &if game.has_gravity() { format!("{number:3}") } else { format!("{letter:>3}") };
    }
    text
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1568),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_reads_back(game in games()) {
        prop_assert_eq!(game.to_string().parse(), Ok(game));
    }

    #[test]
    fn a_position_reads_back_from_every_notation((position, moves) in positions()) {
        let (game, board) = (position.game(), position.to_string());
        let mut texts = vec![board.replace('/', "\n"), board, draw(&position), moves.join(",")];
        if !game.has_gravity() || game.columns() <= 9 {
            texts.push(moves.concat());
        }
        for text in texts {
            prop_assert_eq!(parse(&text, Some(game), None), Ok(position.clone()), "{}", text);
        }
    }

    /// Clean boards in a full buffer are read word by word, and a trickle never is.
    #[test]
    fn whole_and_trickled_judge_files_agree(
        (position, _) in positions(),
        line_break in prop_oneof![Just("\n"), Just("\r\n")],
        damage in proptest::option::of((any::<Index>(), prop_oneof![0x20..0x7F_u8, Just(b'9'), Just(b'\r')])),
    ) {
        let board = format!("?/{position}/").replace('/', line_break);
        let mut file = board.repeat(5).into_bytes();
        if let Some((at, byte)) = damage {
            *at.get_mut(&mut file) = byte;
        }
        let whole: Vec<_> = JudgeReader::new(&file[..], position.game()).collect();
        let trickled: Vec<_> = JudgeReader::new(Trickle(&file), position.game()).collect();
        prop_assert!(damage.is_some() || whole.iter().flatten().count() == 5);
        prop_assert_eq!(whole, trickled);
    }
}
