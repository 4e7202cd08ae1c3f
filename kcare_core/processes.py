"""Identifying, measuring and prioritising processes, and tying a node's life to its launcher's."""

import contextlib
import ctypes
import fcntl
import os
import signal
import time
from pathlib import Path

import psutil

LAUNCHER_PID = "KCARE_LAUNCHER_PID"
"""The environment variable by which a node knows that `kcare` or a launch file started it."""
PR_SET_PDEATHSIG = 1
SAME_START_S, TRIM_S = 0.005, 10.0
LOWEST_PRIORITY, LOW_PRIORITY, URGENT = 19, 5, -10


def born(pid: int) -> float:
    """Return when a process started, in seconds after boot.

    A pid can be reused, but a pid together with this time is unique.
    """
    return psutil.Process(pid).create_time() - psutil.boot_time()


def age_s(pid: int | None = None) -> float:
    """Return how long a process has run, by default this one. psutil's is off by up to 1 s."""
    return time.clock_gettime(time.CLOCK_BOOTTIME) - born(pid or os.getpid())


def cpu_s(*processes: psutil.Process) -> float:
    """Return the total user and system CPU seconds of these processes."""
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def runs(pid: int, started: float) -> bool:
    """Return whether the process with this pid and start time is running on this machine."""
    try:
        same = abs(born(pid) - started) < SAME_START_S
        return same and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def queued_s(pid: int) -> float:
    """Return the total seconds for which a process's threads have waited for a core."""
    total_ns = 0
    with contextlib.suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            total_ns += int((thread / "schedstat").read_text().split()[1])
    return total_ns / 1e9


def kill(pid: int, started: float) -> None:
    """Kill a process, but only if it is still the one with this start time."""
    with contextlib.suppress(psutil.Error):
        if runs(pid, started):
            psutil.Process(pid).kill()


def free_orphaned_memory() -> None:
    """Remove the Fast DDS segments of killed processes. A live one locks its `_el` file."""
    for segment in Path("/dev/shm").glob("fastrtps_" + "[0-9a-f]" * 16):
        lock = segment.with_name(f"{segment.name}_el")
        with contextlib.suppress(OSError), lock.open() as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            segment.unlink()
            lock.unlink()


def keep_trimming() -> None:
    """Give free heap memory back to the system every TRIM_S. Run this on its own thread.

    It never returns. An untrimmed heap stays as large as it was at its peak.
    """
    while True:
        time.sleep(TRIM_S)
        ctypes.CDLL(None).malloc_trim(0)


def yield_cpu() -> None:
    """Give this process the lowest priority, so it gets only the CPU that the others leave."""
    os.setsid()
    set_niceness(LOWEST_PRIORITY)


def set_niceness(niceness: int) -> None:
    """Set this process's niceness, if that is permitted. Threads already running keep theirs."""
    with contextlib.suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, 0, niceness)
        if os.getsid(0) == os.getpid():  # Linux shares the CPU among sessions first.
            Path("/proc/self/autogroup").write_text(str(niceness))


def die_with(parent: int) -> None:
    """Have the kernel kill this process when its parent ends, however that happens."""
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if parent not in (process.pid for process in psutil.Process().parents()):
        raise SystemExit("the parent process has ended")
