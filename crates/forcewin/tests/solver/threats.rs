//! Wins by continuous threats: the classic traps, and small boards against a search by definition.

use std::collections::HashMap;

use forcewin::{
    Cell, Game, Outcome, Player, Position, Question, Reason, Solver, Threats, notation,
};

const NO_SUCH_WIN: Outcome = Outcome::Unknown(Reason::NoSuchWin);

/// A Gomoku position with these stones, and x to move.
fn gomoku(game: Game, x: &str, o: &str) -> Position {
    let stones = |names: &str, player| -> Vec<_> {
        let cell = |name| game.cells().find(|&cell| game.move_name(cell) == name).unwrap();
        names.split_whitespace().map(|name| (cell(name), player)).collect()
    };
    let all = [stones(x, Player::X), stones(o, Player::O)].concat();
    Position::from_stones(game, all, Some(Player::X)).unwrap()
}

/// The names of the first moves that win by these threats. If there is one, its proof must pass.
fn wins(position: &Position, threats: Threats) -> Vec<String> {
    let question = Question::new().threats(threats).all_moves(true);
    let answer = Solver::new().solve(position, &question);
    assert!(answer.moves.iter().all(|each| matches!(each.outcome, Outcome::Win | NO_SUCH_WIN)));
    if answer.outcome == Outcome::Win {
        let mut proof = Vec::new();
        Solver::new().prove(position, &Question::new().threats(threats), &mut proof).unwrap();
        assert_eq!(forcewin_check::check(&proof[..], 1 << 28).unwrap().outcome(), "win");
    }
    let wins = answer.moves.iter().filter(|each| each.outcome == Outcome::Win);
    wins.map(|each| position.game().move_name(each.cell)).collect()
}

#[test]
fn a_block_that_makes_the_defenders_own_four_breaks_the_run() {
    // h8 makes a four that has to be blocked on i8, and an open three.
    let (x, o) = ("e8 f8 g8 h9 h10", "d8");
    assert_eq!(wins(&gomoku(Game::GOMOKU, x, o), Threats::Fours), ["h8"]);
    assert!(wins(&gomoku(Game::GOMOKU, x, "d8 i5 i6 i7"), Threats::Fours).is_empty());
}

#[test]
fn a_run_of_counter_fours_is_a_defence() {
    // h8 makes two open threes. o can put the end off by two fours, on a4 and then on e8 or a5.
    let double_three_wins = |o| {
        let position = gomoku(Game::GOMOKU, "f8 g8 h9 h10 f4", o);
        let question = Question::new().threats(Threats::Threes).all_moves(true).within(9);
        let moves = Solver::new().solve(&position, &question).moves;
        moves.into_iter().find(|each| each.cell == Cell::new(7, 7)).unwrap().outcome
    };
    assert_eq!(double_three_wins("b4 c4 d4 a1 a2"), Outcome::Win);
    // The four on e8 blocks one three, and leaves him a move for the other.
    assert_eq!(double_three_wins("b4 c4 d4 b5 c6"), NO_SUCH_WIN);
}

#[test]
fn a_three_is_dead_at_the_edge() {
    assert!(wins(&gomoku(Game::GOMOKU, "a8 b8 c8", "h1"), Threats::Threes).is_empty());
    assert_eq!(wins(&gomoku(Game::GOMOKU, "b8 c8 d8", "h1"), Threats::Fours), ["e8"]);
}

#[test]
fn an_overline_wins_only_in_freestyle() {
    let (x, o) = ("c8 d8 e8 g8 h8", "b8 i8");
    assert_eq!(wins(&gomoku(Game::GOMOKU, x, o), Threats::Fours), ["f8"]);
    assert!(wins(&gomoku(Game::GOMOKU_STANDARD, x, o), Threats::Threes).is_empty());
    // Nor does the defender's need a block.
    let (x, o) = ("b2 i2 g8 h8 i8", "c2 d2 e2 g2 h2");
    assert!(wins(&gomoku(Game::GOMOKU, x, o), Threats::Fours).is_empty());
    assert_eq!(wins(&gomoku(Game::GOMOKU_STANDARD, x, o), Threats::Fours), ["f8", "j8"]);
}

#[test]
fn the_tables_are_kept_from_fours_to_threes_to_a_proof() {
    let position = gomoku(Game::GOMOKU, "f8 g8 h9 h10 f4", "b4 c4 d4 a1 a2");
    let [fours, threes] = [Threats::Fours, Threats::Threes].map(|by| Question::new().threats(by));
    let prove = |solver: &mut Solver| solver.prove(&position, &threes, std::io::sink()).unwrap();
    let mut solver = Solver::new();
    let first = solver.solve(&position, &threes);
    assert_eq!(solver.solve(&position, &fours).outcome, NO_SUCH_WIN);
    let again = solver.solve(&position, &threes);
    assert!(again.outcome == Outcome::Win && again.nodes < first.nodes, "{first:?} {again:?}");
    assert!(prove(&mut solver).nodes < prove(&mut Solver::new()).nodes);
}

#[test]
fn no_answer_depends_on_the_threats_that_were_asked_for_before() {
    let mut rng = fastrand::Rng::with_seed(12);
    let mut wins = [0; 4];
    for game in ["5,4,4", "5,5,4", "6,5,4,exact", "5,4,3,gravity"].map(|game| game.parse().unwrap())
    {
        let mut kept = Solver::new();
        for _ in 0..60 {
            let mut position = Position::new(game);
            for _ in 0..rng.usize(5..11) {
                let open = Reference::children(&position).filter(|child| !child.is_over());
                position = rng.choice(open.collect::<Vec<_>>()).unwrap_or(position);
            }
            for _ in 0..4 {
                let kind = rng.usize(..4);
                let threats =
                    [Some(Threats::Fours), Some(Threats::Threes), Some(Threats::Fukumi), None]
                        [kind];
                let question = Question::new().threats(threats).all_moves(true);
                let [kept, fresh] = [&mut kept, &mut Solver::new()].map(|solver| {
                    let moves = solver.solve(&position, &question).moves;
                    moves.iter().map(|each| each.outcome).collect::<Vec<_>>()
                });
                assert_eq!(kept, fresh, "{position:?} {threats:?}");
                wins[kind] += usize::from(kept.contains(&Outcome::Win));
            }
        }
    }
    assert!(wins.iter().all(|&count| count > 15), "{wins:?}");
}

/// The search by definition, which tries every move of either side.
pub struct Reference(Threats, HashMap<(Threats, Position, usize), bool>, usize);

impl Reference {
    /// It looks at so many `positions` at most.
    pub fn new(threats: Threats, positions: usize) -> Self {
        Self(threats, HashMap::new(), positions)
    }

    /// Whether it has had to give up, so that its answers mean nothing.
    pub fn is_spent(&self) -> bool {
        self.1.len() > self.2
    }

    fn passed(position: &Position) -> Position {
        let stones = position.game().cells().filter_map(|at| Some((at, position.stone(at)?)));
        Position::from_stones(position.game(), stones, Some(position.turn().opponent())).unwrap()
    }

    fn children(position: &Position) -> impl Iterator<Item = Position> {
        position.legal_moves().map(|cell| position.play(cell).unwrap())
    }

    /// The number of moves with which the side that has just moved threatens to win.
    fn fours(position: &Position) -> usize {
        Self::children(&Self::passed(position)).filter(|child| child.winner().is_some()).count()
    }

    /// Whether the move to `child` wins within so many plies, that move included.
    pub fn through(&mut self, child: &Position, plies: usize) -> bool {
        if child.is_over() || plies < 3 {
            return child.winner().is_some();
        }
        (Self::fours(child) > 0 || self.threatens_later(&Self::passed(child)))
            && Self::children(child).all(|reply| {
                [1, 3, plies - 2].into_iter().any(|n| n < plies && self.wins(&reply, n))
            })
    }

    /// Whether the side to move has what these threats ask for in place of a four.
    fn threatens_later(&mut self, position: &Position) -> bool {
        let is_last_four = |next: Position| {
            let is_foul = |cell| next.turn() == Player::X && next.would_win(Player::O, cell);
            !next.is_over() && (Self::fours(&next) > 1 || next.forbidden().any(is_foul))
        };
        match self.0 {
            Threats::Fours => false,
            Threats::Threes => Self::children(position).any(is_last_four),
            _ => {
                self.0 = Threats::Fours;
                let wins = self.wins(position, 99);
                self.0 = Threats::Fukumi;
                wins
            }
        }
    }

    fn wins(&mut self, position: &Position, plies: usize) -> bool {
        // No win outlasts the cells, even if the loser passes.
        let empty = position.game().cells().count() - position.stone_count();
        let plies = plies.min(2 * empty + 1);
        let key = (self.0, position.clone(), plies);
        if let Some(&wins) = self.1.get(&key) {
            return wins;
        } else if self.is_spent() {
            return false;
        }
        let wins = Self::children(position).any(|child| self.through(&child, plies));
        *self.1.entry(key).or_insert(wins)
    }
}

#[test]
fn small_boards_agree_with_the_definition_and_never_contradict_the_full_search() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut counts = [0; 2];
    let games =
        [("4,4,3", 5), ("6,5,4", 12), ("6,5,4,exact", 12), ("6,5,4,gravity", 12), ("5,4,4", 10)];
    for ((game, stones), threats) in games
        .into_iter()
        .flat_map(|game| [Threats::Fours, Threats::Threes, Threats::Fukumi].map(|it| (game, it)))
    {
        for _ in 0..6 {
            let mut position = notation::parse("empty", Some(game.parse().unwrap()), None).unwrap();
            for _ in 0..stones {
                let quiet = Reference::children(&position)
                    .filter(|child| !child.is_over() && Reference::fours(child) == 0);
                position = rng.choice(quiet.collect::<Vec<_>>()).unwrap_or(position);
            }
            let mut reference = Reference::new(threats, usize::MAX);
            let question = Question::new().threats(threats).all_moves(true).line(true);
            let any = Solver::new().solve(&position, &question);
            let shortest = Solver::new().solve(&position, &question.shortest(true));
            assert_eq!(shortest.line.len(), shortest.plies.unwrap_or(0));
            for (any, shortest) in any.moves.iter().zip(&shortest.moves) {
                let child = position.play(any.cell).unwrap();
                // The definition is slow, so it is asked only about short wins, or short games.
                let longest = if position.legal_moves().count() <= 12 && !game.contains("gravity") {
                    13
                } else {
                    7
                };
                let expected =
                    (1..=longest).step_by(2).find(|&plies| reference.through(&child, plies));
                let plies = shortest.plies;
                assert_eq!(
                    plies.filter(|&plies| plies <= longest),
                    expected,
                    "{child:?} {threats:?}"
                );
                assert_eq!(any.outcome, if plies.is_some() { Outcome::Win } else { NO_SUCH_WIN });
                if plies.is_some() {
                    assert_eq!(
                        Solver::new().solve(&child, &Question::new()).outcome,
                        Outcome::Loss
                    );
                }
                counts[usize::from(plies.is_some())] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

/// Whether the side to move wins within so many plies, by trying every move of either side.
fn wins_within(position: &Position, plies: usize) -> bool {
    Reference::children(position).any(|child| match child.is_over() || plies < 3 {
        true => child.winner().is_some(),
        false => Reference::children(&child)
            .all(|reply| !reply.is_over() && wins_within(&reply, plies - 2)),
    })
}

/// From 17 empty cells on, alpha-beta tries only the moves that matter for so short a win.
#[test]
fn short_wins_on_roomy_boards_agree_with_plain_minimax() {
    let (mut rng, mut counts) = (fastrand::Rng::with_seed(3), [0; 3]);
    for (game, stones) in
        [("5,5,4", 6), ("6,5,4", 4), ("6,5,4,exact", 5), ("6,6,5,renju", 14)].repeat(20)
    {
        let mut position = Position::new(game.parse().unwrap());
        for _ in 0..stones + rng.usize(..2) {
            let quiet = Reference::children(&position)
                .filter(|it| !it.is_over() && !it.is_after_pass() && Reference::fours(it) == 0);
            position = rng.choice(quiet.collect::<Vec<_>>()).unwrap_or(position);
        }
        // Few positions have a win in five plies and none in three, so it looks for one.
        let is_deep = |it: &Position| {
            let question = Question::new().within(5).shortest(true);
            !it.is_after_pass() && Solver::new().solve(it, &question).plies == Some(5)
        };
        let deep = Reference::children(&position).find(is_deep).filter(|_| rng.bool());
        let position = deep.unwrap_or(position);
        let expected = [3, 5].into_iter().find(|&plies| wins_within(&position, plies));
        let answer = Solver::new().solve(&position, &Question::new().within(5).shortest(true));
        assert_eq!(answer.plies, expected, "{position:?}");
        counts[expected.unwrap_or(0) / 2] += 1;
    }
    assert!(counts.iter().all(|&count| count > 3), "{counts:?}");
}
