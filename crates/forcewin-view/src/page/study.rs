//! Turning a file into a study, and a study into a library.
//!
//! The page holds a study as SGF, and reads only the clean text that is made here or that it has
//! written itself.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use forcewin_notation::tree::{Node, SgfWriter, VERSION, Visitor, names};

use super::refusal::{Choice, Refusal};
use super::source::Source;
use crate::variations::Library;

/// What players' programs write, besides UTF-8. The last takes any bytes.
const CODE_PAGES: [(&Encoding, &str); 6] = [
    (GBK, "Simplified Chinese"),
    (BIG5, "Traditional Chinese"),
    (SHIFT_JIS, "Japanese"),
    (EUC_KR, "Korean"),
    (WINDOWS_1251, "Cyrillic"),
    (WINDOWS_1252, "Western"),
];

/// No game has so many moves, and the page walks a tree by recursion.
const DEEPEST: usize = 2000;

/// How many letters of a text show what a code page makes of it.
const SAMPLE_LETTERS: usize = 16;

/// Writes a file's nodes as a study.
struct Importer {
    writer: SgfWriter,
    code_page: &'static Encoding,
    /// Those that can decode every text so far.
    fitting: Vec<&'static Encoding>,
    /// The first text that is not ASCII.
    sample: Vec<u8>,
    /// The code page and the version that the root names.
    named: Option<&'static Encoding>,
    version: Option<u32>,
    depth: usize,
}

/// The study for a tree of the game `as`. If its texts are not UTF-8, the query's `code-page` says what
/// they are, or else the file itself, or else the user is asked.
pub fn import(bytes: &[u8], query: &str) -> Result<Vec<u8>, Refusal> {
    let source = Source::new(bytes, query);
    let chosen = Encoding::for_label(source.field("code-page").as_bytes());
    let mut read = Importer::read(source, chosen.unwrap_or(UTF_8))?;
    if read.depth > DEEPEST {
        return Err(Refusal::bad_input(format!(
            "this tree is over {DEEPEST} deep, which no game is"
        )));
    } else if !read.fitting.contains(&read.code_page) {
        let named =
            read.named.filter(|it| read.fitting.contains(it)).ok_or_else(|| read.question())?;
        drop(read);
        read = Importer::read(source, named)?;
    }
    if let Some(version) = read.version.filter(|&version| version > VERSION) {
        return Err(Refusal::bad_input(format!("this study is of version {version}"))
            .help("open it with the later forcewin that wrote it"));
    }
    Ok(read.writer.finish().into())
}

/// A study as a RenLib library.
pub fn library(bytes: &[u8], query: &str) -> Result<Vec<u8>, Refusal> {
    struct Exporter(Result<Library, String>);

    impl Visitor for Exporter {
        fn decode(&mut self, bytes: &[u8]) -> String {
            String::from_utf8_lossy(bytes).into()
        }

        fn visit(&mut self, node: Node) {
            if let Ok(library) = &mut self.0
                && let Err(cause) = library.push(node)
            {
                self.0 = Err(cause);
            }
        }
    }

    let source = Source::new(bytes, query);
    let start = source.reader().ply(Some(0)).only()?.position;
    let mut exporter = Exporter(Library::new(&start, &[]));
    source.reader().tree(start.game(), &mut exporter)?;
    let refuse = |cause| Refusal::bad_input(cause).help("save it as SGF, which holds any study");
    exporter.0.map(Library::finish).map_err(refuse)
}

impl Importer {
    fn read(source: Source<'_>, code_page: &'static Encoding) -> Result<Self, Refusal> {
        let game =
            source.game.ok_or_else(|| Refusal::bad_input("the study's game is not given"))?;
        let fitting = CODE_PAGES.iter().map(|&(it, _)| it).chain([UTF_8]).collect();
        let (writer, sample) = (SgfWriter::new(game), Vec::new());
        let mut importer =
            Self { writer, code_page, fitting, sample, named: None, version: None, depth: 0 };
        let mut reader = source.reader();
        reader.by_ref().take(source.index()).for_each(drop);
        reader.tree(game, &mut importer)?;
        Ok(importer)
    }

    fn question(&self) -> Refusal {
        let choices =
            CODE_PAGES.iter().filter(|(it, _)| self.fitting.contains(it)).map(|(it, name)| {
                let text = it.decode_without_bom_handling(&self.sample).0;
                let start = text.chars().skip_while(char::is_ascii).filter(|c| !c.is_control());
                let label = format!("{name}: {}", String::from_iter(start.take(SAMPLE_LETTERS)));
                Choice { label, field: "code-page", value: it.name().into() }
            });
        Refusal::bad_input("this file does not name the code page of its comments")
            .with_choices(choices.collect())
    }
}

impl Visitor for Importer {
    fn decode(&mut self, bytes: &[u8]) -> String {
        if !bytes.is_ascii() {
            self.fitting.retain(|it| {
                it.decode_without_bom_handling_and_without_replacement(bytes).is_some()
            });
            if self.sample.is_empty() {
                self.sample = bytes.into();
            }
        }
        self.code_page.decode_without_bom_handling(bytes).0.into()
    }

    fn visit(&mut self, mut node: Node) {
        self.depth = self.depth.max(node.depth);
        if node.depth == 0 {
            self.named = node.value("CA").and_then(|label| Encoding::for_label(label.as_bytes()));
            self.version = node.value(names::VERSION).and_then(|it| it.parse().ok());
            if self.code_page != UTF_8 {
                node.add(names::CODE_PAGE, self.code_page.name());
            }
        }
        // Anyone can write a file, so what it calls proved is only claimed.
        if node.value(names::PROVED).is_some() {
            node.properties.retain(|(name, _)| name != names::CLAIMED);
        }
        node.properties.retain(|(name, _)| !names::OF_A_CHANGE.contains(&name.as_str()));
        for (name, _) in node.properties.iter_mut().filter(|(name, _)| name == names::PROVED) {
            *name = names::CLAIMED.into();
        }
        self.writer.push(&node);
    }
}
