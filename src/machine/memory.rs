//! How much memory there is. Linux grants more than it has, and kills the process that uses it.

/// Taken to be free where the system does not say.
const ASSUMED_FREE: u64 = 4 << 30;

/// The bytes of the machine or of the container, whichever is less; `None` where the system does not
/// say, in which case an allocation that is too large is trusted to fail.
pub(crate) fn ceiling() -> Option<u64> {
    let containers = ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];
    containers.into_iter().filter_map(|path| number_after(path, "")).chain(reported("MemTotal:")).min()
}

/// The bytes that are free, within the ceiling.
pub(crate) fn free() -> u64 {
    reported("MemAvailable:").unwrap_or(ASSUMED_FREE).min(ceiling().unwrap_or(u64::MAX))
}

fn reported(label: &str) -> Option<u64> {
    number_after("/proc/meminfo", label).map(|kibibytes| kibibytes << 10)
}

fn number_after(path: &str, label: &str) -> Option<u64> {
    std::fs::read_to_string(path).ok()?.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}
