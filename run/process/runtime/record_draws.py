"""Runs a generator and records or replays its draws: `python record_draws.py SCRIPT ARGS...`.

The draws are those of protocol.hpp.
"""

import atexit
import collections
import os
import random
import struct
import sys
import types
import zlib
from typing import Any, Callable, Deque, Dict, List, Optional

DRAW = struct.Struct("3Q")
MAX_DRAWS = 1 << 22
FLOAT_STEPS = 1 << 53


class Recorder:
    def __init__(self) -> None:
        given = os.pread(0, MAX_DRAWS * DRAW.size, 0)
        draws = list(DRAW.iter_unpack(given[: len(given) - len(given) % DRAW.size]))
        self.own_random = random.Random(draws[0][2]) if draws else None
        self.queues: Dict[int, Deque[int]] = collections.defaultdict(collections.deque)
        for site, _, value in draws[1:]:
            self.queues[site].append(value)
        self.recorded: List[bytes] = []
        self.is_drawing = False

    def draw(self, count: int, natural: Callable[[], int]) -> int:
        """A number below `count`. What `natural` draws on the way is not recorded again."""
        if self.is_drawing or not 0 < count <= 1 << 64:
            return natural()
        if len(self.recorded) == MAX_DRAWS - 1:
            os._exit(1)
        self.is_drawing = True
        site = current_site()
        if self.queues[site]:
            value = min(self.queues[site].popleft(), count - 1)
        else:
            value = self.own_random.randrange(count) if self.own_random else natural()
        self.is_drawing = False
        self.recorded.append(DRAW.pack(site, count - 1, value))
        return value

    def hand_back(self) -> None:
        os.ftruncate(0, 0)
        os.pwrite(0, b"".join(self.recorded), 0)


def current_site() -> int:
    """A hash of where the last few calls are, so that the callers of one helper are told apart."""
    places: List[int] = []
    frame: Optional[types.FrameType] = sys._getframe(3)
    while frame is not None and len(places) < 10 and frame.f_code.co_filename != __file__:
        places += (frame.f_lineno, frame.f_lasti)
        frame = frame.f_back
    return zlib.crc32(str(places).encode())


def intercept(recorder: Recorder) -> None:
    """Every function of `random` ends in one of these three."""
    engine: Any = random.Random
    below, fraction, bits = engine._randbelow, engine.random, engine.getrandbits
    engine._randbelow = lambda self, n: recorder.draw(n, lambda: int(below(self, n)))
    engine.getrandbits = lambda self, k: recorder.draw(1 << k, lambda: int(bits(self, k)))
    engine.random = (
        lambda self: recorder.draw(FLOAT_STEPS, lambda: int(fraction(self) * FLOAT_STEPS))
        / FLOAT_STEPS
    )
    for name in ("random", "getrandbits"):
        setattr(random, name, getattr(getattr(random, "_inst"), name))


def main() -> None:
    recorder = Recorder()
    intercept(recorder)
    atexit.register(recorder.hand_back)
    del sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[0]))
    with open(sys.argv[0], "rb") as file:
        code = compile(file.read(), sys.argv[0], "exec")
    exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})


main()
