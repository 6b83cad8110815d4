"""Loaded as `sitecustomize`: holds the interpreter at the end of its start-up, and forks it for each run.

It imports nothing that start-up has not, and hides its own traces. Only the forks ever return from it.
"""

import os
import sys

HELPER = 3


def serve() -> None:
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
