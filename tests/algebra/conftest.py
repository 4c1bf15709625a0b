import mpmath
import pytest
import sympy as sp

NAMES = {"Phi": mpmath.ncdf, "phi": mpmath.npdf}


@pytest.fixture(scope="session")
def numeric():
    """An expression at a point, by mpmath alone, as a function of the names left `free`.

    That gives None where there is no real value.
    """

    def function_of(expr, point, *free, digits=30):
        function = sp.lambdify([*point, *free], expr, [NAMES, "mpmath"])

        def evaluate(*values):
            with mpmath.workdps(digits):
                try:
                    value = function(*map(mpmath.mpf, (*point.values(), *values)))
                except (ZeroDivisionError, ValueError):
                    return None
                return None if mpmath.im(value) else mpmath.re(value)

        return evaluate

    return function_of
