//! Advice for programs.

use forcewin_analysis::advice::{Advice, AdvisedMove};
use serde::Serialize;

use crate::json::{Board, NamedMove, names, to_line};

#[derive(Serialize)]
struct Advised {
    #[serde(flatten)]
    position: Board,
    #[serde(flatten)]
    prospect: Prospect,
    moves: Vec<RankedMove>,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Prospect {
    outcome: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<usize>,
    chance: Option<f64>,
}

#[derive(Serialize)]
struct RankedMove {
    #[serde(flatten)]
    place: NamedMove,
    #[serde(flatten)]
    prospect: Prospect,
    line: Vec<String>,
}

/// The line for a position.
pub fn json(advice: &Advice) -> String {
    let (game, &Advice { outcome, plies, chance, .. }) = (advice.position.game(), advice);
    let ranked = |&AdvisedMove { mv, outcome, plies, chance, ref line, .. }| RankedMove {
        place: NamedMove::new(game, mv),
        prospect: Prospect { outcome: outcome.to_string(), plies, chance },
        line: names(game, line),
    };
    to_line(&Advised {
        position: (&advice.position).into(),
        prospect: Prospect { outcome: outcome.to_string(), plies, chance },
        moves: advice.moves.iter().map(ranked).collect(),
        nodes: advice.nodes,
        seconds: advice.elapsed.as_secs_f64(),
    })
}
