"""Java's Random, which gives the same numbers here for the same seed, and UUID."""

from __future__ import annotations

import math
import os

from teachflow.values.java.random import JavaRandom
from teachflow.values.model.errors import illegal
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import Float32, Long, to_int, wrap_int, wrap_long
from teachflow.values.model.objects import Builtin, Identifier

RANDOM = Table("Random")
UUID_CLASS = Table("UUID").statics


class Random(JavaRandom, Builtin):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__(int.from_bytes(os.urandom(6)) if seed is None else seed)
        self._spare: float | None = None

    def next_int(self, bound: int | None = None) -> int:
        if bound is None:
            return wrap_int(self.bits(32))
        if to_int(bound) <= 0:
            raise illegal("bound must be positive")
        return self.below(to_int(bound))

    def next_long(self) -> Long:
        return wrap_long((self.next_int() << 32) + self.next_int())

    def next_double(self) -> float:
        return ((self.bits(26) << 27) + self.bits(27)) / (1 << 53)

    def next_gaussian(self) -> float:
        if (spare := self._spare) is not None:
            self._spare = None
            return spare
        while True:
            x, y = 2 * self.next_double() - 1, 2 * self.next_double() - 1
            if 0 < (square := x * x + y * y) < 1:
                scale = math.sqrt(-2 * math.log(square) / square)
                self._spare = y * scale
                return x * scale


@UUID_CLASS.method("randomUUID() -> UUID")
def _random_uuid() -> Identifier:
    """A random identifier."""
    import uuid

    return Identifier("java.util.UUID", str(uuid.uuid4()))


add = RANDOM.add
add("nextInt(bound?: Integer) -> Integer", "A whole number, from 0 to below the bound.", Random.next_int)
add("nextLong() -> Long", "Any Long.", Random.next_long)
add("nextDouble() -> Double", "A number from 0 to below 1.", Random.next_double)
add("nextFloat() -> Float", "A number from 0 to below 1.", lambda random: Float32(random.bits(24) / 2**24))
add("nextBoolean() -> Boolean", "True or false.", lambda random: bool(random.bits(1)))
add("nextGaussian() -> Double", "A number from the standard normal distribution.", Random.next_gaussian)
RANDOM.statics.add("new(seed?: Integer) -> Random", "A source of random numbers.", Random)
