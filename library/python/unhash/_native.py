"""Loads the shared library, and declares what unhash.h does."""

import ctypes
import os
import sys
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path

from ._errors import ERROR_OF_STATUS


class Key(ctypes.Structure):
    _fields_ = [("low", c_uint64), ("high", c_uint64)]


class Member(ctypes.Structure):
    _fields_ = [("key", Key), ("bytes", c_char_p), ("size", c_size_t)]


class Event(ctypes.Structure):
    _fields_ = [("kind", c_int), ("text", c_char_p), ("seconds", c_double),
                ("share_done", c_double)]


Listener = ctypes.CFUNCTYPE(None, c_void_p, POINTER(Event))
# Either kind of source. Its second argument is the address of the item to fill in.
Source = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)


def library_path() -> Path:
    """pip installs the library beside the program, in a folder above this one."""
    if chosen := os.environ.get("UNHASH_LIBRARY"):
        return Path(chosen).absolute()
    places = (["Scripts/unhash.dll", "bin/unhash.dll"] if sys.platform == "win32"
              else ["lib/libunhash.so.0"])
    # The deepest layout is PREFIX/lib/python3.10/site-packages/unhash/_native.py.
    for prefix in Path(__file__).absolute().parents[1:5]:
        for place in places:
            if (prefix / place).is_file():
                return prefix / place
    raise ImportError(f"no folder above {__file__} holds {places[0]}: install unhash's wheel, "
                      "or set UNHASH_LIBRARY to that file")


library = ctypes.CDLL(str(library_path()))

# Each of these returns a status.
for name, arguments in {
    "hash": [c_char_p, c_char_p, POINTER(Key)],
    "open": [c_char_p, c_char_p, POINTER(c_void_p)],
    "add_keys": [c_void_p, c_void_p, c_size_t, c_char_p],
    "import": [c_void_p, POINTER(c_char_p), c_size_t, c_char_p],
    "harvest": [c_void_p, POINTER(c_char_p), c_size_t, c_char_p],
    "add_members": [c_void_p, Source, c_void_p, c_char_p],
    "learn": [c_void_p, c_char_p, c_char_p],
    "guess": [c_void_p, Source, c_void_p, c_char_p],
    "accept": [c_void_p, c_char_p, c_char_p],
    "reject": [c_void_p, c_char_p, c_char_p],
    "recover": [c_void_p, c_char_p],
    "search": [c_void_p, c_char_p, c_char_p],
    "look_up": [c_void_p, c_void_p, c_size_t, c_char_p],
    "export": [c_void_p, c_char_p],
}.items():
    getattr(library, f"unhash_{name}").argtypes = arguments
library.unhash_listen.argtypes = [c_void_p, Listener, c_void_p]
library.unhash_close.argtypes = library.unhash_cancel.argtypes = [c_void_p]
library.unhash_listen.restype = library.unhash_close.restype = library.unhash_cancel.restype = None
library.unhash_reply.restype = library.unhash_version.restype = c_char_p

VERSION: str = library.unhash_version().decode()


def call(function: str, *arguments: object) -> str:
    """Returns the reply of unhash_FUNCTION, or raises it."""
    status = getattr(library, f"unhash_{function}")(*arguments)
    reply: bytes = library.unhash_reply()
    if status != 0:
        raise ERROR_OF_STATUS[status](reply.decode(errors="backslashreplace"))
    return reply.decode(errors="surrogateescape")
