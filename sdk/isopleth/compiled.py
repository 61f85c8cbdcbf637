"""How kernels are compiled, and where the machine code is kept."""

import hashlib
import inspect
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
import platformdirs


def cache_root() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("isopleth"))


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that releases the GIL and follows IEEE arithmetic."""
    return _compile(function)


def vector_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A kernel whose sums may be reordered, so that they vectorise. NaN and infinity still propagate.

    numba optimises a kernel again inside each caller, and which copy runs depends on what came from the cache. With
    `nsz` or `arcp`, each pass would rearrange the arithmetic anew, and a first run would differ from the later ones.
    """
    return _compile(function, fastmath={"reassoc", "contract"})


def inline_kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A few lines that are pasted into their callers; numba would otherwise compile them for each literal argument."""
    return _compile(function, inline="always")


def _compile[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    options.setdefault("fastmath", False)  # left unsaid, it is inherited from whichever caller compiles first
    options |= {"cache": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    compiler = numba.njit(**options)
    config: Any = numba.config
    users_folder = config.CACHE_DIR
    config.CACHE_DIR = str(cache_root() / _fingerprint(Path(inspect.getfile(function)).parent))
    try:
        return cast(Function, compiler(function))
    finally:
        config.CACHE_DIR = users_folder


@cache
def _fingerprint(package: Path) -> str:
    """numba notices edits to a kernel's own file only, so the folder is named after all that it may call."""
    called = ["formulas", *{"design": ["alloys"], "equations": ["evolution"]}.get(package.name, [])]
    folders = {package, *(Path(__file__).parent / name for name in called)}
    files = sorted(file for folder in folders for file in folder.glob("*.py"))
    sources = [source for file in files if b"isopleth.compiled" in (source := file.read_bytes())]
    return hashlib.sha256(b"".join([Path(__file__).read_bytes(), *sources])).hexdigest()[:16]
