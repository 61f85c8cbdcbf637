"""Running a command where it can reach nothing, and seeing which addresses it tries."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import PATIENCE, Process

LOOPBACK = {"127.0.0.1", "::1"}
_RAISE_LO_AND_RUN = """
import fcntl, os, socket, struct, sys
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
os.execvp(sys.argv[1], sys.argv[1:])
"""
_ADDRESS = re.compile(r'(?:inet_addr\(|inet_pton\(AF_INET6, )"(?:::ffff:)?([^"]+)"')


def run_cut_off(command, environment, folder):
    """In a network namespace that has only `lo`. Returns the output, and every address that a system call named."""
    namespace = ["unshare", "--net", *([] if os.geteuid() == 0 else ["--map-root-user"])]
    if not (shutil.which("strace") and shutil.which("unshare")) or subprocess.run([*namespace, "true"]).returncode:
        pytest.skip("This needs strace, and a machine that allows network namespaces.")
    trace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=bind,connect,sendto,sendmsg", "-o", folder / "calls"]
    process = Process([*namespace, sys.executable, "-c", _RAISE_LO_AND_RUN, *trace, *command], folder / "cut-off.log")
    process.environment = environment
    try:
        assert process.start().popen.wait(2 * PATIENCE) == 0, process.output()
    finally:
        process.kill_family()
    return process.output(), set(_ADDRESS.findall((folder / "calls").read_text()))
