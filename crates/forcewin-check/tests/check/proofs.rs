//! Valid proofs, which between them use every rule. The other tests spoil them.

pub const BLOCKED: &str = include_str!("../proofs/blocked.proof");
pub const DOMINANCE: &str = include_str!("../proofs/dominance.proof");
pub const FOLLOW: &str = include_str!("../proofs/follow.proof");
pub const FOLLOW_END: &str = include_str!("../proofs/follow-end.proof");
pub const FORK: &str = include_str!("../proofs/fork.proof");
pub const FULL_BOARD: &str = include_str!("../proofs/full-board.proof");
pub const GRAVITY: &str = include_str!("../proofs/gravity.proof");
pub const JOINED: &str = include_str!("../proofs/joined.proof");
pub const JOINED_HOLDS: &str = include_str!("../proofs/joined-holds.proof");
pub const LIKE: &str = include_str!("../proofs/like.proof");
pub const PAIRS: &str = include_str!("../proofs/pairs.proof");
pub const POTENTIAL: &str = include_str!("../proofs/potential.proof");
pub const REDUNDANT: &str = include_str!("../proofs/redundant.proof");
pub const SEE_GUARD: &str = include_str!("../proofs/see-guard.proof");
pub const SHADOW: &str = include_str!("../proofs/shadow.proof");
pub const STARS: &str = include_str!("../proofs/stars.proof");
pub const SYMMETRY: &str = include_str!("../proofs/symmetry.proof");
pub const THREAT: &str = include_str!("../proofs/threat.proof");

pub const ALL: [&str; 18] = [
    BLOCKED,
    DOMINANCE,
    FOLLOW,
    FOLLOW_END,
    FORK,
    FULL_BOARD,
    GRAVITY,
    JOINED,
    JOINED_HOLDS,
    LIKE,
    PAIRS,
    POTENTIAL,
    REDUNDANT,
    SEE_GUARD,
    SHADOW,
    STARS,
    SYMMETRY,
    THREAT,
];

#[test]
fn each_proves_the_claim_of_its_head() {
    for proof in ALL {
        let claim = crate::check(proof).unwrap_or_else(|error| panic!("{error:?} in\n{proof}"));
        let head = crate::proof(claim.game(), claim.board(), claim.turn(), claim.outcome(), "");
        assert!(proof.lines().skip(1).take(4).eq(head.lines().skip(1).take(4)));
    }
}
