//! An outline is filled and checked, and nothing in it is believed.

use fastrand::Rng;
use forcewin::{Monitor, Position};
use forcewin_run::{Check, Limits, Refusal};

use crate::values::{minimax, random_position};
use crate::{position, settled, solver, verify};

const VERSION_1: &str = include_str!("../data/version-1.outline");

fn refusal(text: &str) -> (usize, String) {
    match verify(text) {
        Err(Refusal::Invalid(line, cause)) => (line, cause),
        other => panic!("{other:?}"),
    }
}

fn head(root: &Position, outcome: &str) -> String {
    let (game, turn) = (root.game(), root.turn());
    format!(
        "forcewin-proof 2\ngame {game}\nboard {root}\nturn {turn}\noutcome {outcome}\noutline 1\n"
    )
}

fn random_moves(root: &Position, plies: usize, random: &mut Rng) -> String {
    let mut position = root.clone();
    let names = (0..plies).map_while(|_| {
        let cell = random.choice(Vec::from_iter(position.legal_moves()))?;
        position = position.play(cell).unwrap();
        Some(root.game().coordinates(cell))
    });
    Vec::from_iter(names).join(" ")
}

#[test]
fn an_outline_of_version_1_opens_however_it_is_saved() {
    let claim = (position("6,4,4", "empty").to_string(), "draw".into());
    let typed = VERSION_1.replace(' ', " \t").replace('\n', " \r\n\n# a note\n");
    for text in [VERSION_1, VERSION_1.trim_end(), &format!("\u{feff}{typed}")] {
        assert_eq!(verify(text).unwrap(), claim);
    }
    assert_eq!(verify(include_str!("../data/version-1-leads.outline")).unwrap().1, "draw");
}

#[test]
fn a_runs_outline_proves_its_claim_with_all_its_hints_or_some() {
    for (game, moves, outcome) in
        [("6,5,4", "empty", "win"), ("6,5,4", "c3", "loss"), ("5,4,4,gravity", "empty", "draw")]
    {
        let text = settled(&position(game, moves), None, 300, 1).outline().unwrap().to_string();
        let hints = text.lines().filter(|line| !line.starts_with('+'));
        let fewer = hints.enumerate().filter(|(at, _)| *at < 6 || at % 3 > 0);
        assert!(text.lines().count() > 8, "{text}");
        for text in [Vec::from_iter(fewer.map(|(_, line)| line)).join("\n"), text.clone()] {
            assert_eq!(verify(&text).unwrap().1, outcome);
        }
    }
}

#[test]
fn writing_a_win_takes_fewer_nodes_than_following_its_leads() {
    // The leads take 750,000. If the table loses cheap wins, the writing takes millions.
    let limits = Limits::new(None, Some(1_400_000));
    let check = Check { limits, ..Check::new(solver(1).memory(2 << 30)) };
    let claim = check.run(&include_bytes!("../data/g8f9.outline")[..]).unwrap();
    assert_eq!(claim.outcome(), "win");
}

#[test]
fn leads_spare_the_search_for_a_win_and_are_not_believed() {
    let mut run = settled(&position("gomoku", "j5g7h6i7d9h8i9f7h7g9j6"), None, 2000, 1);
    let text = run.outline().unwrap().to_string();
    assert!(text.lines().any(|line| line.starts_with('+')), "{text}");
    assert_eq!(verify(&text).unwrap().1, run.outcome().unwrap().to_string());
    assert_eq!(verify(&crate::proof(&mut run)).unwrap().1, verify(&text).unwrap().1);

    let head = head(&position("5,5,4", "...../.oo../.xx../...../....."), "win");
    assert_eq!(verify(&format!("{head}+0 d3\n")).unwrap().1, "win");
    for (lead, line, cause) in [
        ("+0 a1", 5, "the search refutes"),
        ("+0 c3", 7, "a move is not legal"),
        ("+1 d3", 7, "expected `+`"),
        ("+0 d3 a1", 7, "the last move is not the winner's"),
    ] {
        let found = refusal(&format!("{head}{lead}\n"));
        assert!(found.0 == line && found.1.starts_with(cause), "{lead}: {found:?}");
    }
}

#[test]
fn leads_spare_the_search_for_a_draw() {
    for (game, moves, job_nodes) in [
        ("7,7,5", "empty", 100_000),
        ("9,6,5", "empty", 3000),
        ("7,7,5", "a1 b2", 300),
        ("7,4,4", "empty", 1000),
        ("7,7,5,exact", "empty", 1000),
    ] {
        let run = settled(&position(game, moves), None, job_nodes, 2);
        let text = run.outline().unwrap().to_string();
        assert!(text.lines().any(|line| line.starts_with('+')), "{text}");
        assert_eq!(verify(&text).unwrap().1, "draw", "{text}");
    }

    let text = settled(&position("9,6,5", "empty"), None, 3000, 1).outline().unwrap().to_string();
    let hints = Vec::from_iter(text.lines().filter(|line| !line.starts_with('+'))).join("\n");
    let [led, unled] = [text, hints].map(|text| {
        let monitor = Monitor::new();
        let solver = solver(1).monitor(monitor.clone());
        forcewin_run::Check::new(solver).run(text.as_bytes()).unwrap();
        monitor.nodes()
    });
    assert!(led < unled, "{led} {unled}");
}

#[test]
fn leads_of_a_draw_are_not_believed() {
    let head = head(&position("5,5,4", "empty"), "draw");
    assert_eq!(verify(&head).unwrap().1, "draw");
    for (leads, line, cause) in
        [("+0 c3 a1", 5, "the search refutes"), ("+0 c3", 7, "in a draw, a lead has an answer")]
    {
        let found = refusal(&format!("{head}{leads}\n"));
        assert!(found.0 == line && found.1.starts_with(cause), "{leads}: {found:?}");
    }
}

#[test]
fn whatever_its_leads_only_a_true_draw_passes() {
    let (random, mut counts) = (&mut Rng::with_seed(4), [0; 2]);
    for game in
        ["4,3,3", "4,4,4", "5,3,4", "5,3,4,exact", "6,2,5,renju", "4,3,3,gravity"].repeat(60)
    {
        let root = random_position(game, random.usize(6..=11), random);
        let mut text = head(&root, "draw");
        for _ in 0..random.usize(1..4) {
            text += &format!("+0 {}\n", random_moves(&root, 2 * random.usize(1..3), random));
        }
        let result = verify(&text);
        assert!(result.is_err() || minimax(&root).to_string() == "draw", "{text}");
        counts[usize::from(result.is_ok())] += 1;
    }
    assert!(counts[0] > 50 && counts[1] > 50, "{counts:?}");
}

#[test]
fn whatever_its_claim_and_hints_only_a_true_outline_passes() {
    let (random, mut counts) = (&mut Rng::with_seed(3), [0; 2]);
    for game in ["3,3,3", "4,3,3", "4,3,3,exact", "4,3,3,gravity"].repeat(100) {
        let root = random_position(game, random.usize(1..=9), random);
        let outcome = random.choice(["win", "draw", "loss"]).unwrap();
        let mut text = head(&root, outcome);
        for _ in 0..random.usize(..4) {
            let plies = 2 * random.usize(..2) + 1 + usize::from(outcome == "loss");
            text += &format!("{}\n", random_moves(&root, plies, random));
        }
        let result = verify(&text);
        assert!(result.is_err() || minimax(&root).to_string() == outcome, "{text}");
        counts[usize::from(result.is_ok())] += 1;
    }
    assert!(counts[0] > 100 && counts[1] > 30, "{counts:?}");
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let win = "forcewin-proof 2\ngame 3,3,3\nboard .o./.x./...\nturn x\noutcome win\noutline 1\n";
    for (old, new, line, cause) in [
        ("3,3,3", "3,3", 2, "expected a game"),
        (".o./", ".o/.", 3, "expected a position"),
        ("outcome win", "outcome draw", 5, "the search refutes"),
        ("outline 1", "outline 2", 6, "unknown version"),
        ("outline 1\n", "outline 1\nd1\n", 7, "expected a cell"),
        ("outline 1\n", "outline 1\nb2\n", 7, "a move is not legal"),
        ("outline 1\n", "outline 1\na1 c3\n", 7, "the last move is not the winner's"),
        ("outline 1\n", "outline 1\n\nb1\n", 8, "the search refutes"),
    ] {
        let found = refusal(&win.replace(old, new));
        assert!(found.0 == line && found.1.starts_with(cause), "{new}: {found:?}");
    }
}
