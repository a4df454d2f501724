"""The coach: where a deal was lost, what to play now, and endings to practise on."""

from nlk.review.judging import Advice, Choice, advise, judge
from nlk.review.whole_deal import Review, review

__all__ = ["Advice", "Choice", "Review", "advise", "judge", "review"]
