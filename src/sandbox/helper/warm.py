"""Loaded as `sitecustomize`: holds the interpreter at the end of its start-up, and forks it for each run.

Only the forks ever return from here. They also skip two things that cost more than a small program
does, where that cannot change what it does: its opening imports, and tearing the interpreter down.
"""

import _thread
import _weakref
import os
import sys

HELPER = 3

# Importing one of these has no effect that a fork would miss.
PRELOADABLE = (
    "__future__ array bisect collections collections.abc copy dataclasses decimal enum fractions functools "
    "heapq io itertools math operator os queue random re string sys threading time typing"
).split()


def borrow(name: str) -> "types.ModuleType":
    """Imports a built-in module without the script finding it imported."""
    loaded = name in sys.modules
    module = __import__(name)
    if not loaded:
        del sys.modules[name]
    return module


def opening_imports(source: str) -> "typing.Iterator[str]":
    """The modules that a script imports before it does anything else."""
    quote = None
    for line in source.splitlines():
        words = line.partition("#")[0].replace(",", " , ").split()
        if quote:
            quote = None if quote in line else quote
        elif line.startswith(('"""', "'''")):
            quote = None if line[:3] in line[3:] else line[:3]
        elif words[:1] == ["from"]:
            yield from words[1:2]
        elif words[:1] == ["import"]:
            yield from (name for before, name in zip(words, words[1:]) if before in ("import", ","))
        elif words:
            return


def preload() -> None:
    try:
        with open(sys.argv[0], "rb") as script:
            source = script.read(4096).decode("latin-1")
        neighbours = os.listdir(os.path.dirname(os.path.realpath(sys.argv[0])))
    except OSError:
        # It will be put in the scratch folder, and may differ from run to run.
        return
    if any(name.partition(".")[0] in sys.stdlib_module_names for name in neighbours):
        return
    for name in opening_imports(source):
        if name not in PRELOADABLE:
            return
        __import__(name)


class QuickExit:
    """Dies when the last `atexit` handler has run, and ends the process there if nothing is left to do."""

    def __init__(self) -> None:
        self.gc = borrow("gc")
        self.most_blocks = sys.getallocatedblocks() + 100000
        # From here on, the collector lists only what a run made.
        self.gc.freeze()

    def __del__(self) -> None:
        try:
            if self.ran_to_the_end() and not self.has_unfinished_business():
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(0)
        except BaseException:
            # The ordinary way out reports whatever is worth reporting.
            pass
        self.gc.unfreeze()

    def ran_to_the_end(self) -> bool:
        """CPython gives a script its loader before it starts, and takes back two names unless it exits."""
        names = vars(sys.modules["__main__"])
        started = type(names["__loader__"]).__name__ == "SourceFileLoader"
        return started and "__file__" not in names and "__cached__" not in names and not hasattr(sys, "last_value")

    def has_unfinished_business(self) -> bool:
        """Whether tearing down might run code or flush a file, or there is too much to look through."""
        redirected = sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__
        if redirected or _thread._count() or "_ctypes" in sys.modules or sys.getallocatedblocks() > self.most_blocks:
            return True
        objects = self.gc.get_objects()
        kinds = set(map(type, objects)) - {QuickExit}
        references = [item for item in objects if type(item) is _weakref.ref]
        return (
            not kinds.isdisjoint((_weakref.ProxyType, _weakref.CallableProxyType))
            or any("__del__" in vars(base) for kind in kinds for base in kind.__mro__)
            or any(type(reference.__callback__) not in (type(None), type(len)) for reference in references)
        )


def serve() -> None:
    if sys.implementation.name == "cpython" and sys.version_info >= (3, 10):
        preload()
        borrow("atexit").register(id, QuickExit())
    # A fork could reach these through /proc, and leave something there for the next.
    os.closerange(0, HELPER)
    had_resource = "resource" in sys.modules
    os.write(HELPER, b"ready")
    while os.read(HELPER, 1):
        pid = os.fork()
        if pid == 0:
            os.close(HELPER)
            if not had_resource:
                # `wait4` imports it.
                sys.modules.pop("resource", None)
            # The helper stops this call, and puts the run's streams in place.
            os.setpgid(0, 0)
            return
        _, status, usage = os.wait4(pid, 0)
        microseconds = round((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(HELPER, b"%d %d %d" % (status, microseconds, usage.ru_maxrss))
    os._exit(0)


folder = os.environ.pop("PYTHONPATH")
sys.path.remove(folder)
sys.path_importer_cache.pop(folder, None)
del sys.modules["sitecustomize"]
try:
    # The installation's own. If it has none, `site` expects the error.
    import sitecustomize
finally:
    serve()
