//! Every ordinary way to write a position reads as the clean one.

use forcewin::notation::{Reader, parse};
use forcewin::{Game, Player};

use crate::{Trickle, game, judge, read};

const BOARD: &str = "o.../.ox./.xxx/xooo";
const DIAGRAM: &str = "o...\n.ox.\n.xxx\nxooo\n";

fn full_width(text: &str) -> String {
    let widen = |c| match c {
        ' ' => '\u{3000}',
        '!'..='~' => char::from_u32(c as u32 + 0xFEE0).unwrap(),
        _ => c,
    };
    text.chars().map(widen).collect()
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines()
        .map(|line| if line.is_empty() { "\n".into() } else { change(line) + "\n" })
        .collect()
}

/// The text as editors and systems save it, whatever notation it is in.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let texts = [
        text.to_string(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        text.trim_end().to_string(),
        format!("{text}\x1a"),
        format!("{}\x1a", text.trim_end()),
        format!("\n \n{text}\n\n"),
        each_line(text, |line| format!("# 注 🙂 a/b\n{line} # note")),
        each_line(text, |line| format!(" \t{line}\u{a0} \t")),
        text.to_uppercase(),
        full_width(text),
        full_width(&text.to_uppercase()),
    ];
    let marked = |text: &str| format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
    let utf16 = |text: &String| {
        [u16::to_le_bytes, u16::to_be_bytes]
            .map(|bytes| marked(text).encode_utf16().flat_map(bytes).collect())
    };
    let mut forms: Vec<Vec<u8>> = texts.iter().flat_map(utf16).collect();
    forms.extend(texts.map(String::into_bytes));
    forms.push([b"# caf\xe9 \xce\xe5\xd7\xd3\n", text.as_bytes()].concat());
    forms
}

/// The text with its cells written in other ways.
fn cell_forms(text: &str) -> Vec<String> {
    let apart = |between: &str, around: &str| {
        each_line(text, |line| {
            let cells: Vec<_> = line.chars().map(String::from).collect();
            format!("{around}{}{around}", cells.join(between))
        })
    };
    let mut forms = vec![text.into(), text.replace('o', "0"), apart(" | ", "|"), apart(",", ",")];
    forms.extend([" ", "\t", ",", ", ", "|", ";"].map(|between| apart(between, "")));
    forms.extend(["-", "_", "·"].map(|empty| text.replace('.', empty)));
    forms
}

#[test]
fn boards_read_the_same_in_every_form() {
    let judge_file = format!("?\n{DIAGRAM}?\n{DIAGRAM}$\n");
    for text in [format!("{BOARD}\n{BOARD}\n"), format!("{DIAGRAM}\n{DIAGRAM}"), judge_file] {
        for bytes in cell_forms(&text).iter().flat_map(|text| saved_forms(text)) {
            let shown = bytes.escape_ascii();
            for game in [None, Some(Game::POJ1568)] {
                let expected = read(text.as_bytes(), game);
                assert_eq!(expected, ["o.../.ox./.xxx/xooo x"; 2]);
                assert_eq!(read(&bytes[..], game), expected, "{shown}");
            }
            if text.starts_with('?') {
                assert_eq!(judge(&bytes[..], Game::POJ1568), [BOARD; 2], "{shown}");
            }
        }
    }
}

#[test]
fn moves_read_the_same_in_every_form() {
    let connect4 = "......./......./......./......./...o.../..oxx.. x";
    let cases: [(_, &[_], _); 4] = [
        ("3,3,3", &["b2a1c3", "b2 a1 c3", "b2, a1, c3"], "..x/.x./o.. o"),
        ("connect4", &["4453", "4,4,5,3", "4, 4, 5, 3", "4 4 5 3", "d1d2e1c1"], connect4),
        ("connect4", &["4453 11", "4453\t-2", "4453 0", "4,4,5,3 2"], connect4),
        ("11,1,3,gravity", &["11,1,10", "11 1 10", "11,1,10 -1"], "o........xx o"),
    ];
    for (name, texts, expected) in cases {
        for bytes in texts.iter().flat_map(|text| saved_forms(&format!("{text}\n"))) {
            assert_eq!(read(&bytes[..], Some(game(name))), [expected], "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn characters_may_be_split_between_reads() {
    let text = format!("\u{feff}# 🙂\r\n{}", full_width(DIAGRAM).replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(read(Trickle(bytes), None), [format!("{BOARD} x")]);
    }
}

#[test]
fn no_other_encoding_is_guessed() {
    let latin = b"x\xb7\xb7/\xb7o\xb7/\xb7\xb7\xb7";
    assert_eq!(read(&latin[..], None), ["1:2: a byte that is not UTF-8 is not a cell"]);
    let unmarked = Vec::from_iter(BOARD.encode_utf16().flat_map(u16::to_le_bytes));
    let error = Reader::new(&unmarked[..]).next().unwrap().unwrap_err();
    assert!(error.help().unwrap().contains("UTF-16"), "{error:?}");
}

#[test]
fn a_number_after_a_blank_is_a_score() {
    let same = |text, moves| {
        assert_eq!(parse(text, None, None).unwrap(), parse(moves, None, None).unwrap())
    };
    same("32164625 11", "32164625");
    same("5 3", "5");
    same("1 2", "1");
    same("4 0", "4");
    assert_eq!(read(&b"11"[..], Some(game("11,1,3,gravity"))), ["..........x o"]);
}

#[test]
fn drawn_boards_read_back() {
    let drawn = "4  o * * *\n3  . o x .\n2  . x x x\n1  x o o o\n";
    let gravity = "6  . . . . . . .\n5  . . . . . . .\n4  . . . . . . .\n3  . . . . . . .\n\
                   2  . . . o . . .\n1  . . o x x * .\n";
    for (rows, coordinates, clean) in
        [(drawn, "   a b c d\n", BOARD), (gravity, "   1 2 3 4 5 6 7\n", "4453")]
    {
        let position = parse(clean, None, None).unwrap();
        for text in [
            format!("{rows}{coordinates}# x wins.\n"),
            format!("{coordinates}{rows}"),
            format!("{coordinates}{rows}{coordinates}"),
        ] {
            for game in [None, Some(position.game())] {
                let expected = vec![format!("{position} x"); 2];
                assert_eq!(read(text.repeat(2).as_bytes(), game), expected, "{text}");
            }
            let file = format!("?\n{text}").repeat(2);
            assert_eq!(judge(file.as_bytes(), position.game()), vec![position.to_string(); 2]);
        }
    }
}

#[test]
fn forms_may_be_mixed_in_one_file() {
    let text = "empty\nx..\n.o.\n...\nb2\n.../.../..x\n";
    let expected = [".../.../... x", "x../.o./... x", ".../.x./... o", ".../.../..x o"];
    assert_eq!(read(text.as_bytes(), Some(Game::TICTACTOE)), expected);
}

#[test]
fn x_moves_in_a_judge_file_and_nothing_follows_its_end() {
    let text = "?\nxx.\n...\n...\n?\nx..\n...\n...\n$\nanything\n";
    assert_eq!(read(text.as_bytes(), None), ["xx./.../... x", "x../.../... x"]);
}

#[test]
fn turn_sets_up_any_position() {
    for (text, turn) in [("xx./.../...", Player::X), ("empty", Player::O), ("b2", Player::X)] {
        assert_eq!(parse(text, Some(Game::TICTACTOE), Some(turn)).unwrap().turn(), turn);
    }
}

#[test]
fn a_finished_game_is_a_position() {
    assert_eq!(parse("xxx/oo./...", None, None).unwrap().winner(), Some(Player::X));
    assert!(parse("xox/xoo/oxx", None, None).unwrap().is_over());
}
