//! A check with a work folder goes on where it stopped, and believes nothing in that folder.

use std::fs;
use std::io::{BufReader, Read, repeat};
use std::path::Path;
use std::time::Duration;

use forcewin::{Monitor, Reason};
use forcewin_run::{Check, Error, Limits, Refusal};
use tempfile::{TempDir, tempdir};

use crate::{no_limits, solver, verify};

/// The draw of 6,4,4.
const OUTLINE: &str = include_str!("../data/version-1.outline");

/// The outcome, and the nodes that it took.
fn check(outline: &str, work: &Path, limits: Limits) -> Result<(String, u64), Refusal> {
    let monitor = Monitor::new();
    let check =
        Check { work: Some(work), limits, ..Check::new(solver(1).monitor(monitor.clone())) };
    check.run(outline.as_bytes()).map(|claim| (claim.outcome().into(), monitor.nodes()))
}

/// A folder with all the parts, and the nodes that filled it.
fn filled() -> (TempDir, u64) {
    let folder = tempdir().unwrap();
    let (_, nodes) = check(OUTLINE, folder.path(), no_limits()).unwrap();
    (folder, nodes)
}

#[test]
fn a_folder_with_packed_parts_opens_whole() {
    let folder = crate::copy_of("version-1-packed");
    assert_eq!(check(OUTLINE, folder.path(), no_limits()).unwrap(), ("draw".into(), 0));
}

#[test]
fn a_check_goes_on_wherever_its_files_were_cut() {
    let (folder, all) = filled();
    for name in ["journal", "parts"] {
        let whole = fs::read(folder.path().join(name)).unwrap();
        let mut saved = 0;
        for length in (0..whole.len()).step_by(whole.len() / 7) {
            let copy = crate::copy_of(folder.path());
            fs::write(copy.path().join(name), &whole[..length]).unwrap();
            let (outcome, nodes) = check(OUTLINE, copy.path(), no_limits()).unwrap();
            assert_eq!(outcome, "draw");
            assert_eq!(check(OUTLINE, copy.path(), no_limits()).unwrap().1, 0);
            saved += usize::from(nodes < all);
        }
        assert!(saved > 1, "{name}");
    }
}

#[test]
fn a_forged_part_is_refused_although_its_checksum_is_right() {
    let (folder, _) = filled();
    let [journal, parts, outline] =
        ["journal", "parts", "outline"].map(|it| folder.path().join(it));
    let (lines, bytes) = (fs::read_to_string(&journal).unwrap(), fs::read(&parts).unwrap());
    // The last part gets the text of the one before it.
    let [other, last] = [2, 1].map(|back| lines.lines().rev().nth(back - 1).unwrap());
    let field = |line: &str, at: usize| -> usize {
        line.split_once("packed ").unwrap().1.split(' ').nth(at).unwrap().parse().unwrap()
    };
    let (start, length) = (field(other, 1), field(other, 2));
    let sum = crc32fast::hash(&[&fs::read(outline).unwrap(), &bytes[start..][..length]].concat());
    let forged = format!("packed {} {start} {length} {sum} 0", field(last, 0));
    let head = String::from_iter(lines.split_inclusive('\n').take(4));
    let line = format!("{:08x} {forged}", crc32fast::hash((head + &forged).as_bytes()));
    fs::write(&journal, lines.replace(last, &line)).unwrap();
    let refusal = check(OUTLINE, folder.path(), no_limits()).unwrap_err();
    assert!(
        matches!(&refusal, Refusal::Invalid(_, cause) if cause.contains("work folder")),
        "{refusal:?}"
    );
}

#[test]
fn the_parts_of_another_outline_are_left_as_they_are() {
    let (folder, _) = filled();
    let before = fs::read(folder.path().join("parts")).unwrap();
    let refusal = check(&OUTLINE.replace("draw", "win"), folder.path(), no_limits());
    assert!(matches!(refusal, Err(Refusal::Failed(Error::OtherOutline) | Refusal::Invalid(..))));
    let fewer = OUTLINE.trim_end().rsplit_once('\n').unwrap().0;
    let refusal = check(fewer, folder.path(), no_limits());
    assert!(matches!(refusal, Err(Refusal::Failed(Error::OtherOutline))), "{refusal:?}");
    assert_eq!(fs::read(folder.path().join("parts")).unwrap(), before);
}

#[test]
fn what_is_emitted_is_a_whole_proof() {
    let mut text = Vec::new();
    Check { emit: Some(&mut text), ..Check::new(solver(2)) }.run(OUTLINE.as_bytes()).unwrap();
    assert!(!forcewin_run::is_outline(&text));
    assert_eq!(verify(str::from_utf8(&text).unwrap()).unwrap(), verify(OUTLINE).unwrap());
}

#[test]
fn the_time_limit_holds_while_an_endless_file_is_read() {
    for start in [OUTLINE, "forcewin-proof 2\n"] {
        let limits = Limits::new(Some(Duration::from_millis(20)), None);
        let endless = BufReader::new(start.as_bytes().chain(repeat(b'\n')));
        let refusal = Check { limits, ..Check::new(solver(1)) }.run(endless).unwrap_err();
        assert!(matches!(refusal, Refusal::Stopped(Reason::Time)), "{refusal:?}");
    }
}
