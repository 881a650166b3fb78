use serde_json::json;

use super::client::Server;

fn click(game: &str, board: &str, (row, column): (usize, usize), brush: &str) -> String {
    json!({"game": game, "board": board, "row": row, "column": column, "brush": brush}).to_string()
}

#[test]
fn a_click_places_replaces_or_takes_a_stone() {
    let server = Server::start(&[]);
    for (cell, brush, after) in [
        ((0, 0), "x", "x./xo"),
        ((1, 0), "o", "../oo"),
        ((1, 0), "x", "../.o"),
        ((1, 1), ".", "../x."),
        ((0, 1), ".", "../xo"),
    ] {
        assert_eq!(server.ask("edit", &click("2,2,2", "../xo", cell, brush)), after);
    }
}

#[test]
fn with_gravity_no_stone_is_left_floating() {
    let server = Server::start(&[]);
    for (cell, brush, after) in [
        ((0, 0), "o", "../o./o./x."),
        ((0, 1), "x", "../../o./xx"),
        ((3, 0), "o", "../../o./o."),
        ((3, 0), "x", "../../../o."),
        ((3, 0), ".", "../../../o."),
        ((0, 0), ".", "../../../x."),
        ((0, 1), ".", "../../o./x."),
    ] {
        assert_eq!(server.ask("edit", &click("2,4,3,gravity", "../../o./x.", cell, brush)), after);
    }
}

#[test]
fn a_click_that_does_not_fit_its_board_is_refused() {
    let server = Server::start(&[]);
    for (body, cause) in [
        ("{}".into(), "this is no click"),
        (click("30,2,2", "../..", (0, 0), "x"), "1 to 26 columns"),
        (click("2,2,2", "..", (0, 0), "x"), "no board of 2,2,2"),
        (click("2,2,2", "../.", (0, 0), "x"), "no board of 2,2,2"),
        (click("2,2,2", "../.é", (0, 0), "x"), "no board of 2,2,2"),
        (click("2,2,2", "../..", (2, 0), "x"), "no row 2, column 0"),
        (click("2,2,2", "../..", (0, usize::MAX), "x"), "no row 0"),
        (click("2,2,2", "../..", (0, 0), "/"), "can be placed"),
    ] {
        server.post("edit", &body).refusal(400, cause);
    }
}
