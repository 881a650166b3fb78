//! The comments in a tree of variations. They are ASCII, and hold nothing that a format escapes.

use forcewin::{Game, Player};
use forcewin_analysis::review::Verdict;
use forcewin_analysis::variations::{ROOT, Remark, Tree};

use crate::words::{a_foul, counted, move_name};

/// All that is to be said at a node.
pub fn comment(game: Game, tree: &Tree, index: usize) -> Option<String> {
    let cuts = (index == ROOT && tree.cuts > 0).then(|| {
        let places = counted(tree.cuts, "place", "places");
        format!("Some defences are left out, at {places} marked Cut here.")
    });
    let sentences = tree.nodes[index].remarks.iter().map(|remark| sentence(game, remark));
    sentences.chain(cuts).reduce(|earlier, next| format!("{earlier} {next}"))
}

fn sentence(game: Game, remark: &Remark) -> String {
    match remark {
        Remark::Wins(Player::X) => "Black (x) wins.".into(),
        Remark::Wins(Player::O) => "White (o) wins.".into(),
        Remark::StandsIn => "This stands for any move that is not shown.".into(),
        Remark::Cut => "Cut here: the moves that are not shown lose too.".into(),
        &Remark::Forbidden(mv, foul) => {
            format!("Black may not play {}, which is {}.", move_name(game, mv), a_foul(foul))
        }
        Remark::OthersLoseTo(answers) => {
            let names = answers.iter().map(|&mv| move_name(game, mv));
            format!("Any other move loses to {}.", Vec::from_iter(names).join(" or "))
        }
        Remark::Played(Verdict::Missed) => "This misses a forced win, and leaves a draw.".into(),
        Remark::Played(Verdict::GivenAway) => "This gives the game away.".into(),
        Remark::Played(Verdict::Unconfirmed) => "This is not shown to keep the forced win.".into(),
        Remark::Played(_) => "The opponent now has a forced win.".into(),
    }
}
