//! What a search that has ended unknown has ruled out, and which moves look best.

use std::fmt::{self, Formatter};

use forcewin::Outcome;
use forcewin_analysis::advice::AdvisedMove;
use forcewin_analysis::extras::Outlook;
use itertools::{Either, Itertools};

use crate::advice::{prospect, verdict};
use crate::words::{self, list, list_of_moves};

/// The moves that lose are listed only if it `lists_losses`.
pub fn write(f: &mut Formatter<'_>, outlook: &Outlook, lists_losses: bool) -> fmt::Result {
    let (advice, position) = (&outlook.advice, &outlook.advice.position);
    let game = position.game();
    if let Some(verdict) = verdict(advice) {
        return writeln!(f, "# A little more search has settled it. {verdict}");
    }
    if let Some(question) = &outlook.no_win {
        writeln!(f, "# Ruled out: a win for {}{}.", position.turn(), words::narrowing(question))?;
    }
    let loses = |it: &AdvisedMove| it.outcome == Outcome::Loss;
    let all = advice.moves.iter().chain(&advice.others).sorted_by_key(|it| game.index(it.mv));
    let (losses, others): (Vec<_>, Vec<_>) =
        all.partition_map(|it| if loses(it) { Either::Left(it.mv) } else { Either::Right(it.mv) });
    if lists_losses {
        list_of_moves(f, (game, "Proved to lose:"), &losses, &others)?;
    }
    let described = |it: &AdvisedMove| match it.chance {
        Some(_) => format!("{} {}", words::move_name(game, it.mv), prospect(it)),
        None => words::move_name(game, it.mv),
    };
    list(f, "Look best:", advice.moves.iter().filter(|it| !loses(it)).map(described))?;
    advice.chance.map_or(Ok(()), |_| writeln!(f, "# {}", words::ESTIMATE_KEY))
}
