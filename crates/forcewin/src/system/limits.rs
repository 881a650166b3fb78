//! How much memory the machine allows this process.
//!
//! Every run asks, so this reads no more than it must: a general system-information library takes
//! a quarter of the time of a small job.

/// The least of the machine's memory, its containers' limits and the process's own, in bytes, as
/// far as this system tells them.
pub(crate) fn available_memory() -> u64 {
    let limits = std::iter::empty();
    #[cfg(unix)]
    let limits = limits.chain(process_limits());
    #[cfg(target_os = "linux")]
    let limits = limits.chain([installed_memory()]).chain(container_limit());
    limits.min().unwrap_or(u64::MAX)
}

#[cfg(unix)]
fn process_limits() -> impl Iterator<Item = u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|limit| getrlimit(limit).current)
}

#[cfg(target_os = "linux")]
fn installed_memory() -> u64 {
    let info = rustix::system::sysinfo();
    (info.totalram as u128 * u128::from(info.mem_unit)) as u64
}

/// The tightest limit on the process's control group or on one above it, in version 1 or 2.
#[cfg(target_os = "linux")]
fn container_limit() -> Option<u64> {
    use std::fs::read_to_string;
    use std::path::Path;

    let limit = |group: &str| {
        let (controllers, path) = group.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let files = Path::new(path).ancestors().map(|group| Path::new(root).join(group).join(file));
        files.filter_map(|file| read_to_string(file).ok()?.trim().parse().ok()).min()
    };
    read_to_string("/proc/self/cgroup").ok()?.lines().filter_map(limit).min()
}
