"""The syntax of formulas: from LaTeX to a tree, and from trees and expressions to text."""
