//! The files of forcewin's page, for the command to serve. It is no public interface.

macro_rules! files {
    ($($name:literal),+ $(,)?) => {
        [$(($name, include_str!(concat!("src/", $name)))),+]
    };
}

const FILES: &[(&str, &str)] = &files![
    "api.js",
    "board.css",
    "board.js",
    "carrier.js",
    "dom.js",
    "errors.js",
    "header.js",
    "hints.js",
    "icon.svg",
    "index.html",
    "input.js",
    "kept.js",
    "link.js",
    "main.js",
    "marks.css",
    "modes/defend.js",
    "modes/play.js",
    "modes/puzzle.js",
    "modes/review.js",
    "modes/setup.js",
    "modes/solve.js",
    "modes/trace.js",
    "modes/why.js",
    "overlay.js",
    "page.css",
    "progress.js",
    "record.js",
    "refusal.js",
    "save.js",
    "session.js",
    "stops.js",
    "strip.js",
    "tabs.css",
    "tabs.js",
    "words.js",
];

/// The content type and the body of the file at `path`.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, body) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let content_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((content_type, body))
}
