use crate::harness::{command, finish, run};

#[test]
fn bench_searches_the_expected_number_of_nodes_with_any_instructions() {
    let expected = include_str!("../bench-nodes.txt").trim();
    for instructions in ["", "avx2", "portable"] {
        let mut bench = command(&["bench"]);
        bench.env("FORCEWIN_INSTRUCTIONS", instructions);
        let out = finish(bench, std::io::empty()).out;
        let nodes = out.lines().find_map(|line| line.strip_prefix("nodes: "));
        let advice = "if the search was meant to change, update bench-nodes.txt";
        assert_eq!(nodes, Some(expected), "{instructions}: {advice}");
    }
}

#[test]
fn every_help_page_has_examples() {
    for command in [&[][..], &["judge"], &["solve"], &["bench"], &["completions"]] {
        let run = run(&[command, &["--help"]].concat());
        assert!(run.code == 0 && run.out.contains("Examples:\n"), "{run:?}");
    }
}

#[test]
fn the_version_is_printed() {
    assert_eq!(run(&["--version"]).out, format!("forcewin {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&["completions", shell]).out.contains("shortest"), "{shell}");
    }
}

#[test]
fn the_sample_positions_are_solved() {
    let run = run(&["solve", "--json", "samples/positions.txt"]);
    let outcomes: Vec<_> = run.json().iter().map(|answer| answer["outcome"].clone()).collect();
    assert_eq!(outcomes, ["win", "draw", "win"]);
}
