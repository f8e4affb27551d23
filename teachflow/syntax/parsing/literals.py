"""The values that number and string literals stand for."""

from __future__ import annotations

import re
from decimal import Decimal

ESCAPE = r"""\\(?:[btnfrs"'\\$]|[0-3][0-7]{2}|[0-7]{1,2}|u[0-9a-fA-F]{4}|\r\n?|\n)"""
_SLASHY_ESCAPE = r"\\(?:/|u[0-9a-fA-F]{4}|\n)"
_LETTERS = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "s": " "}
_MAX_DIGITS = 4_000


def unescape(text: str, *, slashy: bool = False) -> str:
    text = text.replace("\r\n", "\n")
    if "\\" not in text:
        return text
    decoded = re.sub(_SLASHY_ESCAPE if slashy else ESCAPE, _escaped, text)
    # Java spells a character past U+FFFF as two escapes.
    return decoded.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _escaped(match: re.Match[str]) -> str:
    code = match[0][1:]
    if code[0] == "u":
        return chr(int(code[1:], 16))
    if code.isdigit():
        return chr(int(code, 8))
    return "" if code.isspace() else _LETTERS.get(code, code)


def number(text: str) -> tuple[int | Decimal, str]:
    """A number's value and its type letter. Raises ValueError with the message to show."""
    if text.endswith("_"):
        raise ValueError("Number ending with underscores is invalid")
    digits = text.replace("_", "").lower()
    if len(digits) > _MAX_DIGITS:
        raise ValueError("Number is too long")
    is_hex = digits.startswith("0x")
    letters = "lig" if is_hex and "p" not in digits else "ligfd"
    suffix = digits[-1] if digits[-1] in letters else ""
    digits = digits.removesuffix(suffix)
    try:
        if is_hex and "p" in digits:
            return Decimal(float.fromhex(digits)), suffix or "d"
        if is_hex or digits.startswith("0b"):
            return int(digits, 0), suffix
        if suffix in ("f", "d") or not digits.isdigit():
            return Decimal(digits), suffix
    except ArithmeticError:
        raise ValueError("Exponent overflow.") from None
    if digits[0] == "0" and ("8" in digits or "9" in digits):
        raise ValueError("Invalid octal number")
    return int(digits, 8 if digits[0] == "0" else 10), suffix
