//! How much memory there is. Linux grants more than it has, and kills the process that uses it.

use std::fs::read_to_string;

/// The MiB of the machine or of the container, whichever is less; `None` where the system does not
/// say, in which case an allocation that is too large is trusted to fail.
pub(super) fn ceiling() -> Option<u64> {
    let number_after = |path: &str, label: &str| -> Option<u64> {
        read_to_string(path).ok()?.strip_prefix(label)?.split_whitespace().next()?.parse().ok()
    };
    let machine = number_after("/proc/meminfo", "MemTotal:").map(|kib| kib >> 10);
    let containers = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    containers.into_iter().filter_map(|path| number_after(path, "")).map(|bytes| bytes >> 20).chain(machine).min()
}
