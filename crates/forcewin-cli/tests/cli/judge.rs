use crate::harness::{Dialogue, SAMPLE, cases, feed, many_boards, run};

fn answers(boards: &[&str]) -> String {
    let run = feed(&["judge"], cases(boards) + "$\n");
    assert_eq!(run.code, 0, "{run:?}");
    run.out
}

#[test]
fn the_sample_is_answered_from_a_file_and_from_standard_input() {
    let sample = include_str!("../../../../samples/contest.in");
    for run in [
        run(&["judge", "samples/contest.in"]),
        run(&["judge", "--strict", "samples/contest.in"]),
        feed(&["judge"], sample),
        feed(&["judge", "-"], sample.replace('\n', "\r\n")),
    ] {
        assert_eq!((run.code, &*run.out, &*run.err), (0, "#####\n(0,1)\n", ""));
    }
}

#[test]
fn boards_that_trip_contestants_are_answered() {
    let boards = ["x.../x.../x.../.ooo", "o.../.oxx/.xxx/.ooo", "xxx./o.../..../...."];
    assert_eq!(answers(&boards), "(3,0)\n(2,0)\n(0,3)\n");
}

#[test]
fn a_finished_board_is_no_win_and_gets_a_warning() {
    for board in ["xxoo/ooxx/xxoo/ooxx", "xxxx/ooo./..../....", "oooo/xxx./x.../...."] {
        let run = feed(&["judge"], cases(&[board, SAMPLE]));
        assert_eq!((run.code, &*run.out), (0, "#####\n(0,1)\n"));
        assert!(run.err.starts_with("warning: <stdin>:"), "{run:?}");
    }
}

#[test]
fn filling_the_board_without_a_line_is_no_win() {
    assert_eq!(answers(&["xxoo/ooxx/xxoo/oox."]), "#####\n");
}

#[test]
fn other_games_are_judged() {
    let run = feed(&["judge", "--game", "12,1,3"], "?\no.o.o.o..xx.\n?\no.o.o.o.oxx.\n");
    assert_eq!(run.out, "(0,8)\n(0,11)\n");
}

#[test]
fn an_answer_never_depends_on_the_boards_before_it() {
    let mut boards = many_boards(2000);
    let forwards = feed(&["judge"], cases(&boards)).out;
    boards.reverse();
    let backwards = feed(&["judge"], cases(&boards)).out;
    assert!(forwards.contains('(') && forwards.contains('#'));
    assert!(forwards.lines().eq(backwards.lines().rev()));
}

#[test]
fn many_threads_keep_the_order_up_to_a_malformed_board() {
    let good = cases(&many_boards(100_000));
    let input = format!("{good}?\nxo?.\n{good}");
    let alone = feed(&["judge", "--threads", "1"], &input);
    assert_eq!((alone.code, alone.out.lines().count()), (2, 100_000));
    assert!(alone.err.contains("<stdin>:500002"), "{}", alone.err);
    for threads in ["2", "16"] {
        let together = feed(&["judge", "--threads", threads], &input);
        assert!(together.out == alone.out, "{threads} threads answer differently");
        assert_eq!((together.code, &together.err), (2, &alone.err));
    }
}

#[test]
fn each_answer_comes_before_the_next_board_is_sent() {
    let mut dialogue = Dialogue::start(&["judge", "--threads", "4"]);
    for _ in 0..1000 {
        dialogue.say(&cases(&[SAMPLE]));
        assert_eq!(dialogue.hear(), "(0,1)\n");
    }
    dialogue.say("$\n");
    assert_eq!(dialogue.child.wait().unwrap().code(), Some(0));
}

#[test]
fn strict_reports_every_departure_and_still_answers() {
    let boards = ["xxx./o.../..../....", SAMPLE, "xo../..../..../...."];
    let run = feed(&["judge", "--strict"], cases(&boards) + "$\n");
    assert_eq!((run.code, &*run.out), (1, "(0,3)\n(0,1)\n#####\n"));
    assert!(run.err.contains("<stdin>:1") && run.err.contains("<stdin>:11"), "{}", run.err);
}

#[test]
fn strict_checks_on_past_a_malformed_board() {
    let filler = cases(&many_boards(20_000));
    let input =
        cases(&[SAMPLE, "xo../xoz./..../...."]) + &filler + &cases(&["xxx./o.../..../...."]);
    let run = feed(&["judge", "--strict"], input + "$\n");
    assert_eq!((run.code, &*run.out), (1, "(0,1)\n"));
    assert!(run.err.contains("<stdin>:8") && run.err.contains("<stdin>:100011"), "{}", run.err);
}
