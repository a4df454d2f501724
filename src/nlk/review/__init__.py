"""The coach: what to play now, what a move cost, and where a deal was lost.

Results are plain dictionaries, ready for JSON. A *chance to lose* is a seat's expected share of the
deal's one loss, from 0 to 1. Each function waits for the engine to load.
"""

from nlk.review.findings import Review
from nlk.review.judging import Advice, Choice, advise, judge
from nlk.review.whole_deal import review

__all__ = ["Advice", "Choice", "Review", "advise", "judge", "review"]
