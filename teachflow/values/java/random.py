"""Java's random number generator, so that a seed gives the numbers that it gives in Nextflow."""

from __future__ import annotations

_MULTIPLIER = 0x5DEECE66D
_MASK = (1 << 48) - 1


class JavaRandom:
    def __init__(self, seed: int) -> None:
        self._state = (seed ^ _MULTIPLIER) & _MASK

    def bits(self, count: int) -> int:
        """Java's `next`, unsigned."""
        self._state = (self._state * _MULTIPLIER + 11) & _MASK
        return self._state >> (48 - count)

    def below(self, bound: int) -> int:
        """Java's `nextInt(bound)`."""
        if bound & (bound - 1) == 0:
            return bound * self.bits(31) >> 31
        while True:
            drawn = self.bits(31)
            if drawn - drawn % bound + bound <= 1 << 31:
                return drawn % bound
