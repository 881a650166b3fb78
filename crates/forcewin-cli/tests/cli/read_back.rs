//! Whatever a command prints as a position reads back as that position.

use forcewin::notation::Reader;
use forcewin::{Game, Player, Position};

use crate::harness::{feed, run};

/// Every position in a text, which must need no warning.
fn read(text: &str) -> Vec<Position> {
    let entries = Reader::new(text.as_bytes())
        .map(|entry| entry.unwrap_or_else(|error| panic!("{error:?} in\n{text}")));
    entries
        .inspect(|entry| assert_eq!(entry.warnings, [], "{text}"))
        .map(|entry| entry.position)
        .collect()
}

/// A position of any game, with either side to move, and the moves to its stones.
fn position(random: &mut fastrand::Rng) -> (Position, String) {
    let side = |random: &mut fastrand::Rng| {
        if random.usize(..8) == 0 { random.usize(1..=14) } else { random.usize(1..=5) }
    };
    let mut game = Game::new(side(random), side(random), random.usize(2..=4)).unwrap();
    for change in [Game::with_gravity, Game::with_exact] {
        game = if random.usize(..3) == 0 { change(game) } else { game };
    }
    let (mut position, mut names) = (Position::new(game), Vec::new());
    for _ in 0..random.usize(1..=game.area().min(8)) {
        let Some(cell) = random.choice(Vec::from_iter(position.legal_moves())) else { break };
        names.push(game.move_name(cell));
        position = position.play(cell).unwrap();
    }
    (position, names.join(","))
}

#[test]
fn answers_explanations_traces_and_reviews_read_back() {
    let mut random = fastrand::Rng::with_seed(1568);
    for _ in 0..60 {
        let (played, moves) = position(&mut random);
        let turn = random.choice([Player::X, Player::O]).unwrap();
        let position = played.with_turn(turn).unwrap_or(played.clone());
        let (game, turn) = (played.game().to_string(), position.turn().to_string());
        let tried = position.legal_moves().next().map(|cell| position.game().move_name(cell));
        let mut commands = vec![
            vec!["solve"],
            vec!["solve", "--all"],
            vec!["solve", "--json"],
            vec!["explain"],
            vec!["explain", "--json"],
        ];
        commands.extend(tried.iter().map(|name| vec!["explain", "--move", name]));
        if !position.is_over() && position.game().area() - position.stone_count() <= 5 {
            commands.push(vec!["explain", "--trace"]);
        }
        for mut args in commands {
            args.extend(["--game", &game, "--turn", &turn, &moves]);
            if !args.contains(&"--trace") {
                args.extend(["--nodes", "2000"]);
            }
            let out = run(&args).out;
            // An explanation whose verdict is unknown is not printed.
            if !(out.is_empty() && args[0] == "explain" && !args.contains(&"--trace")) {
                assert_eq!(
                    read(&out.repeat(2)),
                    [position.clone(), position.clone()],
                    "{args:?}\n{out}"
                );
            }
        }
        let review = ["review", "--game", &game, "--nodes", "200", &moves];
        assert_eq!(read(&run(&review).out), std::slice::from_ref(&played));
        assert_eq!(read(&run(&[&review[..], &["--json"]].concat()).out).last(), Some(&played));
    }
}

#[test]
fn a_review_says_whose_turn_it_is_where_the_stones_do_not() {
    let out = feed(&["review", "-"], "(;SZ[3]RU[3,3,3];W[aa];B[bb])").out;
    assert_eq!(read(&out)[0].turn(), Player::O);
}

#[test]
fn puzzles_read_back() {
    let generate = |more: &[&str]| {
        read(
            &run(&[
                &["generate", "--game", "4,4,3", "--win-in", "2", "--count", "3", "--seed", "1"],
                more,
            ]
            .concat())
            .out,
        )
    };
    let puzzles = generate(&[]);
    assert_eq!((puzzles.len(), puzzles[0].game().k()), (3, 3));
    assert_eq!(puzzles, generate(&["--json"]));
}
