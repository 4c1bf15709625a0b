"""The derived expansion of the minimax rule, against that rule trained on simulated samples."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from kolmosym import minimax, simulation
from kolmosym.crosscheck.check import Check
from kolmosym.crosscheck.minimax import EXAMPLE
from kolmosym.crosscheck.simulated.claims import TOLERANCE

# So large that the terms in 1/n² are well below the standard errors.
STUDIES: dict[str, dict[str, Any]] = {
    "normal": {"n1": 20_000, "n2": 30_000, "df": None, "replicates": 200_000},
    "t₁₂": {"n1": 800, "n2": 1200, "df": 12, "replicates": 8000},
}


def check_rule(law: str, rng: np.random.Generator) -> Iterator[Check]:
    study, populations = STUDIES[law], EXAMPLE[:4]
    n1, n2, df = study["n1"], study["n2"], study["df"]
    found = simulation.minimax(*populations, **study, control=True, rng=rng)
    e = minimax.expansion(*populations, kappa=2 / (df - 4) if df else 0)
    centres = {"K": e.k, "Y": e.y, "Z1": e.y, "Z2": e.y, "B": e.b, "C": e.c}
    derived = {
        name: centres[name] + e.mean[name][0] / n1 + e.mean[name][1] / n2 for name in centres
    }
    errors, plug_in = np.array(e.expected_error(n1, n2)), e.expected_plug_in_error(n1, n2)
    derived |= {"true": errors, "plug-in": plug_in}
    where = f"for {law} samples, p = {len(e.b)}, n₁ = {n1}, n₂ = {n2}"

    distance = max(float(np.max(abs(found[name].score(mean)))) for name, mean in derived.items())
    detail = f"the means of K, Y, Z₁, Z₂, B, C and the error rates are within {distance:.1f} s.e."
    yield Check(
        "simulation", "minimax.expansion", distance <= TOLERANCE, distance, f"{detail}\n{where}"
    )

    bias = found["plug-in - true"]
    scaled = simulation.Estimate(n1 * bias.mean, n1**2 * bias.variance, bias.replicates)
    expected = n1 * (plug_in - errors)
    distance = float(np.max(abs(scaled.score(expected))))
    detail = (
        f"n₁ × bias of the plug-in error rates: simulated {scaled};"
        f" derived {np.round(expected, 6)} ({distance:.1f} s.e. away)"
    )
    yield Check("simulation", "minimax.fit", distance <= TOLERANCE, distance, f"{detail}\n{where}")
