//! How much more memory this process can use without being killed.
//!
//! Linux grants address space that it cannot back, and kills the process that touches it. macOS
//! swaps, and Windows refuses the request.

use std::fs;
use std::path::Path;

/// Where a version of control groups keeps its memory figures.
struct Hierarchy {
    /// The controller's name in `/proc/self/cgroup`.
    controller: &'static str,
    mount: &'static str,
    limit_file: &'static str,
    /// The key in `memory.stat` of the memory that cannot be reclaimed.
    used_key: &'static str,
}

const HIERARCHIES: [Hierarchy; 2] = [
    Hierarchy {
        controller: "",
        mount: "sys/fs/cgroup",
        limit_file: "memory.max",
        used_key: "anon ",
    },
    Hierarchy {
        controller: "memory",
        mount: "sys/fs/cgroup/memory",
        limit_file: "memory.limit_in_bytes",
        used_key: "total_rss ",
    },
];

/// In bytes, or `None` if no limit is known.
pub fn headroom() -> Option<u64> {
    cfg!(target_os = "linux").then(|| headroom_under(Path::new("/"))).flatten()
}

/// What the process may still reserve under `ulimit -v` and `ulimit -d`, in bytes, if either is set.
pub fn address_headroom() -> Option<u64> {
    let left = |(limit, used)| {
        let limit = number_after(limit, Path::new("/proc/self/limits"))?;
        Some(limit.saturating_sub(number_after(used, Path::new("/proc/self/status"))? << 10))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(left)
        .min()
}

/// The least of what the machine has available and what each enclosing control group has left.
/// A container is the outermost group, and a Slurm job one further in.
fn headroom_under(root: &Path) -> Option<u64> {
    let available = number_after("MemAvailable:", &root.join("proc/meminfo")).map(|kib| kib << 10);
    let mut limits = Vec::from_iter(available);
    for line in fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default().lines() {
        let [_, controllers, group] = line.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        for hierarchy in HIERARCHIES
            .iter()
            .filter(|known| controllers.split(',').any(|it| it == known.controller))
        {
            let groups = Path::new(group.trim_start_matches('/')).ancestors();
            let mount = root.join(hierarchy.mount);
            limits.extend(groups.filter_map(|group| hierarchy.left_in(&mount.join(group))));
        }
    }
    limits.into_iter().min()
}

impl Hierarchy {
    fn left_in(&self, group: &Path) -> Option<u64> {
        let limit: u64 =
            fs::read_to_string(group.join(self.limit_file)).ok()?.trim().parse().ok()?;
        Some(limit.saturating_sub(number_after(self.used_key, &group.join("memory.stat"))?))
    }
}

fn number_after(key: &str, file: &Path) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_counts() {
        let root = tempfile::tempdir().unwrap();
        let after = |files: &[(&str, &str)]| {
            for (name, text) in files {
                let path = root.path().join(name);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
            headroom_under(root.path())
        };
        assert_eq!(after(&[]), None);
        assert_eq!(after(&[("proc/meminfo", "MemFree: 1 kB\nMemAvailable: 9 kB\n")]), Some(9216));
        let version_2 = [
            ("proc/self/cgroup", "4:memory:/old\n0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "5000\n"),
            ("sys/fs/cgroup/job/memory.stat", "anon 1000\nfile 3000\n"),
        ];
        assert_eq!(after(&version_2), Some(4000));
        let version_1 = [
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "700\n"),
            ("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 200\n"),
        ];
        assert_eq!(after(&version_1), Some(500));
    }
}
