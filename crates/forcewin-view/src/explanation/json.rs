//! An explanation for programs, as `docs/commands.md` describes it.

use forcewin::internal::Facts;
use forcewin::{Game, Move};
use forcewin_analysis::explain::{self, DrawReason, Explanation, Story, Threat};
use serde::Serialize;

use super::panels::{headline, winners_move};
use crate::json::{Board, Ending, Foul, NamedMove, fouls, moves, names, to_line};

#[derive(Serialize)]
struct Explained {
    #[serde(flatten)]
    position: Board,
    tried: Option<NamedMove>,
    #[serde(flatten)]
    ending: Ending,
    #[serde(rename = "move")]
    winners_move: Option<NamedMove>,
    plies: Option<usize>,
    better: Option<Better>,
    summary: String,
    win: Option<WinTree>,
    draws: Vec<DrawTree>,
    stopped: Option<String>,
}

#[derive(Serialize)]
struct Better {
    #[serde(rename = "move")]
    best_move: Option<NamedMove>,
    outcome: String,
    plies: Option<usize>,
}

#[derive(Serialize)]
struct WinTree {
    board: String,
    turn: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fouls: Option<Vec<Foul>>,
    plies: Option<usize>,
    threats: Vec<NamedMove>,
    threat_plies: Option<usize>,
    cut: bool,
    line: Vec<String>,
    defences: Vec<Defence>,
}

#[derive(Serialize)]
struct Defence {
    #[serde(flatten)]
    group: Group,
    plies: Option<usize>,
    next: WinTree,
}

#[derive(Serialize)]
struct DrawTree {
    attacker: String,
    first: Option<NamedMove>,
    board: String,
    turn: String,
    why: &'static str,
    pairs: Vec<[NamedMove; 2]>,
    claimed: Vec<NamedMove>,
    tries: Vec<Try>,
}

#[derive(Serialize)]
struct Try {
    #[serde(flatten)]
    group: Group,
    backfires: bool,
    next: DrawTree,
}

#[derive(Serialize)]
struct Group {
    moves: Vec<NamedMove>,
    answer: NamedMove,
    mirrored: Vec<[NamedMove; 2]>,
}

pub fn json(explanation: &Explanation) -> String {
    let Explanation { position, tried, outcome, better, story, stopped, .. } = explanation;
    let named = |cell| NamedMove::new(position.game(), cell);
    let (win, draws) = match story {
        Story::Win { tree, .. } => (Some(WinTree::new(tree)), Vec::new()),
        Story::Draw(trees) => (None, trees.iter().map(DrawTree::new).collect()),
        _ => (None, Vec::new()),
    };
    to_line(&Explained {
        position: position.into(),
        tried: tried.map(named),
        ending: (*outcome).into(),
        winners_move: winners_move(explanation).map(named),
        plies: explanation.plies(),
        better: better.as_ref().map(|better| Better {
            best_move: better.best_move.map(named),
            outcome: better.outcome.to_string(),
            plies: better.plies,
        }),
        summary: headline(explanation),
        win,
        draws,
        stopped: stopped.map(|reason| reason.to_string()),
    })
}

impl WinTree {
    fn new(tree: &explain::WinTree) -> Self {
        let game = tree.position.game();
        let defences = tree.defences.iter().map(|defence| Defence {
            group: Group::new(game, &defence.group),
            plies: defence.plies,
            next: Self::new(&defence.next),
        });
        Self {
            board: tree.position.to_string(),
            turn: tree.position.turn().to_string(),
            fouls: Facts::of(game).has_fouls.then(|| fouls(&tree.position)),
            plies: tree.plies,
            threats: moves(game, tree.threat.cells()),
            threat_plies: match tree.threat {
                Threat::AtOnce(_) => Some(1),
                Threat::Later(_, plies) => plies,
                _ => None,
            },
            cut: tree.is_cut(),
            line: names(game, &tree.line),
            defences: defences.collect(),
        }
    }
}

impl DrawTree {
    fn new(tree: &explain::DrawTree) -> Self {
        let game = tree.position.game();
        let (why, paired, claimed): (_, &[_], &[_]) = match &tree.reason {
            Some(DrawReason::Blocked) => ("blocked", &[], &[]),
            Some(DrawReason::Passes) => ("passes", &[], &[]),
            Some(DrawReason::Pairs(pairs)) => ("pairs", pairs, &[]),
            Some(DrawReason::ClaimEven(cells)) => ("claim-even", &[], cells),
            _ if tree.tries.is_empty() => ("search", &[], &[]),
            _ => ("tries", &[], &[]),
        };
        let tries = tree.tries.iter().map(|attempt| Try {
            group: Group::new(game, &attempt.group),
            backfires: attempt.backfires,
            next: Self::new(&attempt.next),
        });
        Self {
            attacker: tree.attacker.to_string(),
            first: tree.first.map(|cell| NamedMove::new(game, cell)),
            board: tree.position.to_string(),
            turn: tree.position.turn().to_string(),
            why,
            pairs: pairs(game, paired),
            claimed: moves(game, claimed),
            tries: tries.collect(),
        }
    }
}

impl Group {
    fn new(game: Game, group: &explain::Group) -> Self {
        let (answer, mirrored) = (NamedMove::new(game, group.answer), pairs(game, &group.mirrored));
        Self { moves: moves(game, &group.moves), answer, mirrored }
    }
}

fn pairs(game: Game, pairs: &[[impl Into<Move> + Copy; 2]]) -> Vec<[NamedMove; 2]> {
    pairs.iter().map(|pair| pair.map(|cell| NamedMove::new(game, cell))).collect()
}
