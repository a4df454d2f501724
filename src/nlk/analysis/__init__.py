"""The engine for Python's callers. ``nlk`` offers these names, and this package is not public."""

from nlk.analysis.endings import solve
from nlk.analysis.moves import MoveAnalysis, analyse
from nlk.engine import BeyondSolver, Solution

__all__ = ["BeyondSolver", "MoveAnalysis", "Solution", "analyse", "solve"]
