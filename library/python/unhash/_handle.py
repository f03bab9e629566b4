"""Calls the library for one open game.

Python acts on Ctrl-C only while its main thread runs Python code. So a call that may take long
runs on a worker thread, while the caller's thread waits, runs the caller's generator and callback,
and cancels the call if any of those raises.
"""

import contextlib
import ctypes
import threading
import warnings
import weakref
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from queue import Empty, SimpleQueue
from typing import Any, Literal

from . import _native
from ._errors import InputWarning, UsageError
from ._native import library
from ._records import Event

Progress = Callable[[Event], object] | None
# Items for a source to hand to the library, in lists, since passing between threads is slow.
Batches = Iterator[Sequence[Any]]
# What a worker tells the caller's thread.
Message = Event | Literal["wants a batch", "done"]

EVENT_KINDS: list[Literal["progress", "note", "warning"]] = ["progress", "note", "warning"]
POLL_SECONDS = 0.05  # On Windows, Ctrl-C does not end a wait.
worker = threading.local()  # Its `messages` are those of the call that this worker is making.


def pass_event_on(_: int, told: Any) -> None:
    event = told.contents
    worker.messages.put(Event(EVENT_KINDS[event.kind], event.text.decode(errors="backslashreplace"),
                              event.seconds, event.share_done))


LISTENER = _native.Listener(pass_event_on)


class Feed:
    """Carries batches from the caller's thread to the library's source, one batch ahead."""

    def __init__(self, batches: Batches) -> None:
        self._batches = batches
        self._queue: SimpleQueue[Sequence[Any] | None] = SimpleQueue()
        self._items = self._received_items()
        self._aborted = False
        self.has_failed = False

    def send_batch(self) -> None:
        try:
            self._queue.put(next(self._batches, None))
        except Exception:
            self.has_failed = True
            raise

    def abort(self) -> None:
        self._aborted = True
        self._queue.put(None)

    def fill_in(self, _: int, address: int) -> int:
        """The source. Each item lives on in the suspended generator until the next is asked for."""
        item = next(self._items, None)
        if item is None:
            return -1 if self._aborted else 0
        ctypes.memmove(address, ctypes.byref(item), ctypes.sizeof(item))
        return 1

    def _received_items(self) -> Iterator[Any]:
        worker.messages.put("wants a batch")
        while (batch := self._queue.get()) is not None:
            worker.messages.put("wants a batch")
            yield from batch


class Handle:
    def __init__(self, path: bytes, options: bytes | None) -> None:
        self._game = ctypes.c_void_p()
        _native.call("open", path, options, ctypes.byref(self._game))
        library.unhash_listen(self._game, LISTENER, None)
        self._free = weakref.finalize(self, library.unhash_close, self._game)
        # At exit a thread may still be inside a call, and the system frees all the same.
        self._free.atexit = False
        self._workers = ThreadPoolExecutor(max_workers=64, thread_name_prefix="unhash")
        self._lock = threading.RLock()  # Guards the next two. A signal handler may come in again.
        self._users = 0
        self._closed = False
        self._caller = threading.local()

    def read(self, function: str, *arguments: object) -> str:
        """Makes a call on this thread."""
        with self._lock:
            if self._closed:
                raise UsageError("the game is closed")
            self._users += 1
        try:
            return _native.call(function, self._game, *arguments)
        finally:
            with self._lock:
                self._users -= 1
                self._free_if_unused()

    def run(self, function: str, *arguments: object, progress: Progress = None,
            batches: Batches | None = None) -> str:
        """Makes a call on a worker. With `batches`, a source of them is its first argument."""
        if self._closed:
            raise UsageError("the game is closed")
        if getattr(self._caller, "is_feeding", False):
            raise UsageError("a game cannot be changed while this thread feeds it from a generator")
        messages: SimpleQueue[Message] = SimpleQueue()
        feed = Feed(batches or iter(()))
        if batches:
            arguments = (_native.Source(feed.fill_in), None, *arguments)

        def work() -> str:
            worker.messages = messages
            return self.read(function, *arguments)

        call = self._workers.submit(work)
        try:
            call.add_done_callback(lambda _: messages.put("done"))
            self._caller.is_feeding = batches is not None
            serve(messages, feed, progress)
        except BaseException:
            feed.abort()
            # A source ends its own call, where cancelling would end those of other threads too.
            if feed.has_failed:
                wait([call])
            self._end(call)
            raise
        finally:
            self._caller.is_feeding = False
        return call.result()

    def cancel(self) -> None:
        with self._lock:
            if self._free.alive:
                library.unhash_cancel(self._game)

    def close(self) -> None:
        """Cancels the calls of other threads. The last of those to end frees the game."""
        with self._lock:
            self._closed = True
            self.cancel()
            self._free_if_unused()
        self._workers.shutdown(wait=False)

    def _free_if_unused(self) -> None:
        if self._closed and self._users == 0:
            self._free()

    def _end(self, call: Future[str]) -> None:
        """It cancels again and again, because the call may not have begun yet."""
        while not call.done():
            self.cancel()
            wait([call], POLL_SECONDS)


def serve(messages: SimpleQueue[Message], feed: Feed, progress: Progress) -> None:
    """Does on the caller's thread what a call asks for, until it is done."""
    while True:
        message = None
        with contextlib.suppress(Empty):
            message = messages.get(timeout=POLL_SECONDS)
        if message == "done":
            return
        if message == "wants a batch":
            feed.send_batch()
        elif isinstance(message, Event) and progress:
            progress(message)
        elif isinstance(message, Event) and message.kind == "warning":
            warnings.warn(message.text, InputWarning, stacklevel=4)
