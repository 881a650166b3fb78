//! What the fuzz targets share.

use forcewin::Game;
use forcewin::notation::ReadError;

/// Games of each kind, including the narrowest and the widest.
pub fn games() -> [Game; 6] {
    ["4,4,4", "connect4", "gomoku-standard", "1,1,2", "26,2,3,gravity", "2,3,2,gravity"]
        .map(|name| name.parse().unwrap())
}

/// Panics if a message is long, or could act on a terminal.
pub fn check_text(text: &str) {
    let is_bidi = |c| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    assert!(!text.contains(|c: char| c.is_control() || is_bidi(c)), "{text:?}");
    assert!(text.chars().count() < 200, "{text:?}");
}

/// Panics unless the error has a place, a help and safe texts.
pub fn check_error(error: &ReadError) {
    assert!(error.line() > 0 && error.column() != Some(0));
    check_text(&error.to_string());
    check_text(error.help().unwrap());
    if let Some((text, underline)) = error.excerpt() {
        check_text(text);
        assert!(text.get(underline).is_some());
    }
}
