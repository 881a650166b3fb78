//! Some bytes that the user has given, and how to read them.

use std::borrow::Cow;

use forcewin::notation::{Entry, ReadError, Reader, WinRule};
use forcewin::{Game, Player};

/// So many bytes are enough to tell which way of reading fits.
const SAMPLE: usize = 2 << 20;

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub bytes: &'a [u8],
    pub query: &'a str,
    /// The game of positions that state none.
    pub likely: Option<Game>,
    /// The user's answers to the page's questions.
    pub game: Option<Game>,
    pub rule: Option<WinRule>,
    pub turn: Option<Player>,
}

impl<'a> Source<'a> {
    /// The `query` has the `game` that the page showed when it got the bytes, and perhaps the `name` of
    /// their file, the `number` of a position, from 1, and the fields of the choices that the user has made.
    pub fn new(bytes: &'a [u8], query: &'a str) -> Self {
        let bare = Self { bytes, query, likely: None, game: None, rule: None, turn: None };
        Self {
            likely: bare.field("game").parse().ok(),
            game: bare.field("as").parse().ok(),
            rule: bare.field("rule").parse().ok(),
            turn: bare.field("turn").parse().ok(),
            ..bare
        }
    }

    pub fn field(self, name: &str) -> Cow<'a, str> {
        let mut fields = form_urlencoded::parse(self.query.as_bytes());
        fields.find(|(key, _)| key == name).map(|(_, value)| value).unwrap_or_default()
    }

    /// That of the position that is asked for, from 0.
    pub fn index(self) -> usize {
        self.field("number").parse().unwrap_or(1_usize).saturating_sub(1)
    }

    /// The same without regard to the game on show.
    pub fn alone(self) -> Self {
        Self { likely: None, ..self }
    }

    /// This, or else [`Self::alone`]. The top of a diagram fits a game with fewer rows, but leaves the
    /// others over.
    pub fn fitting(self) -> Self {
        let faults = |source: Self| {
            let bytes = &source.bytes[..source.bytes.len().min(SAMPLE)];
            let mut reader = Self { bytes, ..source }.reader();
            [!matches!(reader.next(), Some(Ok(_))), matches!(reader.next(), Some(Err(_)))]
        };
        std::cmp::min_by_key(self, self.alone(), |&source| faults(source))
    }

    pub fn reader(self) -> Reader<&'a [u8]> {
        let reader = Reader::new(self.bytes).for_trees().file_name(&*self.field("name"));
        reader.likely(self.likely).game(self.game).rule(self.rule).turn(self.turn)
    }

    /// The position that is asked for.
    pub fn entry(self) -> Option<Result<Entry, ReadError>> {
        self.reader().nth(self.index())
    }
}
