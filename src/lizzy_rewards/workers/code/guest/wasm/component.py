"""The WebAssembly component. All that runs on import goes into the snapshot from which instances start."""

import atexit
import gc

import wit_world

from ..interpreter import Interpreter
from . import adapting, modules

modules.import_all()
adapting.adapt()
atexit._clear()
_interpreter = Interpreter(wit_world.call)
gc.collect()
gc.freeze()  # A collection would touch, and so copy, every page of the snapshot.


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def run(self, request: str, sleep_s: float, stdin_bytes: int) -> str:
        adapting.instance.sleep_left_s = sleep_s
        adapting.instance.stdin_bytes = stdin_bytes
        return _interpreter.answer(request)
