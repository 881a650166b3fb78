//! The searches by threats that run beside the search for any win.
//!
//! The model can overlook a winning threat, and a search that is free to play any move can lose
//! itself among quiet ones. So each kind of [`Threats`] also gets a search of its own, until that
//! kind of win is ruled out. This search goes through the same rounds as if only such a win had
//! been asked for, a few rounds behind the free search. A win by threats is a real win, and nothing
//! is concluded if there is none.

use super::estimate::{Estimate, Span};
use super::root_search::{FIRST_ALLOWANCE, RootSearch};
use crate::knowledge::threats::Threats;
use crate::rules::Reason;
use crate::search::{Bound, Score};

/// A round's allowance is divided by this for each search for the mover's win by threats. The free
/// search takes up to twice the allowance, so such a win is found in under twenty times the nodes
/// that it would take alone.
const PARTS: u64 = 8;

/// The free search's nodes for a loss are divided by this for the other side's win by threats.
const PARTS_OF_A_LOSS: u64 = 16;

/// The searches in their order: the threats, and whether they are the mover's. The other side has only
/// fukumi, which tries threes first.
const SEARCHES: [(Threats, bool); 4] = [
    (Threats::Fours, true),
    (Threats::Threes, true),
    (Threats::Fukumi, true),
    (Threats::Fukumi, false),
];

impl RootSearch<'_> {
    /// Looks for either side's win by threats, before a round with this `allowance`. In that round
    /// the free search spends `for_loss` nodes on the mover's loss.
    pub(super) fn try_threats(
        &mut self,
        estimate: &mut Estimate,
        window: Span,
        allowance: u64,
        for_loss: u64,
    ) -> Result<(), Reason> {
        if allowance / PARTS < FIRST_ALLOWANCE {
            return Ok(());
        } else if estimate.restricted.estimates.is_empty() {
            estimate.restricted.estimates = SEARCHES.map(|_| estimate.afresh()).into();
        }
        for (index, (threats, is_movers)) in SEARCHES.into_iter().enumerate() {
            let win_test = estimate.decisive_test(window).filter(|&it| it >= Score::WIN);
            let (test, nodes) = match is_movers {
                true => (win_test, allowance / PARTS),
                false => (estimate.loss_test(window), for_loss / PARTS_OF_A_LOSS),
            };
            let Some(test) = test else { continue };
            let own = &mut estimate.restricted.estimates[index];
            self.threats = Some(threats);
            let round = self.narrow(own, Span::reaching(test), nodes);
            self.threats = None;
            match (is_movers, own.span, own.best) {
                (true, Span { low, .. }, Some(mv)) if low >= test => {
                    estimate.restricted.won_by = Some(threats);
                    estimate.learn(Bound::AtLeast(low, mv));
                }
                (false, Span { high, .. }, _) if high < test => estimate.learn(Bound::AtMost(high)),
                _ => {}
            }
            round?;
        }
        Ok(())
    }
}
