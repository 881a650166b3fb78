use forcewin::{Game, Question, notation};
use forcewin_minimax::Value;

use super::*;
use crate::testing::{positions, value};

fn gomoku(moves: &str) -> Position {
    notation::parse(moves, Some(Game::GOMOKU), None).unwrap()
}

fn advised(position: &Position, request: Request) -> Advice {
    advise(&mut Solver::new().book(None), position, &request.time(None))
}

fn told(value: Value) -> (Outcome, Option<usize>) {
    match value {
        Value::Win(plies) => (Outcome::Win, Some(plies)),
        Value::Draw => (Outcome::Draw, None),
        Value::Loss(plies) => (Outcome::Loss, Some(plies)),
    }
}

/// What holds of all advice, however soon it is cut short.
fn assert_is_in_order(advice: &Advice) {
    let class = |it: &AdvisedMove| match it.outcome {
        Outcome::Win => 0,
        Outcome::Loss => 2,
        _ => 1,
    };
    let key = |it: &AdvisedMove| (class(it), -it.chance.unwrap_or(0.0));
    assert!(advice.moves.is_sorted_by_key(key), "{advice:?}");
    if advice.moves.last().is_some_and(|last| last.outcome == Outcome::Loss) {
        assert!(advice.others.iter().all(|it| it.outcome == Outcome::Loss), "{advice:?}");
    }
    let prospects = advice.moves.iter().map(|it| (it.outcome, it.chance));
    for (outcome, chance) in prospects.chain([(advice.outcome, advice.chance)]) {
        match chance::proved(outcome) {
            Some(proved) => assert_eq!(chance, Some(proved)),
            None => assert!(chance.is_none_or(|it| 0.0 < it && it < 1.0), "{advice:?}"),
        }
    }
    for it in &advice.moves {
        assert!(it.line[0] == it.mv && advice.position.after(&it.line).is_ok(), "{advice:?}");
    }
    let policy: f64 = advice.moves.iter().chain(&advice.others).map(|it| it.policy).sum();
    assert!(advice.position.is_over() || (policy - 1.0).abs() < 1e-9);
}

#[test]
fn outcomes_and_distances_are_those_of_minimax() {
    for position in positions(25) {
        let advice = advised(&position, Request::new().top(4));
        assert_is_in_order(&advice);
        assert_eq!((advice.outcome, advice.plies), told(value(&position)), "{position:?}");
        assert_eq!(advice.moves.len(), position.legal_moves().count().min(4));
        assert!(advice.moves.first().is_none_or(|best| best.outcome == advice.outcome));
        for it in &advice.moves {
            let (outcome, plies) = told(value(&position.play(it.mv).unwrap()));
            assert_eq!((it.outcome, it.plies), (outcome.opposite(), plies.map(|plies| plies + 1)));
        }
    }
}

#[test]
fn advice_that_is_cut_short_says_only_what_minimax_does() {
    for (position, nodes) in positions(25).zip([0, 1, 3, 10, 30].into_iter().cycle()) {
        let advice = advised(&position, Request::new().top(1 + nodes as usize % 4).nodes(nodes));
        assert_is_in_order(&advice);
        assert!(advice.outcome.reason().is_some() || advice.outcome == told(value(&position)).0);
        for it in advice.moves.iter().chain(&advice.others) {
            let truth = told(value(&position.play(it.mv).unwrap())).0.opposite();
            assert!(it.outcome.reason().is_some() || it.outcome == truth, "{position:?}");
        }
    }
}

#[test]
fn every_stage_along_a_game_is_in_order_and_agrees_with_the_solver() {
    let game = "h8h9g10g9i10h10f9e8i11h11i9i8j10h12h13k11e10c10d9d11";
    let game =
        notation::Reader::new(game.as_bytes()).game(Some(Game::RENJU)).next().unwrap().unwrap();
    let mut proved = 0;
    for ply in (3..=game.moves.len()).step_by(2).chain([18]) {
        let position = game.start.after(&game.moves[..ply]).unwrap();
        let request = Request::new().time(None).nodes(6000);
        let advice =
            advise_in_steps(&mut Solver::new(), &position, &request, &mut assert_is_in_order);
        assert_is_in_order(&advice);
        for it in advice.moves.iter().filter(|it| !it.is_estimate()) {
            let answer = Solver::new().solve(&position.play(it.mv).unwrap(), &Question::new());
            assert_eq!(it.outcome, answer.outcome.opposite());
            proved += 1;
        }
    }
    assert!(proved >= 5);
}

#[test]
fn the_only_block_comes_first_and_the_rest_are_proved_to_lose() {
    let advice = advised(&gomoku("h8g8i8i9j8h10k8"), Request::new().top(3).nodes(2000));
    assert_eq!(Game::GOMOKU.move_name(advice.moves[0].mv), "l8");
    assert!(advice.moves[1..].iter().all(|it| (it.outcome, it.plies) == (Outcome::Loss, Some(2))));
}

#[test]
fn the_same_nodes_give_the_same_advice() {
    let [one, other] = [(); 2].map(|()| advised(&gomoku("c3d4e3c5"), Request::new().nodes(3000)));
    assert!(one.moves.iter().all(AdvisedMove::is_estimate));
    assert_eq!((one.moves, one.nodes), (other.moves, other.nodes));
}

#[test]
fn moves_that_are_left_out_are_not_advised_or_called_lost() {
    let position = gomoku("c3d4e3c5");
    let best = advised(&position, Request::new().nodes(1000)).moves[0].mv;
    let advice = advised(&position, Request::new().nodes(1000).without(&[best]));
    assert!(advice.moves.iter().all(|it| it.mv != best));
    assert!(advice.others.iter().any(|it| it.mv == best && it.outcome.reason().is_some()));
}

#[test]
fn a_game_without_a_model_has_no_chance_where_nothing_is_proved() {
    let advice =
        advised(&Position::new("9,8,4,gravity".parse().unwrap()), Request::new().nodes(5000));
    assert_eq!((advice.chance, advice.moves.len()), (None, 5));
    assert!(advice.moves.iter().all(|it| it.chance.is_none()));
}
