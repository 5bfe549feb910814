"""Serves forks of a warm interpreter: `python fork_server.py SCRIPT ARGS...`.

The requests and replies are those of protocol.hpp.
"""

import atexit
import gc
import os
import struct
import sys
import types

CONTROL = 198
REQUEST = struct.Struct("24s32s32s")
# Importing these has no effect that a script can see, and costs more than a small case does.
PRELOADED = """array bisect collections copy dataclasses decimal fractions functools heapq
itertools math operator random re string threading typing""".split()
# Their ends print nothing, and asking them would copy more of the server's pages.
SILENT = {list, tuple, dict, set, map, types.FunctionType, types.GeneratorType, types.ModuleType}


def preload(source: bytes, folder: str) -> None:
    for name in PRELOADED:
        if name.encode() in source and not os.path.exists(os.path.join(folder, name + ".py")):
            __import__(name)
    if hasattr(gc, "freeze"):
        gc.freeze()  # Or else each child's collector would copy every page.


def open_streams(paths: "list[bytes]") -> None:
    for stream, mode in enumerate((os.O_RDONLY, os.O_WRONLY)):
        pipe = os.open(paths[stream], mode)
        os.dup2(pipe, stream)
        os.close(pipe)


def serve_forks() -> None:
    """Returns only in the children."""
    while request := os.read(CONTROL, REQUEST.size):
        argument, *streams = (field.rstrip(b"\0") for field in REQUEST.unpack(request))
        child = os.fork()
        if child == 0:
            os.close(CONTROL)
            if argument:
                sys.argv[-1] = argument.decode()
            if streams[0]:
                open_streams(streams)
            return
        _, status, usage = os.wait4(child, 0)
        try:
            os.waitpid(-1, os.WNOHANG)
            left_behind = True
        except ChildProcessError:
            left_behind = False
        cpu = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(CONTROL, struct.pack("5q", status, cpu, usage.ru_maxrss, 0, left_behind))
    os._exit(0)


def needs_real_exit(modules_before: int) -> bool:
    """Whether tearing the interpreter down could print anything.

    The collector lists only what the script made, since all else was frozen.
    """
    return (
        not hasattr(gc, "freeze")
        or len(sys.modules) != modules_before
        or sys.stdout is not sys.__stdout__
        or any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())) - SILENT)
    )


def finish(status: int, modules_before: int) -> None:
    """Exits at once if that changes nothing: a real exit outlasts a small case."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if needs_real_exit(modules_before):
        sys.exit(status)
    for stream in (sys.stdout, sys.stderr):
        if not stream.closed:
            stream.flush()
    os._exit(status)


def main() -> None:
    del os.environ["LOCKSTEP_FORK_SERVER"]
    del sys.argv[0]
    path = sys.argv[0]
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec")
    folder = os.path.dirname(os.path.realpath(path))
    preload(source, folder)
    sys.path[0] = folder
    sys.modules["fork_server"] = sys.modules["__main__"]
    serve_forks()
    script = sys.modules["__main__"] = types.ModuleType("__main__")
    script.__file__ = path
    script.__dict__["__builtins__"] = sys.modules["builtins"]
    modules_before = len(sys.modules)
    status = 0
    try:
        exec(code, script.__dict__)
    except SystemExit as request:
        if request.code is not None and not isinstance(request.code, int):
            raise
        status = request.code or 0
    finish(status, modules_before)


main()
