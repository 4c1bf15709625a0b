"""Manuscripts in LaTeX or Markdown: their equations, and the draft of a derivation file for one."""
