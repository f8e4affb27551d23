"""Methods that Nextflow has and the tables lack, so that using one is refused, not called a mistake."""

from __future__ import annotations

from collections.abc import Sequence

_OMITTED = {
    "Object": """addShutdownHook dump getMetaClass getProperties identity invokeMethod
        isNotCase iterator print printf println respondsTo sprintf stream use withTraits""",
    "String": """chars codePointAt codePointBefore codePointCount codePoints collectReplacements
        contentEquals decodeBase64Url decodeHex denormalize digest expandLine
        intern isAllLowerCase isAllUpperCase isAtLeast isCamelCase lines redact
        regionMatches splitEachLine toURI transform translateEscapes trimDotZero
        unexpand unexpandLine""",
    "Iterable": """asCollection bufferedIterator chop eachPermutation inits subsequences tails
        toSpreadMap""",
    "Collection": """asImmutable asSynchronized asUnmodifiable bestMatches closest listIterator negative
        parallelStream replaceAll swap toListString withDefault withEagerDefault
        withLazyDefault""",
    "Range": "by containsWithinBounds getFromInt getInclusive getToInt",
    "Map": """asImmutable asSynchronized asUnmodifiable compute computeIfPresent deepClone
        groupEntriesBy replace replaceAll reverseEach spread toConfigObject toSpreadMap""",
    "Number": """byteValue divide divideAndRemainder divideToIntegralValue intValueExact isAtLeast
        longValueExact max min movePointLeft movePointRight remainder scaleByPowerOfTen
        shortValue sqrt toEngineeringString ulp unscaledValue""",
    "Path": """asWritable createDirIfNotExists createParentDirectories deleteOnExit eachByte
        filterLine getFileSystem getPermissionsMode newOutputStream
        readAttributes rollFile setPermissionsMode traverse
        withLock withOutputStream""",
    "Closure": """clone compose dehydrate getDelegate getOwner getParameterTypes memoize memoizeAtMost
        ncurry rehydrate run setDelegate setResolveStrategy trampoline""",
    "Duration": "format getUnits",
    "static Math": """addExact copySign fma getExponent multiplyExact negateExact nextDown nextUp scalb
        subtractExact toIntExact ulp""",
    "Boolean": "implies",
}
# The classes whose every method is in a table or in the list above.
_ACCOUNTED_FOR = {*_OMITTED, "Entry", "Enum", "EnumType", "RecordType", "MemoryUnit", "VersionNumber"} - {
    "Object"
}


def is_omitted(lineage: Sequence[str], name: str) -> bool:
    return any(name in _OMITTED.get(kind, "").split() for kind in lineage)


def is_partial(lineage: Sequence[str]) -> bool:
    """Whether the tables hold only the basics of this class, so that any other name may be real."""
    return lineage[0] != "Object" and _ACCOUNTED_FOR.isdisjoint(lineage)
