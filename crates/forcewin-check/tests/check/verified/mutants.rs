//! The two checkers agree on mutated proofs.

use std::env;

use fastrand::Rng;

use super::mutation::{damage, mutate};
use super::seeds;
use crate::check;
use crate::proofs::ALL;

/// Each accepted mutant is mutated further, for so many steps from a valid proof.
const WALK: usize = 150;

/// Each of these is in proofs that both accept, and in proofs that both refuse.
const RULES: &str = "over else see like aside cite pass foul blocked follow shadow guard pairs then \
                     potential tame * after exact renju gravity";

#[test]
#[ignore = "needs Lean: run scripts/test lean"]
fn the_checkers_agree_on_mutants() {
    assert!(super::program("oracle").is_some(), "there is no second checker");
    let count = env::var("MUTANTS").map_or(20_000, |count| count.parse().unwrap());
    let mut rng = Rng::with_seed(1);
    let each = count / 2_800;
    let mut seeds = seeds::proofs(each, &mut rng);
    seeds.extend(seeds::pairings(each, &mut rng));
    seeds.extend(ALL.map(String::from));
    let mut tally: Vec<_> = RULES.split(' ').map(|rule| (rule, [0; 2])).collect();
    let mut accepted = 0;
    let mut proof = String::new();
    for step in 0..count {
        if step % WALK == 0 {
            proof.clone_from(&seeds[seeds.len() - 1 - step / WALK % seeds.len()]);
            check(&proof).unwrap();
        }
        let damages = step % 20 == 0;
        let mutant = if damages { damage(&proof, &mut rng) } else { mutate(&proof, &mut rng) };
        let is_valid = check(&mutant).is_ok();
        for (rule, counts) in &mut tally {
            counts[usize::from(is_valid)] += usize::from(mutant.contains(*rule));
        }
        accepted += usize::from(is_valid);
        if is_valid && !damages {
            proof = mutant;
        }
    }
    println!("{accepted} of {count} mutants are valid; [refused, accepted] by rule: {tally:?}");
    assert!(tally.iter().all(|(_, counts)| !counts.contains(&0)), "a rule is never used");
}
