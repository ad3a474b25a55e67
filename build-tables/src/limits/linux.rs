//! The memory that is left on Linux, within control groups too.

use std::fs;
use std::path::Path;

pub fn memory() -> Option<u64> {
    least_room(|path| fs::read_to_string(path).ok())
}

/// Where one version of control groups keeps its figures.
struct Controller {
    root: &'static str,
    limits: &'static [&'static str],
    usage: &'static str,
    /// The lines of `memory.stat` that count cached files, which give way when memory is wanted.
    cache: [&'static str; 2],
}

const VERSION_1: Controller = Controller {
    root: "/sys/fs/cgroup/memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};
const VERSION_2: Controller = Controller {
    root: "/sys/fs/cgroup",
    // Above `memory.high` a group is slowed to a crawl.
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// The least of Linux's available memory and what is left in this process's control groups and
/// their ancestors. A container sees its own group at the root.
fn least_room(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let machine = read(Path::new("/proc/meminfo")).and_then(|info| figure(&info, "MemAvailable:"));
    let mut rooms = Vec::from_iter(machine.map(|kib| 1024 * kib));
    for line in read(Path::new("/proc/self/cgroup")).unwrap_or_default().lines() {
        let (controller, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (VERSION_2, group),
            [_, "memory", group] => (VERSION_1, group),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let file = |name: &str| read(&Path::new(controller.root).join(group).join(name));
            let number = |name: &str| file(name)?.trim().parse::<u64>().ok();
            let stat = file("memory.stat").unwrap_or_default();
            let cache = controller.cache.iter().filter_map(|name| figure(&stat, name)).sum();
            let used = number(controller.usage).unwrap_or(0).saturating_sub(cache);
            let limits = controller.limits.iter().filter_map(|name| number(name));
            rooms.extend(limits.map(|limit| limit.saturating_sub(used)));
        }
    }
    rooms.into_iter().min()
}

/// The number after the word `name`.
fn figure(text: &str, name: &str) -> Option<u64> {
    text.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MACHINE: (&str, &str) = ("/proc/meminfo", "MemTotal: 9 kB\nMemAvailable:    8 kB\n");
    const NESTED: (&str, &str) = ("/proc/self/cgroup", "0::/user/job\n");

    fn room(files: &[(&str, &str)]) -> Option<u64> {
        least_room(|path| Some(files.iter().find(|(name, _)| Path::new(name) == path)?.1.into()))
    }

    #[test]
    fn the_tightest_limit_counts() {
        assert_eq!(room(&[]), None);
        let own = ("/sys/fs/cgroup/user/job/memory.max", "max\n");
        assert_eq!(room(&[MACHINE, NESTED, own]), Some(8192));
        for parent in ["/sys/fs/cgroup/user/memory.max", "/sys/fs/cgroup/user/memory.high"] {
            assert_eq!(room(&[MACHINE, NESTED, own, (parent, "5000\n")]), Some(5000));
        }
        let container = ("/proc/self/cgroup", "5:cpu:/\n4:memory:/docker/1f\n");
        let limit = ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "700\n");
        assert_eq!(room(&[MACHINE, container, limit]), Some(700));
    }

    #[test]
    fn what_a_group_uses_is_gone_but_for_cached_files() {
        let limit = ("/sys/fs/cgroup/user/memory.max", "5000\n");
        let usage = ("/sys/fs/cgroup/user/memory.current", "4000\n");
        let stat = ("/sys/fs/cgroup/user/memory.stat", "inactive_file 700\nactive_file 20\n");
        assert_eq!(room(&[MACHINE, NESTED, limit, usage]), Some(1000));
        assert_eq!(room(&[MACHINE, NESTED, limit, usage, stat]), Some(1720));
    }
}
