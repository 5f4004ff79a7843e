//! How much memory there is. Linux grants more than it has, and kills the process that uses it.

use std::fs;
use std::path::{Path, PathBuf};

/// This much memory is assumed to be free where the system does not say.
const ASSUMED_FREE: u64 = 4 << 30;

/// The bytes of the machine, or less if a control group limits this process; `None` where the system
/// does not say, in which case an allocation that is too large is trusted to fail.
pub(crate) fn ceiling() -> Option<u64> {
    let [groups, mounts] =
        ["cgroup", "mountinfo"].map(|name| fs::read_to_string(Path::new("/proc/self").join(name)).unwrap_or_default());
    limit_files(&groups, &mounts).iter().filter_map(|path| number_after(path, "")).chain(reported("MemTotal:")).min()
}

/// The files with the limits of this process's group and of all above it, for cgroup versions 1 and 2.
/// systemd and Slurm put a job's limit on a group that is neither the process's own nor the root.
fn limit_files(groups: &str, mounts: &str) -> Vec<PathBuf> {
    let of_mount = |line: &str| {
        let (mount, system) = line.split_once(" - ")?;
        let (mount, system): (Vec<_>, Vec<_>) = (mount.split(' ').collect(), system.split(' ').collect());
        let has = |list: &str, wanted: &str| list.split(',').any(|name| name == wanted);
        let (controller, file) = match system[..] {
            ["cgroup2", ..] => ("", "memory.max"),
            ["cgroup", _, options, ..] if has(options, "memory") => ("memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let mut entries = groups.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
        let (_, group) = entries.find(|(controllers, _)| has(controllers, controller))?;
        // A container mounts only its own part of the tree.
        let (root, place) = (mount.get(3)?, Path::new(mount.get(4)?));
        let below = Path::new(group).strip_prefix(root).unwrap_or(Path::new(""));
        Some(below.ancestors().map(|group| place.join(group).join(file)).collect::<Vec<_>>())
    };
    mounts.lines().filter_map(of_mount).flatten().collect()
}

/// The bytes that are free, within the ceiling.
pub(crate) fn free() -> u64 {
    reported("MemAvailable:").unwrap_or(ASSUMED_FREE).min(ceiling().unwrap_or(u64::MAX))
}

fn reported(label: &str) -> Option<u64> {
    number_after(Path::new("/proc/meminfo"), label).map(|kibibytes| kibibytes << 10)
}

fn number_after(path: &Path, label: &str) -> Option<u64> {
    fs::read_to_string(path).ok()?.split_once(label)?.1.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_group_above_the_process_is_asked() {
        let unified = "30 23 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw\n22 1 8:1 / / rw - ext4 /dev/sda1 rw";
        let container = "40 36 0:36 /docker/ab /cg/memory ro - cgroup cgroup rw,memory\n41 36 0:37 / /cg/cpu ro - cgroup cgroup rw,cpu";
        for (groups, mounts, file, folders) in [
            (
                "0::/slurm/job_7/step_0",
                unified,
                "memory.max",
                &["/cg/slurm/job_7/step_0", "/cg/slurm/job_7", "/cg/slurm", "/cg"][..],
            ),
            ("0::/", unified, "memory.max", &["/cg"]),
            (
                "5:cpu:/x\n4:memory:/docker/ab/job\n0::/y",
                container,
                "memory.limit_in_bytes",
                &["/cg/memory/job", "/cg/memory"],
            ),
            ("", "", "", &[]),
        ] {
            let expected: Vec<_> = folders.iter().map(|folder| Path::new(folder).join(file)).collect();
            assert_eq!(limit_files(groups, mounts), expected);
        }
    }
}
