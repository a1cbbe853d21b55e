//! How much more memory this process can use without being killed.
//!
//! Linux grants address space that it cannot back, and kills the process that touches it. macOS
//! swaps, and Windows refuses the request.

/// The lesser of what the machine has available and what the container has left, in bytes.
#[cfg(target_os = "linux")]
pub fn headroom() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // Without /proc it knows nothing.
    (system.total_memory() > 0).then(|| {
        let left = system.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
        system.available_memory().min(left.unwrap_or(u64::MAX))
    })
}

/// No limit is known.
#[cfg(not(target_os = "linux"))]
pub fn headroom() -> Option<u64> {
    None
}
