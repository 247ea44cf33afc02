"""Interpreters as WebAssembly instances. This runs in worker processes only, since wasmtime can crash its host."""

import functools
import queue
import re
import tempfile
import threading
from time import process_time
from typing import Any

from lizzy_rewards.workers.code.build import new_engine
from lizzy_rewards.workers.code.guest.referee.session import Limits, Stopped, Usage
from lizzy_rewards.workers.code.guest.wire import LONGEST_MESSAGE

_current = threading.local()  # the instance that this thread runs


class Instance:
    """A new interpreter with no files, network or environment.

    It has a thread of its own, so that it can wait in the middle of a call while the other one answers.
    """

    def __init__(self, runtime: "_Runtime", limits: Limits, stdin: str | None) -> None:
        self._runtime = runtime
        self._limits = limits
        self._stdin = None if stdin is None else stdin.encode(errors="replace")
        self._stdout = bytearray()
        self._written = 0
        self._refusal: Stopped | None = None
        self._inbox: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[str | BaseException] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._store = self._new_store()
        self._thread.start()

    def send(self, message: str) -> None:
        self._inbox.put(message)

    def receive(self, timeout_s: float) -> str | None:
        try:
            reply = self._outbox.get(timeout=timeout_s)
        except queue.Empty:
            return None
        if isinstance(reply, BaseException):
            raise reply
        if self._refusal:
            raise self._refusal
        if len(reply) > LONGEST_MESSAGE:
            raise Stopped("its result is too large")
        return reply

    def printed(self) -> str:
        return self._stdout.decode(errors="replace")

    def close(self) -> None:
        """Call once the engine's epoch has moved on, which stops it wherever it is."""
        self._inbox.put(None)
        self._thread.join()
        self._store.close()

    def exchange(self, message: str) -> str:
        self._outbox.put(message)
        answer = self._inbox.get()
        if answer is None:
            self._inbox.put(None)
        return answer or ""

    def refuse(self, reason: Stopped) -> None:
        self._refusal = reason
        self._runtime.engine.increment_epoch()

    def _new_store(self) -> Any:
        import wasmtime

        wasi = wasmtime.WasiConfig()
        wasi.stdout_custom = self._print
        wasi.stderr_custom = functools.partial(self._print, keep=False)
        if self._stdin is not None:
            with tempfile.NamedTemporaryFile() as file:  # Programs read it through open(0) too.
                file.write(self._stdin)
                file.flush()
                wasi.stdin_file = file.name
        store = wasmtime.Store(self._runtime.engine)
        store.set_wasi(wasi)
        store.set_limits(memory_size=self._limits.memory_bytes)
        store.set_epoch_deadline(1)
        return store

    def _run(self) -> None:
        import wasmtime

        _current.instance = self
        runtime = self._runtime
        try:
            run: Any = runtime.linker.instantiate(self._store, runtime.component).get_func(
                self._store, runtime.run
            )
            for message in iter(self._inbox.get, None):
                reply = run(self._store, message, float(self._limits.test_s), len(self._stdin or b""))
                run.post_return(self._store)
                self._outbox.put(reply)
        except (wasmtime.WasmtimeError, wasmtime.Trap) as error:
            self._outbox.put(self._refusal or _why(error))
        except Exception as error:
            self._outbox.put(self._refusal or error)

    def _print(self, data: bytes, keep: bool = True) -> None:
        self._written += len(data)
        if self._written > self._limits.output_bytes:
            self.refuse(Stopped(f"it printed more than {self._limits.output_bytes:,} bytes"))
        elif keep:
            self._stdout += data


class Instances:
    def __init__(self, file: str, limits: Limits) -> None:
        self._runtime = _runtime(file)
        self._limits = limits
        self._started: list[Instance] = []

    def start(self, stdin: str | None = None) -> Instance:
        self._started.append(Instance(self._runtime, self._limits, stdin))
        return self._started[-1]

    def usage(self) -> Usage:
        return Usage(process_time(), is_waiting=False)

    def clear(self) -> None:
        self._runtime.engine.increment_epoch()
        while self._started:
            self._started.pop().close()


def _why(error: BaseException) -> Stopped:
    cause = str(error).rpartition("Caused by")[2]
    if re.search("stack exhausted|out of bounds memory", cause):
        return Stopped("it recursed more deeply than this runtime can", "unsupported")
    return Stopped(
        "it exited" if "xit" in cause else "it crashed the interpreter, perhaps for want of memory"
    )


class _Runtime:
    def __init__(self, file: str) -> None:
        from wasmtime.component import Component, Linker

        self.engine = new_engine()
        self.component = Component.deserialize_file(self.engine, file)
        self.run: Any = self.component.get_export_index("run")
        self.linker = Linker(self.engine)
        self.linker.add_wasip2()
        self.linker.allow_shadowing = True
        imports = self.component.type.imports(self.engine)
        with self.linker.root() as root:
            root.add_func("call", lambda _, message: _current.instance.exchange(message))
            # A wait takes no CPU time, so nothing would end it.
            with root.add_instance(next(name for name in imports if "monotonic-clock" in name)) as clock:
                clock.add_func("now", lambda _: int(process_time() * 1e9))
                clock.add_func("resolution", lambda _: 1000)
                for name in ("subscribe-duration", "subscribe-instant"):
                    clock.add_func(name, _refuse_to_wait)


def _refuse_to_wait(*_: Any) -> None:
    refusal = Stopped("it waits on a timer or a thread, which this runtime cannot", "unsupported")
    _current.instance.refuse(refusal)
    raise RuntimeError(refusal)


_runtime = functools.cache(_Runtime)
