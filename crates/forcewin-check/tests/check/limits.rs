//! Huge, deep and unreadable input.

use std::io::{self, BufReader, Read};

use forcewin_check::ErrorKind;

use crate::proofs::{FORK, JOINED, SYMMETRY};
use crate::{assert_refused, check, edit, proof, proof_2};

#[test]
fn a_line_may_have_4096_bytes() {
    check(format!("{FORK}{}\r\n", "#".repeat(4096))).unwrap();
    let cause = "the line is longer than 4096 bytes";
    assert_refused(format!("{FORK}{}\n", "#".repeat(4097)), 14, cause);
    let error = forcewin_check::check(BufReader::new(io::repeat(b'a')), 0).unwrap_err();
    assert_eq!((error.line(), &*error.to_string()), (1, cause));
}

#[test]
fn branches_stay_within_the_memory_given() {
    let case = "c1 a2 {\nelse a1\na1 c2 over\n}\n";
    let huge = edit(FORK, "  else c1\n", &format!("else c1\n{}", case.repeat(10_000)));
    forcewin_check::check(huge.as_bytes(), 64 * 10_002).unwrap();
    let error = forcewin_check::check(huge.as_bytes(), 0).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Memory, 7));
    assert_eq!(error.to_string(), "the proof needs more memory than the checker was given");
    let error = forcewin_check::check(huge.as_bytes(), 10_000).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Memory);
}

#[test]
fn replies_without_a_branch_need_no_memory() {
    let reply = "  a1 b1 pairs e1f1\n";
    let huge = edit(SYMMETRY, reply, &reply.repeat(100_000));
    forcewin_check::check(huge.as_bytes(), 64).unwrap();
}

#[test]
fn cited_and_proved_positions_count_against_the_memory() {
    let citing = edit(JOINED, "  a1 cite\n", &"a1 cite\n".repeat(1000));
    for huge in [citing, JOINED.repeat(200)] {
        forcewin_check::check(huge.as_bytes(), 64_000).unwrap();
        let error = forcewin_check::check(huge.as_bytes(), 16_000).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Memory);
    }
}

#[test]
fn a_part_gives_back_the_memory_of_its_branches() {
    let case = "c1 a2 {\nelse a1\na1 c2 over\n}\n";
    let large = edit(FORK, "  else c1\n", &format!("else c1\n{}", case.repeat(1000)));
    let joined = JOINED.to_owned() + &large.repeat(10);
    forcewin_check::check(joined.as_bytes(), 100_000).unwrap();
}

#[test]
fn a_file_may_join_100_000_proofs() {
    let board = |top: &str| format!("{top}{}{}", ".".repeat(10), "/...............".repeat(14));
    let citing = proof_2("15,15,5", &board("xxxx."), "x", "win", "x wins\ne15 cite");
    let cited = proof("15,15,5", &board("xxxxx"), "o", "loss", "x wins\nover");
    forcewin_check::check((citing.repeat(99_999) + &cited).as_bytes(), 20 << 20).unwrap();
}

#[test]
fn the_deepest_proofs_fit_a_small_stack() {
    let cells: Vec<_> =
        ('a'..='t').flat_map(|column| (1..=20).map(move |row| format!("{column}{row}"))).collect();
    let board = vec![".".repeat(20); 20].join("/");
    let passes: String = cells.iter().map(|cell| format!("* {cell} {{\n")).collect();
    let steps = proof("20,20,26", &board, "o", "loss", &format!("x wins\n{{\n{passes}"));
    let asides = edit(&steps, "proof 1", "proof 2").replace(" {", " aside {");
    let replies: Vec<_> = cells.chunks(2).map(|pair| pair.join(" ")).collect();
    let guard = format!("{{\n{} pairs{}", replies.join(" {\n"), "\n}".repeat(200));
    let body = format!("x holds\na1 guard pairs\no holds\nguard {guard}");
    let guards = proof("20,20,26", &board, "x", "draw", &body);
    let run = move || {
        assert_refused(steps, 407, "a branch follows the end of the game");
        assert_refused(asides, 407, "a branch follows the end of the game");
        check(guards).unwrap();
    };
    std::thread::Builder::new().stack_size(2_000_000).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_read_error_is_not_the_proofs_fault() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let input = BufReader::with_capacity(3, FORK.as_bytes().chain(Broken));
    let error = forcewin_check::check(input, 1 << 20).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Read, 14));
    assert_eq!(error.to_string(), "the disk is gone");
}
