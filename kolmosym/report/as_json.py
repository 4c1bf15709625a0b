"""Audits for programs."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import msgspec

from kolmosym.report.report import Report
from kolmosym.report.snippet import snippet
from kolmosym.verify.finding import Finding


def as_json(reports: Sequence[Report]) -> str:
    return json.dumps({"papers": [_paper(report) for report in reports]}, indent=2) + "\n"


def _paper(report: Report) -> dict[str, Any]:
    checks = [
        asdict(c) | {"error": c.error if math.isfinite(c.error) else None} for c in report.checks
    ]
    return {
        "title": report.title,
        "summary": report.headline,
        "claims": [_claim(finding) for finding in report],
        "checks": checks,
        "assumed": report.assumed,
        "remarks": msgspec.to_builtins(report.remarks),
        "unchecked": msgspec.to_builtins(report.unchecked),
    }


def _claim(finding: Finding) -> dict[str, Any]:
    example = finding.counterexample
    return {
        "label": finding.label,
        "verdict": finding.verdict,
        "expected": finding.expected,
        "as_read": finding.as_read,
        "reason": "; ".join(filter(None, [finding.reason, finding.correction_trouble])) or None,
        "link": finding.link,
        "caused_by": finding.caused_by,
        "counterexample": example
        and {
            "point": example.point,
            "left": example.left,
            "right": example.right,
            "path": example.path,
            "python": snippet(finding),
        },
        "repair": finding.repair,
        "changes": [asdict(change) for change in finding.changes],
        "repair_assumes": finding.correction_assumes,
        "derived": finding.derived and finding.derived.latex,
        "terms": [{key: part["latex"] for key, part in asdict(t).items()} for t in finding.terms],
        "glyphs": finding.glyphs,
        "raw": finding.raw,
        "place": finding.place,
        "latex": finding.claim.latex,
        "main": finding.main,
        "assumed": finding.assumed,
        "excluded": finding.excluded,
        "note": finding.note,
    }
