//! The characters of what users type: which ones mean the same, and which ones are safe to show.

/// The plain, lower-case form of a character.
#[inline]
pub fn fold(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '\t' | '\n' => ' ',
        '\0'..='\x7f' => c.to_ascii_lowercase(),
        '！'..='～' => char::from((c as u32 - FULL_WIDTH_OFFSET) as u8).to_ascii_lowercase(),
        '·' | '・' | '･' => '.',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '−' => '-',
        '“' | '”' => '"',
        // These only choose the look of an emoji.
        '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Whether it is white space of any kind.
pub fn is_blank(c: char) -> bool {
    fold(c) == ' '
}

/// The text in folded characters.
pub fn folded(text: &str) -> String {
    text.chars().map(fold).collect()
}

/// Whether a terminal draws the character, as it does not draw control and bidi characters.
fn is_visible(c: char) -> bool {
    c.is_ascii_graphic() || c.escape_debug().len() == 1
}

/// The text with a placeholder for each character that a terminal would act on or hide.
pub fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| match c {
        _ if is_visible(c) => c,
        _ if is_blank(c) => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    })
}

/// A piece of the input as a message names it: short, and safe for a terminal.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 24;
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (Some(char::REPLACEMENT_CHARACTER), None) => "a byte that is not UTF-8".into(),
        (Some(' '), None) => "a space".into(),
        (Some('\t'), None) => "a tab".into(),
        (Some(c), None) if !is_visible(c) => format!("the character U+{:04X}", c as u32),
        _ => {
            let more = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
            format!("`{}{more}`", printable(text).take(LONGEST).collect::<String>())
        }
    }
}
