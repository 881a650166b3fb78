//! How much memory the machine allows this process.

/// The least of the machine's memory, its containers' limits and the process's own, in bytes, as
/// far as this system tells them.
pub(crate) fn available_memory() -> u64 {
    let limits = std::iter::empty();
    #[cfg(unix)]
    let limits = limits.chain(process_limits());
    #[cfg(any(target_os = "linux", target_os = "macos", windows))]
    let limits = limits.chain([installed_memory()].into_iter().filter(|&bytes| bytes > 0));
    #[cfg(target_os = "linux")]
    let limits = limits.chain(super::cgroups::own_limit());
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

#[cfg(any(target_os = "macos", windows))]
fn installed_memory() -> u64 {
    use sysinfo::{MemoryRefreshKind, RefreshKind, System};
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    System::new_with_specifics(memory).map_or(0, |system| system.total_memory())
}
