//! The memory limits of Linux's control groups, in version 1 or 2.

use std::fs;
use std::path::Path;

use procfs_core::process::{MountInfo, MountInfos};
use procfs_core::{FromRead, ProcessCGroup, ProcessCGroups};

/// The tightest limit on this process's groups, or on those above them.
pub(super) fn own_limit() -> Option<u64> {
    let groups = ProcessCGroups::from_file("/proc/self/cgroup").ok()?;
    limit(&groups, &MountInfos::from_file("/proc/self/mountinfo").ok()?)
}

fn limit(ProcessCGroups(groups): &ProcessCGroups, mounts: &MountInfos) -> Option<u64> {
    let pairs = groups.iter().flat_map(|group| mounts.iter().map(move |mount| (group, mount)));
    pairs.filter_map(|(group, mount)| limit_under(group, mount)).min()
}

/// The limit on `group` as far as `mount` shows it.
fn limit_under(group: &ProcessCGroup, mount: &MountInfo) -> Option<u64> {
    let has_memory = group.controllers.iter().any(|controller| controller == "memory");
    let names: &[&str] = match &*mount.fs_type {
        // Beyond `memory.high` a process lives on, but hardly moves.
        "cgroup2" if group.hierarchy == 0 => &["memory.max", "memory.high"],
        "cgroup" if has_memory && mount.super_options.contains_key("memory") => {
            &["memory.limit_in_bytes"]
        }
        _ => return None,
    };
    // A container has only its own part of the hierarchy mounted.
    let folders = Path::new(&group.pathname).strip_prefix(&mount.root).ok()?.ancestors();
    let files = folders.flat_map(|folder| names.iter().map(|name| folder.join(name)));
    let read = |file| fs::read_to_string(mount.mount_point.join(file)).ok()?.trim().parse().ok();
    files.filter_map(read).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The limit, with a hierarchy's `root` mounted on a folder that has these files.
    fn limit_with(groups: &str, root: &str, kind: &str, files: &[(&str, &str)]) -> Option<u64> {
        let folder = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, format!("{contents}\n")).unwrap();
        }
        let mount = format!("30 23 0:26 {root} {} rw - {kind}\n", folder.path().display());
        let groups = ProcessCGroups::from_read(groups.as_bytes()).unwrap();
        limit(&groups, &MountInfos::from_read(mount.as_bytes()).unwrap())
    }

    #[test]
    fn the_tighter_of_max_and_high_counts_at_any_level() {
        let limit = |files| limit_with("0::/a/b\n", "/", "cgroup2 cgroup2 rw", files);
        assert_eq!(limit(&[("a/b/memory.max", "max"), ("a/b/memory.high", "max")]), None);
        assert_eq!(limit(&[("a/b/memory.max", "900"), ("a/memory.high", "500")]), Some(500));
        assert_eq!(limit(&[("memory.max", "300"), ("a/c/memory.high", "100")]), Some(300));
    }

    #[test]
    fn version_one_may_share_its_mount_and_show_only_a_part() {
        let (groups, kind) = ("4:cpu,memory:/box/job\n1:pids:/\n", "cgroup cgroup rw,cpu,memory");
        let files =
            [("box/job/memory.limit_in_bytes", "700"), ("job/memory.limit_in_bytes", "200")];
        assert_eq!(limit_with(groups, "/", kind, &files), Some(700));
        assert_eq!(limit_with(groups, "/box", kind, &files), Some(200));
        assert_eq!(limit_with(groups, "/other", kind, &files), None);
    }
}
