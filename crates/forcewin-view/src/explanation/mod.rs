//! An explanation as text, as a picture and as JSON.

mod json;
mod panels;
mod phrases;

use forcewin_analysis::explain::Explanation;

pub use json::json;
pub(crate) use panels::{CUT, panel};

use crate::diagram::Palette;
use crate::picture::svg::{self, Scale, Slide};
use crate::picture::text;
use crate::words::{Spell, heading};

pub fn text(explanation: &Explanation, palette: &Palette, spell: Spell) -> String {
    let tree = text::render(&panel(explanation), palette);
    let cut = panels::cut(explanation).map(|cut| match explanation.is_full {
        true => format!("{cut} A deeper tree is too large: explain one of its positions.\n"),
        false => format!("{cut} {} shows more.\n", spell("depth", None)),
    });
    format!("{}\n{tree}{}", heading(&explanation.position), cut.unwrap_or_default())
}

pub fn svg(explanation: &Explanation) -> String {
    let (heading, panel) = (&heading(&explanation.position), &panel(explanation));
    let footer = Vec::from_iter(svg::legend(panel).into_iter().chain(panels::cut(explanation)));
    Slide { heading, panel, footer: &footer, scale: Scale::ROOMY }.to_string()
}
