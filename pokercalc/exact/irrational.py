"""Roots, logarithms and other irrational numbers, kept exact by sympy."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Any

import sympy
from sympy.core.evalf import PrecisionExhausted

from pokercalc.errors import LimitError
from pokercalc.exact.arithmetic import domain_error
from pokercalc.exact.numbers import MAX_BITS, Irrational, Number, check_bits, too_many_digits

# sympy slows down without bound as an expression grows, so a larger one becomes a float.
MAX_TERMS = 80
MAX_DEPTH = 8
# sympy looks for factors and perfect powers in whatever it takes a root or logarithm of.
MAX_FACTORED_BITS = 1000
MAX_ROOT_DEGREE = 1000
MAX_EXPANDED_POWER = 64
MAX_APPROXIMATE_DIGITS = 100_000
_GUARD_DIGITS = 1000

Exact = int | Fraction | Irrational


def to_sympy(number: Number) -> Any:
    if isinstance(number, Irrational):
        return number.expression
    if isinstance(number, float):
        return sympy.Float(number)
    return sympy.Rational(number.numerator, number.denominator)


def _evaluated(expression: Any, digits: int) -> Any:
    return expression.evalf(digits, strict=True, maxn=2 * digits + _GUARD_DIGITS)


def _undecided() -> LimitError:
    return LimitError(
        f"the answer depends on a difference past the limit of {_GUARD_DIGITS:,} digits"
    )


def approximate(expression: Any, digits: int) -> Fraction:
    """A fraction that matches an expression to `digits` significant digits."""
    if digits > MAX_APPROXIMATE_DIGITS + 100:
        raise LimitError(f"the limit for an irrational number is {MAX_APPROXIMATE_DIGITS:,} digits")
    try:
        ratio = sympy.Rational(_evaluated(expression, digits + 5))
    except PrecisionExhausted:
        raise _undecided() from None
    return Fraction(ratio.p, ratio.q)


def _depth(expression: Any) -> int:
    return 1 + max(map(_depth, expression.args), default=0)


def _is_unwieldy(expression: Any) -> bool:
    parts = list(islice(sympy.preorder_traversal(expression), MAX_TERMS + 1))
    return len(parts) > MAX_TERMS or _depth(expression) > MAX_DEPTH


def _bits(expression: Any) -> int:
    """The size of the longest whole number in an expression."""
    sizes = (max(abs(part.p), part.q).bit_length() for part in expression.atoms(sympy.Rational))
    return int(max(sizes, default=1))


def _estimate(value: Any) -> float:
    if not value.is_Float and value != 0:
        raise domain_error()
    near = float(value)
    if math.isinf(near) or (value != 0 and abs(near) < 1e-300):
        raise LimitError("the formula is past the limit for exact roots, powers and logarithms")
    return near


def from_sympy(expression: Any) -> Number:
    """A constant expression as a Number, which is a float only if it has grown unwieldy."""
    check_bits(_bits(expression))
    if expression.is_Rational:
        whole = expression.q == 1
        return int(expression.p) if whole else Fraction(expression.p, expression.q)
    try:
        value = _evaluated(expression, 20)
    except PrecisionExhausted:
        simpler = sympy.simplify(expression) if _bits(expression) < MAX_FACTORED_BITS else None
        if simpler is not None and simpler.is_Rational:
            return from_sympy(simpler)
        if simpler is not None and simpler.equals(0):
            return 0
        raise _undecided() from None
    if not value.is_Float:
        raise domain_error()
    if abs(value.num.exp) > MAX_BITS:
        raise too_many_digits()
    if expression.has(sympy.Float) or _is_unwieldy(expression):
        return _estimate(value)
    return Irrational(expression, float(value))


def _tidied(expression: Any) -> Number:
    """Multiply out, so that (sqrt(2) + 1) * (sqrt(2) - 1) is seen to be 1."""
    if expression.has(sympy.Add) and not _is_unwieldy(expression):
        expanded = sympy.expand_mul(expression, deep=False)
        if not _is_unwieldy(expanded):
            expression = expanded
    return from_sympy(expression)


def _reciprocal(expression: Any) -> Any:
    terms = sympy.Add.make_args(expression)
    if len(terms) == 2 and all((term**2).is_Rational for term in terms):
        return (terms[0] - terms[1]) / (terms[0] ** 2 - terms[1] ** 2)
    return 1 / expression


def add(a: Exact, b: Exact) -> Number:
    return from_sympy(to_sympy(a) + to_sympy(b))


def multiply(a: Exact, b: Exact) -> Number:
    return _product(to_sympy(a), to_sympy(b))


def divide(a: Exact, b: Exact) -> Number:
    return _product(to_sympy(a), _reciprocal(to_sympy(b)))


def _product(a: Any, b: Any) -> Number:
    check_bits(_bits(a) + _bits(b))
    roots = [root for factor in (a, b) for root in factor.atoms(sympy.Pow)]
    if sum(_bits(root.base) for root in roots) > 2 * MAX_FACTORED_BITS:
        return _estimate(_evaluated(a, 30) * _evaluated(b, 30))
    return _tidied(a * b)


def power(base: Exact, exponent: Exact) -> Number:
    """A power of a positive base, or a whole power of any."""
    x, y = to_sympy(base), to_sympy(exponent)
    rough = _evaluated(y, 20)
    if abs(rough * sympy.log(abs(_evaluated(x, 20)))) > MAX_BITS * math.log(2):
        raise too_many_digits()
    if y.is_Integer and x.is_Add and abs(y) <= MAX_EXPANDED_POWER and len(x.args) == 2:
        check_bits(_bits(x) * abs(y.p))
        if all((term**2).is_Rational for term in x.args):
            return from_sympy(sympy.expand((x if y > 0 else _reciprocal(x)) ** abs(y)))
    degree = y.as_coeff_Mul()[0].q
    # A root of high degree multiplies up the factors of its base before it simplifies them.
    high_degree = degree > MAX_ROOT_DEGREE or degree * _bits(x) > 4 * MAX_FACTORED_BITS
    hard_root = not y.is_Integer and (
        _bits(x) > MAX_FACTORED_BITS or (y.is_Rational and high_degree)
    )
    if hard_root or abs(rough) * _bits(x) > MAX_BITS or _bits(y) > MAX_FACTORED_BITS:
        return _estimate(_evaluated(x, 60) ** _evaluated(y, 60))
    return from_sympy(x**y)


def _logarithm(x: Any) -> Any:
    # Splitting into primes lets log(8) / log(2) cancel.
    if x.is_Rational and _bits(x) <= 64:
        factors = sympy.factorrat(x, limit=2**12)
        shared = math.gcd(*factors.values())
        if shared > 1:
            return shared * sympy.log(sympy.root(x, shared))
    return sympy.log(x)


def _function(name: str) -> Callable[..., Any]:
    return _logarithm if name == "log" else getattr(sympy, name)


@lru_cache(maxsize=1024, typed=True)
def apply(name: str, *arguments: Exact) -> Number:
    """One of sympy's elementary functions, by name."""
    values = [to_sympy(argument) for argument in arguments]
    if name in ("exp", "sinh", "cosh", "tanh") and abs(_evaluated(values[0], 20)) > MAX_BITS * 0.69:
        raise too_many_digits()
    if name == "exp" and values[0].has(sympy.log):
        # sympy rewrites exp(n * log(x)) as x^n, however long that is.
        scale = max(abs(part) for part in values[0].atoms(sympy.Rational))
        if scale > MAX_ROOT_DEGREE or _bits(values[0]) > 32:
            return _estimate(sympy.exp(_evaluated(values[0], 40)))
    if any(_bits(value) > MAX_FACTORED_BITS for value in values):
        unevaluated = getattr(sympy, name)(*values, evaluate=False)
        try:
            if name in ("sin", "cos", "tan") and abs(_evaluated(values[0], 20)) > 1e300:
                raise LimitError("the angle is past the limit of 300 digits")
            return _estimate(_evaluated(unevaluated, 20))
        except PrecisionExhausted:
            raise _undecided() from None
    return from_sympy(_function(name)(*values))


def pi() -> Irrational:
    return Irrational(sympy.pi, math.pi)


def compare(a: Exact, b: Exact) -> int:
    """-1, 0 or 1 as `a` is below, equal to or above `b`."""
    difference = to_sympy(a) - to_sympy(b)
    if not difference.is_Rational:
        try:
            difference = _evaluated(difference, 20)
        except PrecisionExhausted:
            difference = to_sympy(from_sympy(difference))
    return int(sympy.sign(difference))


def floor(number: Irrational) -> int:
    near = number.near
    if abs(near) < 1e9 and abs(near - round(near)) > 1e-5:
        return math.floor(near)
    digits = max(0, int(_evaluated(number.expression, 20).num.exp * 0.302)) + 40
    close = approximate(number.expression, digits)
    nearest = round(close)
    if abs(close - nearest) > Fraction(1, 10**6):
        return math.floor(close)
    return nearest - (compare(number, nearest) < 0)
