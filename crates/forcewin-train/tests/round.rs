//! One small round of training, as its manual gives it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn run(folder: &Path, args: &str) -> String {
    let command = Command::new(env!("CARGO_BIN_EXE_forcewin-train"))
        .current_dir(folder)
        .args(args.split(' '))
        .output();
    let output = command.unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

const BUILT_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../forcewin-solver/src/model/weights");

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn the_loop_goes_on_where_it_stopped_and_gives_weights_that_play_and_find_wins() {
    let folder = &empty_folder("loop");
    let command = "run work --rounds 2 --games 40 --playouts 8 --nodes 3000 --steps 3 --openings 2 --match-playouts 4";
    assert_eq!(run(folder, command).lines().count(), 2);
    let read = |name: &str| fs::read(folder.join("work").join(name)).unwrap();
    let written =
        || fs::metadata(folder.join("work/0002/2-0.samples")).unwrap().modified().unwrap();
    let whole = (read("0002/exact.bin"), read("best/exact.bin"), written());
    for lost in ["0002/2-1.samples", "0002/exact.bin", "0002/report.txt", "best/exact.bin"] {
        fs::remove_file(folder.join("work").join(lost)).unwrap();
    }
    assert!(run(folder, command).starts_with("round 2 "));
    assert!(whole == (read("0002/exact.bin"), read("best/exact.bin"), written()));

    fs::write(folder.join("crossing.tsv"), "gomoku\th8a1i8a5g9o1g10o5\n").unwrap();
    assert!(run(folder, "measure crossing.tsv --weights work/best").starts_with("1 of 1 won"));
    let score = run(
        folder,
        &format!("duel {BUILT_IN} --weights work/best --openings 10 --match-playouts 10"),
    );
    assert!(score.split('%').next().unwrap().parse::<f32>().unwrap() > 70.0, "{score}");
}

#[test]
fn the_lessons_of_an_outline_teach_random_weights_to_find_wins_like_its_own() {
    let folder = &empty_folder("lessons");
    let outline = include_str!("../../forcewin/books/gomoku.outline");
    let start = Vec::from_iter(outline.lines().take(60)).join("\n");
    fs::write(folder.join("start.outline"), start).unwrap();
    run(folder, &format!("lessons start.outline samples --nodes 1000 --weights {BUILT_IN}"));
    run(folder, "fit samples --steps 30 --output taught");
    fs::write(folder.join("won.tsv"), "gomoku\th8a15i7e7i8a1\ngomoku\th8a15i7k7i8a1\n").unwrap();
    let [taught, untaught] = [" --weights taught", ""].map(|weights| {
        let report = run(folder, &format!("measure won.tsv{weights}"));
        report.split_once("mean ").unwrap().1.split(' ').next().unwrap().parse::<u32>().unwrap()
    });
    assert!(3 * taught < untaught, "{taught} {untaught}");
}

#[test]
fn gravity_data_gives_an_order_that_wastes_fewer_nodes() {
    let folder = &empty_folder("gravity");
    run(folder, "gravity-data games --games 400 --nodes 1000");
    let report = run(folder, "gravity-fit games --epochs 20 --output weights");
    let figures =
        Vec::from_iter(report.split_whitespace().filter_map(|word| word.parse::<f32>().ok()));
    assert!(matches!(figures[..], [_, before, after] if after < before - 0.1), "{report}");
    run(folder, "gravity-data more --games 1 --nodes 1000 --weights weights");
    assert!(folder.join("more/1-0.gravity").exists());
}
