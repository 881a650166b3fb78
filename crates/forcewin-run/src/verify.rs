//! Handing a proof, or an outline with its gaps filled, to the checker. Only the checker is trusted.

use std::io::{self, BufRead, Cursor, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use forcewin::Solver;
use forcewin::internal::search_thread;
use forcewin_check::Claim;

use crate::fill::{Part, Text};
use crate::folder::Folder;
use crate::outline::{HEAD_LINES, Lines, MARK};
use crate::part_store::PartStore;
use crate::watch::Watch;
use crate::{Error, Limits, Outline, Progress, Refusal, Result};

/// An outline's head ends within so many bytes.
const HEAD_BYTES: u64 = 32 << 10;

/// How many parts may wait for the checker outside a work folder.
const WAITING: usize = 8;

/// The lines of a filled proof are not the outline's, so the line of the claim stands for them all.
const CLAIM_LINE: usize = HEAD_LINES - 1;

type Preview<'a> = &'a mut (dyn FnMut(Option<&Outline>) -> io::Result<()> + Send);

/// The means of one check.
pub struct Check<'a> {
    /// Its memory is the limit of the whole check, and its threads fill an outline's gaps.
    pub solver: Solver,
    /// The limits, which hold for reading and checking as well as for filling.
    pub limits: Limits,
    /// A folder that keeps the filled parts of an outline. They spare the search, and not the check.
    pub work: Option<&'a Path>,
    /// Takes the text that the checker reads.
    pub emit: Option<&'a mut (dyn Write + Send)>,
    /// Sees the outline, or that the input is none, before the work starts. An error ends the check.
    pub preview: Option<Preview<'a>>,
    /// Hears how many parts are filled.
    pub show: &'a (dyn Fn(Progress) + Sync),
}

/// A part on its way to the checker.
enum Waiting {
    Loose(Text),
    Stored(usize),
}

impl Check<'_> {
    /// A check without limits, folder or output.
    pub fn new(solver: Solver) -> Self {
        Self {
            solver,
            limits: Limits::new(None, None),
            work: None,
            emit: None,
            preview: None,
            show: &drop,
        }
    }

    /// Checks a proof or an outline.
    pub fn run(mut self, mut input: impl BufRead) -> Result<Claim, Refusal> {
        let mut start = Vec::new();
        // The checker meets a failure to read again, and knows its line.
        let failure = (&mut input).take(HEAD_BYTES).read_to_end(&mut start).err();
        let is_outline = is_outline(&start);
        let input = Cursor::new(start).chain(Failing(failure)).chain(input);
        let (emit, see) = (self.emit.take(), self.preview.take());
        let preview = |outline: Option<&Outline>| {
            see.map_or(Ok(()), |see| see(outline)).map_err(Error::Output)
        };
        let watch = self.watch();
        if !is_outline {
            preview(None)?;
            return watch.check(input, self.solver.memory_limit(), emit);
        }
        let room = Outline::room(&self.solver) / 2;
        let outline = watch.read(input, None, |text| Outline::read(text, room))?;
        preview(Some(&outline))?;
        let mut folder = self.folder_for(&outline)?;
        let store = folder.as_mut().map(|folder| PartStore::open(folder, &outline)).transpose()?;
        let claim = self.check_filled(&outline, store.as_ref(), emit)?;
        let cause = "once it is filled, it proves another claim";
        outline.claims(&claim).then_some(claim).ok_or(Refusal::Invalid(CLAIM_LINE, cause.into()))
    }

    fn watch(&self) -> Watch<'_> {
        Watch { limits: &self.limits, monitor: self.solver.watched_by().clone() }
    }

    fn folder_for(&self, outline: &Outline) -> Result<Option<Folder>> {
        let Some(path) = self.work else { return Ok(None) };
        // The folder may be a run's, whose findings are of no use here.
        let folder = Folder::open(path, &outline.position, |_| Ok(true))?;
        match folder.outline(Outline::room(&self.solver) / 2) {
            Some(kept) if kept.to_string() != outline.to_string() => Err(Error::OtherOutline),
            _ => Ok(Some(folder)),
        }
    }

    fn check_filled(
        &self,
        outline: &Outline,
        store: Option<&PartStore>,
        emit: Option<&mut (dyn Write + Send)>,
    ) -> Result<Claim, Refusal> {
        let (room, parts) = (Outline::room(&self.solver), outline.parts());
        let is_done = store.map_or(Ok(vec![false; parts]), |store| store.sound_parts(parts))?;
        let (sender, waiting) = mpsc::sync_channel(if store.is_some() { parts } else { WAITING });
        let kept = Vec::from_iter((1..parts).filter(|&number| is_done[number]));
        // The checker takes the first part for the claim, so the others wait for part 0.
        let pass_on = move |number, part| {
            let followers = kept.iter().filter(|_| number == 0).map(|&it| Waiting::Stored(it));
            let sent = std::iter::once(part).chain(followers).try_for_each(|it| sender.send(it));
            sent.map_err(|_| Error::Output(io::ErrorKind::BrokenPipe.into()))
        };
        let (solver, limits) = (&self.solver, &self.limits);
        let (filled, checked) = thread::scope(|scope| {
            let watch = self.watch();
            let check = move || watch.check(Joined { waiting, store, present: None }, room, emit);
            let checker = search_thread().spawn_scoped(scope, check)?;
            let keep = |part: Part| match (part.number, store) {
                (number, None) => pass_on(number, Waiting::Loose(Box::new(part.text))),
                (number, Some(store)) => {
                    store.put(part).and_then(|()| pass_on(number, Waiting::Stored(number)))
                }
            };
            let begun = if is_done[0] { pass_on(0, Waiting::Stored(0)) } else { Ok(()) };
            let filler = solver.part(1).threads(solver.thread_limit()).beside(room + room / 2);
            let filled =
                begun.and_then(|()| outline.fill(is_done, &filler, limits, &keep, self.show));
            drop(pass_on);
            Ok((filled, checker.join().expect("the checker does not panic")))
        })
        .map_err(Error::Thread)?;
        match filled {
            Ok(()) | Err(Error::Output(_)) => checked.map_err(|refusal| match refusal {
                Refusal::Invalid(_, cause) => {
                    let source = if store.is_some() { " from the work folder" } else { "" };
                    Refusal::Invalid(CLAIM_LINE, format!("once it is filled{source}, {cause}"))
                }
                Refusal::Unread(_, cause) if store.is_some() => io::Error::other(cause).into(),
                Refusal::Unread(_, cause) => Error::Temporary(io::Error::other(cause)).into(),
                Refusal::Memory(_) => Refusal::Memory(CLAIM_LINE),
                other => other,
            }),
            Err(Error::False(line)) => {
                let cause = "the search refutes what the outline says here, with the hints and leads that follow from it";
                Err(Refusal::Invalid(line, cause.into()))
            }
            Err(Error::Stopped(reason)) => Err(Refusal::Stopped(reason)),
            Err(error) => Err(Refusal::Failed(error)),
        }
    }
}

/// Whether a file that starts with these bytes is an outline, and no whole proof.
pub fn is_outline(mut start: &[u8]) -> bool {
    let mut lines = Lines { input: &mut start, number: 0 };
    let last = std::iter::from_fn(|| lines.next().ok()?).nth(HEAD_LINES - 1);
    last.is_some_and(|line| line.starts_with(MARK))
}

/// An input that gives an error, if it has one, and then ends.
struct Failing(Option<io::Error>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// The parts of a proof, one after the other.
struct Joined<'a, 'folder> {
    waiting: Receiver<Waiting>,
    store: Option<&'a PartStore<'folder>>,
    present: Option<Text>,
}

impl Read for Joined<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(text) = &mut self.present
                && let count @ 1.. = text.read(buffer)?
            {
                return Ok(count);
            }
            self.present = Some(match self.waiting.recv() {
                Ok(Waiting::Loose(text)) => text,
                Ok(Waiting::Stored(number)) => self.store.expect("it has a part").text(number)?,
                Err(_) => return Ok(0),
            });
        }
    }
}
