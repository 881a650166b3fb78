//! Running the command, and input for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{fs, thread};

use serde_json::Value;

/// The contest's second sample, on which b4 is the first win and d4 the fastest.
pub const SAMPLE: &str = "o.../.ox./.xxx/xooo";

/// A game whose empty board no test will live to see solved.
pub const ENDLESS: &str = "12,12,5,gravity";

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// The command, started in the root of the repository.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_forcewin"));
    command.args(args).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

pub fn run(args: &[&str]) -> Run {
    feed(args, "")
}

pub fn feed(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    finish(command(args), input.as_ref())
}

/// Runs `command` to its end, with `input` as its standard input.
pub fn finish(mut command: Command, mut input: impl Read + Send) -> Run {
    let mut child = spawn(&mut command);
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The command may rightly stop reading early.
        scope.spawn(move || std::io::copy(&mut input, &mut stdin).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap_or_else(|| panic!("killed: {err}")), out, err }
}

fn spawn(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A conversation with the command, whose standard input stays open.
pub struct Dialogue {
    pub child: Child,
    out: BufReader<ChildStdout>,
}

impl Dialogue {
    /// A run that has written a part of the file at `path`, and waits for the rest of its input.
    pub fn amid_writing(path: &Path) -> Self {
        let mut dialogue =
            Self::start(&["verify", "-", "--force", "--emit", path.to_str().unwrap()]);
        // This is more than a pipe holds, so the copy has begun once it has been said.
        dialogue.say(&"#\n".repeat(1 << 20));
        dialogue
    }

    pub fn start(args: &[&str]) -> Self {
        let mut child = spawn(&mut command(args));
        Self { out: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn say(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// The next line of output, or nothing at its end.
    pub fn hear(&mut self) -> String {
        let mut line = String::new();
        self.out.read_line(&mut line).unwrap();
        line
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Writes a file in the build's directory for test files.
pub fn file(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, contents).unwrap();
    path
}

/// Boards in the contest's format, without the closing `$`.
pub fn cases(boards: &[impl AsRef<str>]) -> String {
    boards.iter().map(|board| format!("?\n{}\n", board.as_ref().replace('/', "\n"))).collect()
}

/// Varied 4x4 boards, with three stones a side so that nobody has won.
pub fn many_boards(count: usize) -> Vec<String> {
    let mut state = 1568_u64;
    let mut board = || {
        let mut cells = *b"xxxooo..........";
        for last in (1..cells.len()).rev() {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
            cells.swap(last, (state >> 33) as usize % (last + 1));
        }
        cells.chunks(4).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/")
    };
    (0..count).map(|_| board()).collect()
}
