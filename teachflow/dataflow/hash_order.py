"""The order that `sort: 'hash'` gives: Nextflow's own for strings and numbers, which is MurmurHash3's."""

from __future__ import annotations

import os
import struct
from hashlib import file_digest

from teachflow.values import FilePath, Value, ambient, as_list, is_list, show
from teachflow.values.model.errors import FAULTS, translated

_MASK = (1 << 64) - 1
_C1, _C2 = 0x87C37B91114253D5, 0x4CF5AD432745937F


def hash_rank(value: Value, *, deep: bool = False) -> int:
    """A file counts by its path, size and time, or with `deep` by its content."""
    ambient().checkpoint()
    try:
        return murmur3(_hashed_bytes(value, deep))
    except FAULTS as fault:
        raise translated(fault) from None


def _hashed_bytes(value: Value, deep: bool) -> bytes:
    if isinstance(value, FilePath) and os.path.isfile(value):
        if deep:
            with open(value, "rb") as file:
                return file_digest(file, "blake2b").digest()
        status = os.stat(value)
        stamp = struct.pack("<qq", status.st_size, status.st_mtime_ns // 1_000_000)
        return _hashed_bytes(os.fspath(value), deep) + stamp
    if is_list(value):
        return b"".join([_hashed_bytes(element, deep) for element in as_list(value)])
    if type(value) is int and -(2**31) <= value < 2**31:
        return struct.pack("<i", value)
    return show(value).encode("utf-16-le", "surrogatepass")


def murmur3(data: bytes) -> int:
    """The first half of the 128-bit x64 hash with seed 0, as a signed number."""
    low = high = 0
    whole = len(data) - len(data) % 16
    for first, second in struct.iter_unpack("<QQ", data[:whole]):
        low = ((_rotated(low ^ _scrambled(first, _C1, 31, _C2), 27) + high) * 5 + 0x52DCE729) & _MASK
        high = ((_rotated(high ^ _scrambled(second, _C2, 33, _C1), 31) + low) * 5 + 0x38495AB5) & _MASK
    first, second = struct.unpack("<QQ", data[whole:].ljust(16, b"\0"))
    low ^= _scrambled(first, _C1, 31, _C2) ^ len(data)
    high ^= _scrambled(second, _C2, 33, _C1) ^ len(data)
    low = (low + high) & _MASK
    result = (_finished(low) + _finished((high + low) & _MASK)) & _MASK
    return result - (result >> 63 << 64)


def _rotated(word: int, bits: int) -> int:
    return (word << bits | word >> (64 - bits)) & _MASK


def _scrambled(word: int, before: int, bits: int, after: int) -> int:
    return _rotated(word * before & _MASK, bits) * after & _MASK


def _finished(word: int) -> int:
    word = (word ^ word >> 33) * 0xFF51AFD7ED558CCD & _MASK
    word = (word ^ word >> 33) * 0xC4CEB9FE1A85EC53 & _MASK
    return word ^ word >> 33
