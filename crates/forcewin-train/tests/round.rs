//! One small round of training, as its manual gives it.

use std::fs;
use std::path::Path;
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

#[test]
fn data_goes_on_where_it_stopped_and_gives_weights_that_find_wins() {
    let folder = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("round");
    let _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder).unwrap();
    run(folder, "data games --games 40 --nodes 300");
    let (first, second) = (folder.join("games/1-0.samples"), folder.join("games/1-1.samples"));
    let (made, written) =
        (fs::read(&second).unwrap(), fs::metadata(&first).unwrap().modified().unwrap());
    fs::remove_file(&second).unwrap();
    run(folder, "data games --games 40 --nodes 300");
    assert_eq!(
        (fs::read(&second).unwrap(), fs::metadata(&first).unwrap().modified().unwrap()),
        (made, written)
    );

    assert!(
        run(folder, "fit games --epochs 1 --output weights").contains("epoch 1: held out work")
    );
    fs::write(folder.join("crossing.tsv"), "gomoku\th8a1i8a5g9o1g10o5\n").unwrap();
    assert!(run(folder, "measure crossing.tsv --weights weights").starts_with("1 of 1 won"));
}

#[test]
fn practice_gives_weights_that_play_and_the_built_in_ones_beat_them() {
    let folder = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("practice");
    let _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder).unwrap();
    run(folder, "practice games --games 20 --looks 20");
    run(folder, "fit games --epochs 1 --output weights");
    let score = run(folder, "duel weights --openings 4 --looks 20");
    assert!(score.starts_with("8 won") || score.starts_with("7 won"), "{score}");
}

#[test]
fn gravity_data_gives_an_order_that_wastes_fewer_nodes() {
    let folder = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("gravity");
    let _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder).unwrap();
    run(folder, "gravity-data games --games 400 --nodes 1000");
    let report = run(folder, "gravity-fit games --epochs 20 --output weights");
    let figures =
        Vec::from_iter(report.split_whitespace().filter_map(|word| word.parse::<f32>().ok()));
    assert!(matches!(figures[..], [_, before, after] if after < before - 0.1), "{report}");
    run(folder, "gravity-data more --games 1 --nodes 1000 --weights weights");
    assert!(folder.join("more/1-0.gravity").exists());
}
