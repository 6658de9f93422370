"""How many workers this machine has room for. On Linux, a container or a job scheduler may grant only a part of it."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

import psutil

from linclass.rendering.job import RenderJob

MOST_WORKERS = 8
MEMBERSHIPS = Path("/proc/self/cgroup")
CONTROL_GROUPS = Path("/sys/fs/cgroup")


def usual_workers(job: RenderJob) -> int:
    """One for each core, as far as memory goes."""
    return max(1, min(usable_cores(), usable_memory() // worker_memory(job), MOST_WORKERS))


def worker_memory(job: RenderJob) -> int:
    """About how many bytes a worker needs: for Manim, for its canvas and encoder, and for the arrays of its story."""
    samples = sum(dataset.samples.nbytes for dataset in job.datasets)
    return 200_000_000 + 80 * job.quality.width * job.quality.height + 3 * samples


def usable_cores() -> int:
    limits = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    for group in _control_groups("cpu"):
        match _numbers(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                limits.append(math.ceil(quota / period))
    return min(limits)


def usable_memory() -> int:
    """The bytes that are left for processes besides this one."""
    limits = [int(psutil.virtual_memory().available)]
    own = psutil.Process().memory_info().rss
    for group in _control_groups("memory"):
        limits += [limit - own for limit in _numbers(group, "memory.max", "memory.limit_in_bytes")]
    return min(limits)


def _control_groups(controller: str) -> Iterator[Path]:
    """The folders of the groups that this process is in, and of those above them, whose limits hold too."""
    lines = MEMBERSHIPS.read_text().splitlines() if MEMBERSHIPS.exists() else []
    for line in lines:
        _, controllers, name = line.split(":", 2)
        # Version 1 has a tree for each controller. Version 2 has one tree, and names none.
        if not controllers or controller in controllers.split(","):
            group = Path(name.lstrip("/"))
            for level in group, *group.parents:
                yield CONTROL_GROUPS / controllers / level


def _numbers(group: Path, *names: str) -> list[int]:
    """The numbers in those of these files that the group has. "max" and -1 mean no limit, and are left out."""
    files = [group / name for name in names if os.access(group / name, os.R_OK)]
    return [int(word) for file in files for word in file.read_text().split() if word.isdigit()]
