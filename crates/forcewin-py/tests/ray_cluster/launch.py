"""Runs jobs.py so that Ray reaches loopback alone and leaves no process behind."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from time import sleep

import psutil

HERE = Path(__file__).parent

SETTINGS = {
    # Despite its name, this holds on Linux too. Without it, Ray finds its address by the route to
    # a public name server, even if it is given 127.0.0.1.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_enable_metrics_collection": "0",
    # On a busy machine, Ray must neither kill workers of its own accord nor give up on slow ones.
    "RAY_memory_monitor_refresh_ms": "0",
    "RAY_raylet_start_wait_time_s": "120",
    "RAY_gcs_server_port_wait_time_s": "120",
    "RAY_worker_register_timeout_seconds": "240",
}


def own_network():
    """The start of a command that runs in a network namespace, or nothing if none is allowed."""
    unshare = ["unshare", "--net", *["--map-root-user"] * (os.geteuid() != 0)]
    # Some systems allow the namespace, but no change to it.
    probe = [sys.executable, HERE / "loopback.py", "true"]
    with suppress(FileNotFoundError):
        if subprocess.run([*unshare, *probe], capture_output=True).returncode == 0:
            return [*unshare, *probe[:-1]]
    return []


def run_jobs(home, prefix):
    # With usage reports off, Ray still asks three clouds' metadata services which of them it is
    # on, unless this file describes the cluster.
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    # Little is inherited, so that no proxy, credential or address of another cluster gets in.
    inherited = {
        name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ
    }
    places = {"HOME": home, "TMPDIR": home, "RAY_TMPDIR": home, "PYTHONPATH": HERE}
    driver = subprocess.Popen(
        [*prefix, sys.executable, HERE / "jobs.py"],
        cwd=home,
        env=inherited | places | SETTINGS,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        # This limit only ends a hang.
        assert driver.wait(timeout=600) == 0
    finally:
        end_session(driver.pid)
        driver.wait()


def end_session(leader):
    # Ray's workers leave the process group, but not the session.
    while living := [each for each in psutil.process_iter() if lives_in(each, leader)]:
        for process in living:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        sleep(0.05)


def lives_in(process, session):
    try:
        return os.getsid(process.pid) == session and process.status() != psutil.STATUS_ZOMBIE
    except (OSError, psutil.NoSuchProcess):
        return False
