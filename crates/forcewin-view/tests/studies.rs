//! Files that become studies and libraries again, and the games for the explorer.

use forcewin_view::page::Route;
use serde_json::{Value, json};

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
const HEADING: &str =
    concat!("(;GM[4]FF[4]CA[UTF-8]AP[forcewin:", env!("CARGO_PKG_VERSION"), "]SZ[15]RU[4]FV[1]");

/// The answer of a route, or its refusal.
fn ask(route: &str, query: &str, file: impl AsRef<[u8]>) -> Result<Vec<u8>, Value> {
    let Some(Route::File(read)) = Route::named(route) else { panic!("{route} takes no file") };
    read(file.as_ref(), query).map_err(|refusal| serde_json::to_value(refusal).unwrap())
}

/// The study of Renju for a file, without its heading and its line breaks between variations.
fn study(query: &str, file: impl AsRef<[u8]>) -> String {
    let text =
        String::from_utf8(ask("study", &format!("as=renju&{query}"), file).unwrap()).unwrap();
    text.strip_prefix(HEADING).expect(&text).trim_end().replace("\n(", "(")
}

fn library(rest_of_study: &str) -> Result<Vec<u8>, Value> {
    ask("library", "", format!("{HEADING}{rest_of_study}"))
}

#[test]
fn a_library_comes_back_byte_for_byte() {
    let nodes: [&[u8]; 8] = [
        b"\x00\x08forcewin game: 15,15,5,renju Mine\0",
        b"\x78\x1cTitle\x08a ] and\r\na \\\0\0",
        b"\x68\x81\x00\x01A\0",
        b"\x69\xc3\x00\x01only\0\0",
        b"\x00\x48\x08Pass\0",
        b"\x79\x00",
        b"\x79\xc0",
        b"\x7a\x40",
    ];
    let file = [HEADER, &nodes.concat()].concat();
    let text = study("", &file);
    let wanted = "C[Mine];B[hh]C[Title\na \\] and\na \\\\]HO[1]FS[1]\
        (;W[hg]LB[hg:A](;LB[ig:only])(;B[]C[\nPass]))(;W[ih](;B[ih])(;B[jh])))";
    assert_eq!(text, wanted);
    assert_eq!(library(&text).unwrap(), file);
}

#[test]
fn a_library_without_a_root_or_a_leaf_gets_both() {
    let text = study("", [HEADER, b"\x78\x20old\x80\x79\x00"].concat());
    assert_eq!(text, ";B[hh]C[old];W[ih])");
    assert!(library(&text).unwrap().ends_with(b"renju\0\0\x78\x08old\0\x79\x40"));
    assert_eq!(study("", HEADER), ")");
}

#[test]
fn sgf_keeps_every_variation_and_property() {
    let tree = "PB[Ann]XY[a][b];B[hh]TR[aa][bb]C[<b>\\]</b>](;W[ii];C[alone];B[jj])(;W[ii])(;AB[aa]PL[W];W[]))";
    assert_eq!(study("", format!("(;GM[4]SZ[15]RU[Renju]{tree}")), tree);
}

#[test]
fn sgf_as_programs_write_it_becomes_clean() {
    let cases = [
        ("(;SZ[15]Black[HH]\r\n ;White[tt] ;\r\nB[aa]W[bb])", ";B[hh];W[];B[aa];W[bb])"),
        ("Game 2: (;C[soft\\\r\nbreak\r\nhard]AB[aa]W[bb])", "C[softbreak\nhard]AB[aa];W[bb])"),
        ("(;C[one]TR[aa:ba]C[two])", "C[one\ntwo]TR[aa][ba])"),
        ("(;(;B[aa])(;B[bb];W[resign]))", "(;B[aa])(;B[bb];N[W resigns]))"),
    ];
    for (file, clean) in cases {
        assert_eq!(study("", file), clean);
        let utf16 =
            Vec::from_iter(format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(study("", utf16), clean);
    }
    assert_eq!(study("number=2", "(;SZ[15];B[aa])\n(;SZ[15];B[bb])"), ";B[bb])");
}

#[test]
fn a_file_can_only_claim_a_result() {
    assert_eq!(study("", "(;FP[x][hh]FC[o];B[aa]FN[1]FO[0]FP[draw])"), "FC[x][hh];B[aa]FC[draw])");
}

#[test]
fn a_code_page_is_asked_for_and_its_bytes_come_back() {
    // In Shift JIS, the second byte of the first letter is a backslash, and that of the second a bracket.
    let (bytes, text) = (b"\x83\x5c\x83\x5d\0\0", "ソゾ");
    let file = [HEADER, b"\x78\x48", bytes].concat();
    let question = ask("study", "as=renju", &file).unwrap_err();
    let choice =
        json!({"label": format!("Japanese: {text}"), "field": "code-page", "value": "Shift_JIS"});
    assert!(question["choices"].as_array().unwrap().contains(&choice), "{question}");
    let opened = study("code-page=Shift_JIS", &file);
    assert_eq!(opened, format!("FE[Shift_JIS];B[hh]C[{text}])"));
    assert!(library(&opened).unwrap().ends_with(&file[HEADER.len()..]));
    assert!(
        library(&opened.replace(text, "한")).unwrap_err().to_string().contains("lacks a letter")
    );
    assert_eq!(study("", [b"(;CA[Shift_JIS];B[hh]C[", &bytes[..4], b"])"].concat()), opened);
}

#[test]
fn shapes_become_labels_and_a_set_up_becomes_moves() {
    let file = library("AB[hh]AW[ii]PL[B]C[Here];B[jj]TR[aa];W[kk])").unwrap();
    assert_eq!(study("", file), ";B[hh];W[ii]C[Here];B[jj](;LB[aa:^])(;W[kk]))");
}

#[test]
fn what_a_library_cannot_hold_is_refused() {
    let cases = [
        (";B[aa];AW[bb])", "no set-up between"),
        (";B[aa](;W[bb])(;B[cc]))", "out of turn"),
        (";B[aa](;W[bb])(;W[zz]))", "off the board"),
        ("AB[aa][bb]PL[W])", "order of a game"),
    ];
    for (tree, cause) in cases {
        let refusal = library(tree).unwrap_err();
        assert!(refusal["error"].to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn a_damaged_tree_is_refused() {
    let deep = format!("(;{})", ";".repeat(3000));
    let cases: [(&[u8], _); 6] = [
        (b"(;B[aa](;W[bb])(;W[c", "cut off"),
        (b"(;B[aa](;W[bb])(;W[123]))", "cannot be read"),
        (b"(;FV[2];B[aa])", "version 2"),
        (deep.as_bytes(), "over 2000 deep"),
        (&[HEADER, b"\x78\x00\x79\xc0"].concat(), "cut off"),
        (&[HEADER, b"\x78\x00\x79\xc0\x70\x40"].concat(), "off the board"),
    ];
    for (file, cause) in cases {
        let refusal = ask("study", "as=renju", file).unwrap_err();
        assert!(refusal["error"].to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn games_are_shelved_by_rule_with_their_results() {
    let games =
        |file: &str| ask("games", "", file).map(|it| serde_json::from_slice::<Value>(&it).unwrap());
    let results = |contents: &Value| {
        let letters = |it: &Value| {
            String::from_iter(it["games"].as_str().unwrap().lines().map(|it| &it[..1]))
        };
        Vec::from_iter(contents["shelves"].as_array().unwrap().iter().map(letters))
    };
    let database = r#"<database><rules><rule id="1" name="RIF"/><rule id="2" name="Gomoku"/></rules>
        <game rule="1" bresult="1"><move>h8</move></game><game rule="2" bresult="0.5"><move>h8</move></game>
        <game rule="1" bresult="0"><move>h8 h9</move></game><game rule="1"><move>h8 h8 h9</move></game>
        <game rule="1"><move>a15</move></game></database>"#;
    let contents = games(database).unwrap();
    assert_eq!(results(&contents), ["xo?", "="]);
    assert_eq!([&contents["count"], &contents["unread"]], [5, 1]);
    assert!(
        games(&database[..database.len() - 30])
            .unwrap_err()
            .to_string()
            .contains("database is damaged")
    );

    let records = "(;SZ[3]RU[3,3,3]RE[W+R];B[aa])(;SZ[3]RU[3,3,3];B[aa];W[ba];B[ab];W[bb];B[ac])\
        (;SZ[3]RU[3,3,3]AB[aa];W[bb])\n[GameType \"61,15\"]\n\n1. h8 h9 1/2-1/2\n";
    assert_eq!(results(&games(records).unwrap()), ["ox", "="]);
}

#[test]
fn whatever_a_file_with_one_byte_changed_gives_is_a_study_that_stays_as_it_is() {
    let sgf = "(;SZ[15]C[a\\]];B[hh]LB[aa:A](;W[ii];B[jj])(;W[]TR[bb];C[é](;B[cc])(;B[dd])))";
    let mut opened = 0;
    for file in [sgf.into(), library(&study("", sgf)).unwrap()] {
        for (at, &byte) in
            itertools::iproduct!(0..file.len(), b"();[]\\B \0\x01\x02\x08\x40\x80\xc0")
        {
            let mut file = file.clone();
            file[at] = byte;
            let Ok(text) = ask("study", "as=renju", &file) else { continue };
            assert_eq!(
                ask("study", "as=renju", &text).as_ref(),
                Ok(&text),
                "{}",
                file.escape_ascii()
            );
            if let Ok(saved) = ask("library", "", &text) {
                let again = ask("study", "as=renju", &saved).and_then(|it| ask("library", "", it));
                assert_eq!(again, Ok(saved), "{}", file.escape_ascii());
            }
            opened += 1;
        }
    }
    assert!(opened > 500, "{opened}");
}
