//! How much memory a build may take.

/// Taken to be free where the system does not say.
const ASSUMED_MEMORY: u64 = 4 << 30;

/// The bytes that are free, within the limit of the container if there is one.
pub(super) fn available_memory() -> u64 {
    let number_after = |path: &str, label: &str| {
        let text = std::fs::read_to_string(path).ok()?;
        text.split_once(label)?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    let free = number_after("/proc/meminfo", "MemAvailable:").map_or(ASSUMED_MEMORY, |kibibytes| kibibytes << 10);
    free.min(number_after("/sys/fs/cgroup/memory.max", "").unwrap_or(u64::MAX))
}
