"""The kinds of number, and their text at full precision."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

from pokercalc.errors import LimitError

MAX_DIGITS = 1_000_000
MAX_BITS = int(MAX_DIGITS * math.log2(10)) + 8

# Python converts this many digits whatever its own limit on conversions is set to.
_SHORT_DIGITS = 600
_SHORT_BITS = 1990


class Irrational:
    """An exact real number that is no plain fraction, held as a sympy expression."""

    __slots__ = ("_text", "expression", "near")

    def __init__(self, expression: Any, near: float | None = None) -> None:
        self.expression = expression
        self.near = float(expression) if near is None else near  # 0 or inf if out of range
        self._text = ""

    def approximate(self, digits: int) -> Fraction:
        """A fraction that is right to `digits` significant digits."""
        from pokercalc.exact.irrational import approximate

        return approximate(self.expression, digits)

    def __str__(self) -> str:
        if not self._text:
            from pokercalc.exact.printing import formula_text

            self._text = formula_text(self.expression)
        return self._text

    def __repr__(self) -> str:
        return f"Irrational({self})"

    def __float__(self) -> float:
        return self.near

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Irrational) and bool(self.expression == other.expression)

    def __hash__(self) -> int:
        return hash(self.expression)


# A Fraction is never whole, and a float is always an approximation.
Number = int | Fraction | float | Irrational


def normal(fraction: Fraction) -> int | Fraction:
    """A fraction as a Number: an int if it is whole."""
    return fraction.numerator if fraction.denominator == 1 else fraction


def too_many_digits() -> LimitError:
    return LimitError(f"the number would be past the limit of {MAX_DIGITS:,} digits")


def check_bits(bits: float) -> None:
    """Refuse a number of this estimated size before it is computed."""
    if bits > MAX_BITS:
        raise too_many_digits()


def number_text(number: Number) -> str:
    """Text that reads back as the same number."""
    if isinstance(number, int):
        return integer_text(number)
    if isinstance(number, float):
        return float_text(number)
    if isinstance(number, Irrational):
        return str(number)
    return f"{integer_text(number.numerator)}/{integer_text(number.denominator)}"


def float_text(number: float) -> str:
    """The shortest text of a double, laid out as tclsh does."""
    text = repr(number)
    if "e" not in text:
        return {"inf": "Inf", "-inf": "-Inf", "nan": "NaN"}.get(text, text)
    mantissa, _, exponent = text.partition("e")
    if exponent == "+16":
        return mantissa.replace(".", "").ljust(17 + (number < 0), "0") + ".0"
    return f"{mantissa}e{int(exponent):+d}"


def integer_text(number: int) -> str:
    """The decimal digits of a whole number of any size, in less than quadratic time."""
    if number.bit_length() <= _SHORT_BITS:
        return format(number, "d")
    import decimal

    context = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)
    powers: dict[int, decimal.Decimal] = {}

    def convert(part: int, bits: int) -> decimal.Decimal:
        if bits <= _SHORT_BITS:
            return decimal.Decimal(part)
        low_bits = bits // 2
        if low_bits not in powers:
            powers[low_bits] = context.power(2, low_bits)
        high = convert(part >> low_bits, bits - low_bits)
        return context.fma(high, powers[low_bits], convert(part & ((1 << low_bits) - 1), low_bits))

    return "-" * (number < 0) + format(convert(abs(number), number.bit_length()), "f")


def integer_from_digits(digits: str) -> int:
    """The value of a run of decimal digits of any length within the limit."""
    if len(digits) <= _SHORT_DIGITS:
        return int(digits)
    digits = digits.lstrip("0") or "0"
    if len(digits) > MAX_DIGITS + 3:
        raise too_many_digits()
    fives: dict[int, int] = {}

    def convert(start: int, end: int) -> int:
        if end - start <= _SHORT_DIGITS:
            return int(digits[start:end])
        low = (end - start) // 2
        if low not in fives:
            fives[low] = 5**low
        return (convert(start, end - low) * fives[low] << low) + convert(end - low, end)

    return convert(0, len(digits))
