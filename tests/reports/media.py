"""Writes pictures, sounds and archives from their specifications, and reads an archive back."""

import ctypes
import io
import struct
import wave
import zlib
from pathlib import Path

XXH64 = ctypes.CFUNCTYPE(ctypes.c_uint64, ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64)(
    ("XXH64", ctypes.CDLL("libxxhash.so.0")))


def png(width, height, colour=(255, 0, 0, 255), rows=None):
    """With `rows`, only so many are there."""
    def chunk(kind, data):
        return (struct.pack(">I", len(data)) + kind + data
                + struct.pack(">I", zlib.crc32(kind + data)))

    pixels = (b"\0" + bytes(colour) * width) * (height if rows is None else rows)
    header = struct.pack(">IIB4B", width, height, 8, 6, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b""))


def tga(width, height, pixels):
    """`pixels` are RGBA from the top left. The file has them as BGRA from the bottom left."""
    rows = [pixels[width * y:width * (y + 1)] for y in reversed(range(height))]
    return (struct.pack("<2xB9xHHBB", 2, width, height, 32, 8)
            + bytes(value for row in rows for r, g, b, a in row for value in (b, g, r, a)))


def dds(width, height, data, four_cc=None, dxgi=None, masks=(0, 0, 0, 0), bits=0, mipmaps=1):
    four_cc = b"DX10" if dxgi else four_cc
    header = struct.pack("<4s7I44xII4s5I20x", b"DDS ", 124, 0x21007, height, width, 0, 0, mipmaps,
                         32, 4 if four_cc else 0x41, four_cc or b"", bits, *masks)
    return header + (struct.pack("<5I", dxgi, 3, 0, 1, 0) if dxgi else b"") + data


def packed(*fields):
    """A block of 128 bits from (value, width) fields, the first in the lowest bits."""
    block = shift = 0
    for value, width in fields:
        block, shift = block | value << shift, shift + width
    return block.to_bytes(16, "little")


def solid_block(kind, red, green):
    """An opaque block in which each of the two channels is full or empty."""
    colour = struct.pack("<HHI", 0xF800 * red | 0x07E0 * green, 0, 0)
    level = [bytes([255 * value]) * 2 + bytes(6) for value in (red, green, 1)]
    ends = [red, red, green, green, 0, 0, 1, 1]
    return {
        "bc1": colour, "bc2": b"\xFF" * 8 + colour, "bc3": level[2] + colour, "bc4": level[0],
        "bc5": level[0] + level[1],
        "bc6": packed((3, 5), *[(1023 * value, 10) for value in (red, green, 0) * 2]),
        "bc7": packed((64, 7), *[(127 * value, 7) for value in ends], (3, 2)),
    }[kind]


def wav(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * int(8000 * seconds)))
    return file.getvalue()


def key_of(name):
    folded = name.encode().lower()
    return f"{XXH64(folded, len(folded), 0):016x}"


def write_wad(file, members):
    """A Riot WAD, which keeps only the XXH64 of each name."""
    rows = sorted((int(key_of(name), 16), data) for name, data in members.items())
    table, offset = b"", 272 + 32 * len(rows)
    for key, data in rows:
        table += struct.pack("<QIII12x", key, offset, len(data), len(data))
        offset += len(data)
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_bytes(struct.pack("<2sBB264xI", b"RW", 3, 1, len(rows)) + table
                           + b"".join(data for _, data in rows))


def read_wad(file):
    """The members of such an archive, by their keys."""
    data = Path(file).read_bytes()
    [count] = struct.unpack_from("<I", data, 268)
    return {f"{key:016x}": data[offset:offset + size] for key, offset, size
            in struct.iter_unpack("<QII16x", data[272:272 + 32 * count])}
