//! `api-diff OLD.json NEW.json` compares two public APIs, as rustdoc describes them, and fails if
//! code that was written for the old one could break.

use std::collections::{BTreeSet, HashMap};
use std::process::ExitCode;

use public_api::{Builder, PublicApi, PublicItem};

fn main() -> ExitCode {
    let paths: Vec<_> = std::env::args().skip(1).collect();
    let [old, new] = &paths[..] else {
        eprintln!("usage: api-diff OLD.json NEW.json");
        return ExitCode::from(2);
    };
    let (Some(old), Some(new)) = (read(old), read(new)) else { return ExitCode::from(2) };
    let faults = [gone(&old, &new), grown(&old, &new)].concat();
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    println!("Compared {} public items; faults: {}.", old.items().count(), faults.len());
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn read(path: &str) -> Option<PublicApi> {
    let api = Builder::from_rustdoc_json(path).omit_blanket_impls(true).build();
    api.inspect_err(|error| {
        eprintln!("cannot read {path}: {error}");
        eprintln!("if rustdoc's format has changed, update public-api in scripts/api-diff");
    })
    .ok()
}

fn lines(api: &PublicApi) -> BTreeSet<String> {
    api.items().map(PublicItem::to_string).collect()
}

/// The old items that have been removed, or whose signature has changed.
fn gone(old: &PublicApi, new: &PublicApi) -> Vec<String> {
    let mut offered = lines(new);
    // A function may become `const`, but not stop being so.
    offered.extend(lines(new).iter().map(|line| line.replacen("pub const fn ", "pub fn ", 1)));
    offered.extend(sealed_structs(&lines(new)));
    // Nobody can rely on the lack of a trait, or on one that stable Rust cannot name.
    let is_promise = |line: &&String| {
        !(line.starts_with("impl")
            && [" !", "::Freeze ", "::UnsafeUnpin ", "::StructuralPartialEq "]
                .iter()
                .any(|mark| line.contains(mark)))
    };
    let old = lines(old);
    old.difference(&offered).filter(is_promise).map(|line| format!("gone: {line}")).collect()
}

/// The structs that show no field, without their `#[non_exhaustive]`. Private fields kept users
/// from building them just as well.
fn sealed_structs(lines: &BTreeSet<String>) -> Vec<String> {
    let has_field =
        |name: &str| lines.iter().any(|line| line.starts_with(&format!("pub {name}::")));
    let names = lines.iter().filter_map(|line| line.strip_prefix("#[non_exhaustive] pub struct "));
    names.filter(|name| !has_field(name)).map(|name| format!("pub struct {name}")).collect()
}

/// The new variants of old enums that a user's `match` may cover without a `_`.
fn grown(old: &PublicApi, new: &PublicApi) -> Vec<String> {
    let old = lines(old);
    let by_id: HashMap<_, _> = new.items().map(|item| (item.id(), item.to_string())).collect();
    let is_in_closed_enum = |item: &&PublicItem| {
        let parent = item.parent_id().and_then(|id| by_id.get(&id));
        parent.is_some_and(|parent| parent.starts_with("pub enum ") && old.contains(parent))
    };
    let members = new.items().filter(is_in_closed_enum).map(PublicItem::to_string);
    members
        .filter(|line| line.starts_with("pub ") && !old.contains(line))
        .map(|line| format!("added to an exhaustive enum: {line}"))
        .collect()
}
