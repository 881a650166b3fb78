//! A tree of boards with captions, for a terminal ([`text`]) or a slide ([`svg`]).

mod board;
mod panel;
pub mod svg;
pub mod text;

pub use panel::{Branch, Figure, GLUE, Panel};

/// Whether a file that starts with this text is one of forcewin's pictures. One that a drawing
/// program has saved again starts differently, and so does not count.
pub fn is_own(start: &str) -> bool {
    const MARKS: [&str; 2] = [
        r#" font-family="Helvetica,Arial,sans-serif" text-anchor="middle">"#,
        "<style>text{font:12px Helvetica,Arial,sans-serif;fill:#334155;",
    ];
    let [tag, title, third] = Vec::from_iter(start.lines().take(3))[..] else { return false };
    tag.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" width=""#)
        && title.starts_with("<title>")
        && (tag.ends_with(MARKS[0]) || third.starts_with(MARKS[1]))
}
