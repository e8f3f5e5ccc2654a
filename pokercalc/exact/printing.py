"""sympy expressions written in the calculator's own formula syntax."""

from __future__ import annotations

from typing import Any

from sympy.printing.str import StrPrinter

from pokercalc.exact.numbers import integer_text

_FUNCTION_NAMES = {"Abs": "abs", "binomial": "C", "ceiling": "ceil", "Max": "max", "Min": "min"}


class _FormulaPrinter(StrPrinter):  # type: ignore[misc]
    def _print_Integer(self, number: Any) -> str:
        return integer_text(number.p)

    def _print_Rational(self, number: Any) -> str:
        return f"{integer_text(number.p)}/{integer_text(number.q)}"

    def _print_Exp1(self, _: Any) -> str:
        return "exp(1)"

    def _print_Function(self, call: Any) -> str:
        name = call.func.__name__
        return f"{_FUNCTION_NAMES.get(name, name)}({self.stringify(call.args, ', ')})"

    _print_LatticeOp = _print_Function

    def _print_Mod(self, call: Any) -> str:
        return "(({}) % ({}))".format(*map(self._print, call.args))

    def _print_Relational(self, relation: Any) -> str:
        return f"{self._print(relation.lhs)} {relation.rel_op} {self._print(relation.rhs)}"

    def _print_Sum(self, series: Any) -> str:
        text: str = self._print(series.function)
        for limits in series.limits:
            text = f"{type(series).__name__.lower()}({self.stringify(limits, ', ')}, {text})"
        return text

    _print_Product = _print_Sum


def formula_text(expression: Any) -> str:
    """A formula that evaluates to the expression."""
    return str(_FormulaPrinter().doprint(expression)).replace("**", "^")
