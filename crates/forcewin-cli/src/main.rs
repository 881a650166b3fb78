//! The `forcewin` command.

fn main() {}
