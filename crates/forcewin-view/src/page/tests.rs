//! Keeps the page's TypeScript types in step with the structs that are sent to it.

use std::collections::BTreeSet;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::{
    Refusal, check, defend, edit, games, keys, read, reply, review, settle, survey, trace, view,
    why,
};
use crate::json::{Foul, NamedMove, Place};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/src/answers.d.ts");

const HEAD: &str = "\
// Generated from the structs in `crates/forcewin-view/src/page`, whose comments explain the fields.
// After a change to them, run `UPDATE_TYPES=1 cargo test -p forcewin-view --lib page`.

import type { Answer, Cell, Foul, Move, Outcome, Player, Result } from \"./types.js\";

";

/// The answer of each route that answers in JSON.
#[derive(TS)]
#[ts(rename_all = "kebab-case")]
#[expect(dead_code)]
struct Answers {
    view: view::View,
    edit: String,
    picture: String,
    analyse: survey::Analysis,
    #[ts(type = "Answer")]
    solve: (),
    reply: reply::Reply,
    why: why::Why,
    why_last: why::Why,
    trace: trace::Trace,
    review: review::Line,
    defend: defend::Line,
    refute: Vec<NamedMove>,
    puzzle: view::View,
    settle: settle::Settled,
    keys: Vec<keys::Reached>,
    read: read::Reading,
    games: games::Contents,
    check: check::Checked,
}

/// Names the types that the page shares with the command's JSON. `types.d.ts` declares them.
macro_rules! declared_by_the_page {
    ($($type:ty => $name:literal),+) => {$(
        impl TS for $type {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &Config) -> String {
                $name.into()
            }

            fn inline(config: &Config) -> String {
                Self::name(config)
            }

            fn inline_flattened(config: &Config) -> String {
                Self::name(config)
            }
        }
    )+};
}

declared_by_the_page!(Place => "Cell", NamedMove => "Move", Foul => "Foul");

/// A line for each type that has been visited, and for each type that it contains.
#[derive(Default)]
struct Declarations(BTreeSet<String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type that derives `TS` has a declaration.
        if T::output_path().is_none() {
            return;
        }
        let text = T::decl(&Config::new().with_large_int("number"));
        let code = text.lines().filter(|line| !line.starts_with("/*") && !line.starts_with(" *"));
        if self.0.insert(format!("export {}\n", String::from_iter(code))) {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_structs() {
    let mut declarations = Declarations::default();
    declarations.visit::<Answers>();
    declarations.visit::<Refusal>();
    declarations.visit::<edit::Click>();
    let wanted = HEAD.to_owned() + &String::from_iter(declarations.0);
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(FILE, &wanted).unwrap();
    }
    assert_eq!(fs::read_to_string(FILE).unwrap(), wanted, "run this test with UPDATE_TYPES=1");
}
