//! Ending a program together with every process that it has started.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use forcewin_contest::stress::{Crash, End};

use crate::interrupt;

/// A running program. Dropping it ends it and its descendants.
pub struct Family {
    head: Child,
    /// The children that this process had before, as a shell's `exec` may leave it.
    #[cfg(target_os = "linux")]
    strangers: Vec<nix::unistd::Pid>,
}

impl Family {
    pub fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self {
            #[cfg(target_os = "linux")]
            strangers: orphans::adopt(),
            head: command.spawn()?,
        })
    }

    /// How the program itself ended, if it has.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.head.try_wait()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left for it to end.
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(self.head.id().cast_signed()),
            nix::sys::signal::SIGKILL,
        );
        let _ = self.head.kill();
        let _ = self.head.wait();
        #[cfg(target_os = "linux")]
        orphans::end_all_but(&self.strangers);
    }
}

/// A flag that is raised by Ctrl-C and its like, which no longer end this process by themselves.
/// The terminal does not send them to the program, for it is in a group of its own.
pub fn stop_requests() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = flag.clone();
    interrupt::set_handler(move || raised.store(true, Ordering::SeqCst));
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGQUIT, flag.clone());
    flag
}

/// How a program has ended.
pub fn ending(status: ExitStatus) -> End {
    #[cfg(unix)]
    if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let signal = nix::sys::signal::Signal::try_from(number);
        let name = signal.map_or(number.to_string(), |name| name.to_string());
        return End::Crashed(Crash::Signal(name));
    }
    match status.code().unwrap_or_default() {
        0 => End::Succeeded,
        code => End::Crashed(Crash::Code(code)),
    }
}

/// Descendants that have left the process group, as `setsid` and `timeout` do.
#[cfg(target_os = "linux")]
mod orphans {
    use std::fs;

    use nix::sys::{prctl, signal, wait};
    use nix::unistd::Pid;

    /// Has descendants that lose their parent become children of this process, and lists the
    /// children that it has so far.
    pub fn adopt() -> Vec<Pid> {
        // Without this, the process group still covers every ordinary program.
        let _ = prctl::set_child_subreaper(true);
        children()
    }

    pub fn end_all_but(strangers: &[Pid]) {
        let end = |child| {
            signal::kill(child, signal::SIGKILL).and_then(|()| wait::waitpid(child, None)).is_ok()
        };
        // Each one that ends hands its own children on.
        while children().into_iter().filter(|child| !strangers.contains(child)).any(end) {}
    }

    fn children() -> Vec<Pid> {
        let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        let lists =
            threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
        let ids: String = lists.collect();
        ids.split_whitespace().filter_map(|id| id.parse().ok()).map(Pid::from_raw).collect()
    }
}
