//! A tree of variations as a study in SGF, or as a RenLib library.

use forcewin::{Game, Move, Player, Position};
use forcewin_analysis::lines::with_players;
use forcewin_analysis::order::as_a_game;
use forcewin_analysis::variations::{ROOT, Remark, Tree};
use forcewin_notation::tree::{LibraryWriter, Node, SgfWriter, colour, names, point};

use crate::remarks::comment;

/// The study in which `tree` follows `start`.
pub fn sgf(start: &Position, tree: &Tree) -> String {
    // A set-up cannot show that a pass or a foul came last, so those are moves.
    let (last, turn) = (start.closing_moves(), start.turn());
    let first = if last == [Move::Pass] { turn.opponent() } else { turn };
    let (mut root, mut writer) = (Node::default(), SgfWriter::new(start.game()));
    for player in [Player::X, Player::O] {
        let stones = start.stones().filter(|&(_, side)| side == player).map(|it| it.0.into());
        for mv in stones.filter(|mv| !last.contains(mv)) {
            root.add(&format!("A{}", colour(player)), point(mv));
        }
    }
    root.add("PL", colour(first));
    let mut stem = Stem { root, moves: with_players(first, &last).collect() };
    nodes(start.game(), tree)
        .into_iter()
        .flat_map(|it| stem.under(it))
        .for_each(|it| writer.push(&it));
    writer.finish()
}

/// A library that is being written. It cannot set stones up, so it opens with moves that lead to the
/// root of its tree.
pub struct Library {
    game: Game,
    stem: Stem,
    writer: LibraryWriter,
}

impl Library {
    /// For a tree whose root these `moves` lead to from `start`. An error says what a library cannot hold.
    pub fn new(start: &Position, moves: &[Move]) -> Result<Self, String> {
        let writer = LibraryWriter::new(start.game())?;
        let earlier = as_a_game(start).ok_or(
            "a RenLib library has no set-up, and these stones cannot be put in the order of a game",
        )?;
        let moves = with_players(Player::X, &[&earlier, moves].concat()).collect();
        Ok(Self { game: start.game(), stem: Stem { root: Node::default(), moves }, writer })
    }

    /// Takes the tree's next node in preorder.
    pub fn push(&mut self, mut node: Node) -> Result<(), String> {
        if node.depth == 0 {
            node.properties.retain(|(name, _)| !names::SET_UP.contains(&name.as_str()));
            let code_page = node.properties.extract_if(.., |(name, _)| name == names::CODE_PAGE);
            self.stem.root.properties.extend(code_page);
        }
        self.stem.under(node).try_for_each(|node| self.writer.push(&node))
    }

    pub fn finish(self) -> Vec<u8> {
        self.writer.finish()
    }

    pub fn of(mut self, tree: &Tree) -> Vec<u8> {
        for node in nodes(self.game, tree) {
            self.push(node).expect("the solver's moves are legal, and its comments ASCII");
        }
        self.finish()
    }
}

/// What a file has above a tree. Its last node is the tree's root.
struct Stem {
    root: Node,
    moves: Vec<(Player, Move)>,
}

impl Stem {
    /// The file's nodes for a node of the tree.
    fn under(&mut self, mut node: Node) -> impl Iterator<Item = Node> + use<> {
        let mut above = Vec::new();
        if node.depth == 0 {
            above.push(std::mem::take(&mut self.root));
            let played = |(&stone, depth)| Node { depth, stone: Some(stone), ..Node::default() };
            above.extend(self.moves.iter().zip(1..).map(played));
            let last = above.pop().expect("it has the root");
            node = Node { properties: [last.properties, node.properties].concat(), ..last };
        } else {
            node.depth += self.moves.len();
        }
        above.into_iter().chain([node])
    }
}

/// The nodes in preorder. Each that lies in a forced win has its winner.
fn nodes(game: Game, tree: &Tree) -> Vec<Node> {
    let (mut nodes, mut waiting) = (Vec::new(), vec![(ROOT, Node::default(), None)]);
    while let Some((index, mut node, winner)) = waiting.pop() {
        let own = &tree.nodes[index];
        let wins =
            |remark: &Remark| if let Remark::Wins(side) = remark { Some(*side) } else { None };
        let winner = own.remarks.iter().find_map(wins).or(winner);
        node.stone = own.stone;
        let values = [
            (names::START, (index == ROOT).then(|| "1".into())),
            (names::CLAIMED, winner.map(|side| side.to_string())),
            (names::COMMENT, comment(game, tree, index)),
        ];
        node.properties
            .extend(values.into_iter().filter_map(|(name, it)| Some((name.into(), it?))));
        let child =
            Node { depth: node.depth + 1, is_variation: own.children.len() > 1, ..Node::default() };
        waiting.extend(own.children.iter().rev().map(|&index| (index, child.clone(), winner)));
        nodes.push(node);
    }
    nodes
}
