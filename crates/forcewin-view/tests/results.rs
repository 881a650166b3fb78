//! Every result that any search hands the page to keep, against plain minimax on whole small games.

use std::collections::HashMap;

use forcewin::{Position, Solver};
use forcewin_view::page::{History, Route, Work};
use serde_json::{Value, json};

fn spec(position: &Position) -> Value {
    let (game, turn) = (position.game().to_string(), position.turn().to_string());
    json!({"game": game, "start": position.to_string(), "turn": turn})
}

fn view(position: &Position) -> Value {
    let Some(Route::Plain(view)) = Route::named("view") else { panic!() };
    serde_json::from_str(&view(spec(position).to_string().as_bytes()).unwrap()).unwrap()
}

/// The winner or `draw`. It is noted under the key of each open position.
fn minimax(position: &Position, known: &mut HashMap<String, (Position, String)>) -> String {
    if position.is_over() {
        return position.winner().map_or("draw".into(), |side| side.to_string());
    }
    let key = view(position)["keys"][0].as_str().unwrap().to_owned();
    if let Some((_, result)) = known.get(&key) {
        return result.clone();
    }
    let results = Vec::from_iter(position.children().map(|(_, next)| minimax(&next, known)));
    let wishes =
        [position.turn().to_string(), "draw".into(), position.turn().opponent().to_string()];
    let best = wishes.into_iter().find(|wish| results.contains(wish)).unwrap();
    known.insert(key, (position.clone(), best.clone()));
    best
}

#[test]
fn every_search_gives_results_and_all_are_true() {
    let (mut solver, mut counts) = (Solver::new(), HashMap::new());
    for game in ["tictactoe", "4,3,3,gravity", "5,2,3,exact"] {
        let mut known = HashMap::new();
        minimax(&Position::new(game.parse().unwrap()), &mut known);
        let mut keys = Vec::from_iter(known.keys());
        keys.sort();
        for (position, _) in keys.iter().step_by(keys.len() / 150).map(|&key| &known[key]) {
            let first = position.game().move_name(position.any_move().unwrap());
            for route in ["analyse", "reply", "why", "why-last", "defend", "review", "settle"] {
                let mut spec = spec(position);
                spec["nodes"] = 1000.into();
                (spec["listed"], spec["refuted"]) = (json!(["a move"]), true.into());
                if matches!(route, "why-last" | "review") {
                    spec["moves"] = json!([first]);
                }
                let history = &History::from_json(spec.to_string().as_bytes()).unwrap();
                let Some(Route::Search(search)) = Route::named(route) else { panic!("{route}") };
                let work = Work { solver: &mut solver, history, time: None, publish: &mut drop };
                let answer: Value = serde_json::from_str(&search(work).unwrap()).unwrap();
                for result in answer["results"].as_array().unwrap() {
                    assert_eq!(
                        result[1],
                        known[result[0].as_str().unwrap()].1,
                        "{route} of {spec}"
                    );
                    *counts.entry(route).or_insert(0) += 1;
                }
            }
        }
    }
    assert!(counts.len() == 7 && counts.values().all(|&count| count > 100), "{counts:?}");
}
