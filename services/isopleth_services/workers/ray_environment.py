"""The environment that Ray needs before it is imported. Nothing in this project starts Ray without it.

On its defaults Ray probes cloud metadata addresses, even with usage statistics and the dashboard off; finds its own
address through a public DNS server; and listens on every interface.
"""

import os
import secrets
from pathlib import Path

from isopleth.compiled import cache_root

QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "disabled://none",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # or under `uv run` it uploads the folder and builds a second environment
    "RAY_AUTH_MODE": "token",
}
LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}  # despite its name, this holds on Linux too


def one_machine(folder: Path) -> dict[str, str]:
    """For a Ray that listens and connects on loopback only. `folder` is private, and short enough for sockets."""
    (folder / "ray_bootstrap_config.yaml").write_text("{}")  # where HOME holds this file, Ray skips the probe
    # Moving HOME must not move the caches.
    caches = {
        "NUMBA_CACHE_DIR": str(cache_root()),
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache"),
    }
    private = {"HOME": str(folder), "RAY_TMPDIR": str(folder), "RAY_AUTH_TOKEN": secrets.token_hex(32)}
    return QUIET | LOOPBACK_ONLY | caches | private
