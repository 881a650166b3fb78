//! A board with its marks and its caption, and the boards that follow from it.

use forcewin::{Cell, Move, Position};
use itertools::Itertools;

/// A space at which text is not folded.
pub const GLUE: char = '\u{a0}';

/// A board, what is said about it, and the boards that follow from it.
pub struct Panel {
    pub title: String,
    pub figure: Figure,
    pub notes: Vec<String>,
    /// Moves that could be tried here, each with its answer.
    pub answers: Vec<[Move; 2]>,
    pub children: Vec<Panel>,
    /// Whether the title and the notes say it all, so that the board need not be drawn.
    pub is_remark: bool,
    pub branch: Branch,
}

/// The kind of edge from a panel's parent to it. It displays as its class in SVG.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Branch {
    Plain,
    /// It gives the parent its value.
    Chosen,
    /// The search never went there.
    Cut,
}

/// A position with marks.
pub struct Figure {
    pub position: Position,
    /// The stones that have just been played, in order.
    pub moves: Vec<Cell>,
    /// The cells on which the winner would complete a line.
    pub threats: Vec<Cell>,
    /// The move that he threatens to win with later.
    pub plan: Option<Cell>,
    pub pairs: Vec<[Cell; 2]>,
    /// The cells that the defender is sure to get.
    pub claimed: Vec<Cell>,
}

impl Panel {
    /// A panel for a position in which these `moves` have just been played.
    pub fn new(title: String, position: &Position, moves: &[Move]) -> Self {
        let figure = Figure {
            position: position.clone(),
            moves: moves.iter().filter_map(|mv| mv.cell()).collect(),
            threats: Vec::new(),
            plan: None,
            pairs: Vec::new(),
            claimed: Vec::new(),
        };
        Self {
            title,
            figure,
            notes: Vec::new(),
            answers: Vec::new(),
            children: Vec::new(),
            is_remark: false,
            branch: Branch::Plain,
        }
    }

    /// What the marks in this tree mean, given how the latest moves, threats, pairs and fouls are drawn.
    pub(super) fn legend(&self, [latest, threat, pair, foul]: [&str; 4]) -> Option<String> {
        type Test = fn(&Figure) -> bool;
        let entries: [(&str, &str, Test); 6] = [
            (latest, "the latest moves.", |figure| !figure.moves.is_empty()),
            (threat, "would complete a line.", |figure| !figure.threats.is_empty()),
            ("!", "is the move that is threatened.", |figure| figure.plan.is_some()),
            (pair, "a pair.", |figure| !figure.pairs.is_empty()),
            ("+", "goes to the defender.", |figure| !figure.claimed.is_empty()),
            (foul, "is forbidden to x.", |figure| figure.position.forbidden().next().is_some()),
        ];
        let used = entries.iter().filter(|(_, _, test)| self.shows(test));
        let legend = used.map(|(mark, sense, _)| format!("{mark} {sense}")).join(" ");
        (!legend.is_empty()).then_some(legend)
    }

    /// Whether any board that is drawn, here or below, passes `test`.
    fn shows(&self, test: &impl Fn(&Figure) -> bool) -> bool {
        !self.is_remark
            && (test(&self.figure) || self.children.iter().any(|child| child.shows(test)))
    }
}
