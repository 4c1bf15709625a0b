"""Numeric code from derived results. `emission` runs the steps in this order:

vetting     what may be emitted, given the verdicts (claims, sides)
stabilise   a form that keeps digits (rewrites, wide), chosen by `rounding` at `sampling`'s points
routine     straight-line code, of `nodes`
python, c, r, latex     its text (printer, runtime)
running, accuracy       the text, run and held against mpmath
suite       tests to keep it right (relations, harness)
"""
