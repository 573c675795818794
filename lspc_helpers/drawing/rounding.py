"""The book's one way to round."""

import math
from decimal import ROUND_HALF_EVEN, Context, Decimal


def fmt(x: float, digits: int = 4) -> str:
    """Write x with a fixed number of decimals, rounding ties to the even digit.

    1977/2400 is exactly 0.82375, which ``f"{x:.4f}"`` rounds up or down according to how
    it was summed. This always gives 0.8238.
    """
    if not math.isfinite(x):
        return str(x)
    # Rounding errors lie past the 13th significant digit. Drop them, unless they would show.
    steady = Decimal(f"{x:.13g}" if abs(x) < 10.0 ** (11 - digits) else repr(float(x)))
    rounded = steady.quantize(Decimal(10) ** -digits, ROUND_HALF_EVEN, Context(prec=400))
    return f"{rounded:zf}"
