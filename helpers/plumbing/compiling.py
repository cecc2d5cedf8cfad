"""numba's `njit`, with the compiled code kept wherever this user may write."""

from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from helpers.errors import WordspaceError
from helpers.plumbing.cancelling import give_way
from helpers.plumbing.files import check_writable

Kernel = Callable[..., Any]


def njit(**options: Any) -> Callable[[Kernel], Kernel]:
    """Compile a kernel on its first call. With nowhere to keep it, each process does so anew."""
    return lambda kernel: _LazyKernel(kernel, options)


class _LazyKernel:
    """Compiles on its first call, so that a notebook that calls no kernel never imports numba."""

    def __init__(self, kernel: Kernel, options: dict[str, Any]) -> None:
        self._kernel, self._options = kernel, options
        update_wrapper(self, kernel)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        give_way()
        return self.compiled(*arguments, **named)

    @cached_property
    def compiled(self) -> Kernel:
        import numba

        code, names = self._kernel.__code__, self._kernel.__globals__
        for name in code.co_names:  # Compiled code can call only other compiled code.
            if isinstance(callee := names.get(name), _LazyKernel):
                names[name] = callee.compiled
        keep = _arrange_cache(Path(code.co_filename).parent)
        return numba.njit(self._kernel, cache=keep, **self._options)


@cache
def _arrange_cache(kernels: Path) -> bool:
    """Make the first place that numba tries a writable one, and say whether there is any.

    Left to search, numba raises if it finds none, and on Windows it tries a protected folder
    again without end (numba 8755).
    """
    import numba

    config: Any = numba.config  # Its settings are made as it is imported, so mypy sees none.
    first = Path(config.CACHE_DIR or kernels / "__pycache__")
    if _writable(first):
        return True
    own = user_cache_path("numba", appauthor=False)
    if not _writable(own):
        return False
    config.CACHE_DIR = str(own)
    return True


def _writable(folder: Path) -> bool:
    try:
        check_writable(folder / "trial", make_folder=True)
    except WordspaceError:
        return False
    return True
