//! Every verdict of Why, Review and Defend against the solver's value, as the page gets it.

use std::collections::HashSet;

use forcewin::{Game, Move, Outcome, Player, Position, Question, Solver, notation};
use forcewin_analysis::sample::sample;
use forcewin_view::page::{History, Route, Work};
use serde_json::{Value, json};

/// Games, and the stones of the positions that are drawn from them.
const SAMPLED: [(&str, [usize; 2]); 8] = [
    ("poj1568", [6, 12]),
    ("4,4,3,exact", [3, 9]),
    ("5,4,4,gravity", [6, 14]),
    ("connect4", [26, 34]),
    ("5,5,4", [12, 18]),
    ("7,6,5", [28, 34]),
    ("7,6,5,exact", [30, 34]),
    ("6,6,5,renju", [26, 30]),
];

#[derive(Default)]
struct Checker {
    /// The page's solver, and another one for the truth.
    solvers: [Solver; 2],
    /// The kinds of verdict that have been checked.
    kinds: HashSet<String>,
}

impl Checker {
    fn ask(&mut self, route: &str, start: &Position, moves: &[Move]) -> Value {
        let (game, turn) = (start.game(), start.turn());
        let moves = Vec::from_iter(moves.iter().map(|&mv| game.move_name(mv)));
        let [game, start, turn] = [game.to_string(), start.to_string(), turn.to_string()];
        let spec = json!({"game": game, "start": start, "turn": turn, "moves": moves});
        let history = &History::from_json(spec.to_string().as_bytes()).unwrap();
        let Some(Route::Search(answer)) = Route::named(route) else { panic!("{route}") };
        let work = Work { solver: &mut self.solvers[0], history, time: None, publish: &mut drop };
        serde_json::from_str(&answer(work).unwrap()).unwrap()
    }

    /// For the side to move.
    fn value(&mut self, position: &Position) -> &'static str {
        match self.solvers[1].solve(position, &Question::new()).outcome {
            Outcome::Win => "win",
            Outcome::Draw => "draw",
            Outcome::Loss => "loss",
            unknown => panic!("{unknown}"),
        }
    }

    /// For the side that makes the move.
    fn value_of(&mut self, position: &Position, mv: Move) -> &'static str {
        match self.value(&position.play(mv).unwrap()) {
            "win" => "loss",
            "loss" => "win",
            draw => draw,
        }
    }

    fn why(&mut self, position: &Position) {
        let why = self.ask("why", position, &[]);
        assert_eq!(why["outcome"], self.value(position), "{position:?}");
        self.panel(position.game(), &why["panel"]);
        for mv in position.legal_moves() {
            let why = self.ask("why-last", position, &[mv]);
            assert_eq!(why["outcome"], self.value_of(position, mv), "{position:?} {mv:?}");
        }
    }

    /// Each sentence on a move and its answer, for every move that it stands for.
    fn panel(&mut self, game: Game, panel: &Value) {
        let board = &panel["position"];
        let turn: Player = board["turn"].as_str().unwrap().parse().unwrap();
        let position = notation::parse(board["board"].as_str().unwrap(), Some(game), Some(turn));
        let (position, children) = (position.unwrap(), list(&panel["children"]));
        for child in children {
            self.panel(game, child);
            let title = child["title"].as_str().unwrap();
            let [tried, answer] = list(&child["moves"]) else { continue };
            let claimed = if title.contains(" holds with ") { "draw" } else { "win" };
            assert!(claimed == "draw" || title.contains(" wins "), "{title}");
            let is_alike = |exchange: &&Value| {
                exchange[0] == *tried
                    || (exchange[1] == *answer && child["remark"] == true && {
                        children.iter().filter(|it| it["moves"][1] == *answer).count() == 1
                    })
            };
            for exchange in list(&panel["answers"]).iter().filter(is_alike) {
                let after = position.play(cell(&position, &exchange[0])).unwrap();
                let values =
                    [self.value(&after), self.value_of(&after, cell(&after, &exchange[1]))];
                assert_eq!(values, [claimed; 2], "{position:?}: {title}");
                self.kinds.insert(format!("why {claimed} {}", title.contains("even")));
            }
        }
    }

    fn review(&mut self, position: &Position) {
        let before = self.value(position);
        let is_last = |mv| position.would_win(position.turn(), mv);
        for played in position.legal_moves() {
            let place = self.ask("review", position, &[played])["places"][0].take();
            let expected = match (before, self.value_of(position, played)) {
                ("win", "win") => "found",
                ("win", "draw") => "missed",
                ("draw", "draw") => "held",
                ("loss", _) => "lost",
                _ => "given-away",
            };
            assert_eq!(place["verdict"], expected, "{position:?} {played:?}");
            self.kinds.insert(expected.into());
            if before != "loss" {
                let best = cell(position, &place["best"]);
                assert_eq!(self.value_of(position, best), before);
                assert_eq!(is_last(best), position.legal_moves().any(is_last), "{position:?}");
                let is_praised = place["remark"] == "found";
                assert_eq!(is_praised, expected == "found" && is_last(best) == is_last(played));
            }
        }
    }

    fn defend(&mut self, position: &Position) {
        let found = self.ask("defend", position, &[]);
        if found["conclusion"] == "No move stops it." {
            assert_eq!(self.value(position), "loss", "{position:?}");
            self.kinds.insert("hopeless".into());
        }
        if !found["counter"].is_null() {
            assert_eq!(self.value_of(position, cell(position, &found["counter"])), "win");
            self.kinds.insert("counter".into());
        }
        if let Some(first) = list(&found["threat"]).first() {
            let passed = position.with_turn(position.turn().opponent()).unwrap();
            assert_eq!(self.value_of(&passed, cell(&passed, first)), "win", "{position:?}");
            let has_stop = list(&found["moves"]).iter().any(|it| it["defence"] == "stops");
            assert!(has_stop || self.value(position) != "draw", "{position:?}");
        }
        for tried in list(&found["moves"]).iter().filter(|it| it["defence"] == "fails") {
            assert_eq!(self.value_of(position, cell(position, tried)), "loss", "{position:?}");
            self.kinds.insert("fails".into());
        }
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn cell(position: &Position, named: &Value) -> Move {
    position.move_named(named["name"].as_str().unwrap()).unwrap()
}

fn add_all_that_follows(position: Position, found: &mut HashSet<Position>) {
    if !position.is_over() && found.insert(position.clone()) {
        position
            .legal_moves()
            .for_each(|it| add_all_that_follows(position.play(it).unwrap(), found));
    }
}

#[test]
fn every_verdict_agrees_with_the_solver() {
    let mut tictactoe = HashSet::new();
    add_all_that_follows(Position::new(Game::TICTACTOE), &mut tictactoe);
    assert_eq!(tictactoe.len(), 4520);
    let sampled =
        SAMPLED.map(|(game, [low, high])| sample(game.parse().unwrap(), 40, low..=high, 25));
    for positions in [Vec::from_iter(tictactoe), sampled.concat()] {
        let mut checker = Checker::default();
        for position in &positions {
            checker.why(position);
            checker.review(position);
            checker.defend(position);
        }
        assert_eq!(checker.kinds.len(), 11, "{:?}", checker.kinds);
    }
}
