"""How often one address may ask. ``limits`` has the figures."""

from collections import OrderedDict, defaultdict

from starlette.requests import HTTPConnection

from nlk.server.rejections import Rejection
from nlk.server.token_bucket import TokenBucket
from nlk.table.refusals import Refused

Rate = tuple[int, float]

_ADDRESSES_KEPT = 20_000


def address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


class RateLimits:
    """A token bucket for each rate and address. The address heard longest ago is forgotten."""

    def __init__(self) -> None:
        self._buckets: defaultdict[Rate, OrderedDict[str, TokenBucket]] = defaultdict(OrderedDict)

    def bucket(self, request: HTTPConnection, rate: Rate) -> TokenBucket:
        buckets, address = self._buckets[rate], address_of(request)
        bucket = buckets.setdefault(address, TokenBucket(*rate))
        buckets.move_to_end(address)
        if len(buckets) > _ADDRESSES_KEPT:
            buckets.popitem(last=False)
        return bucket

    def spend(self, request: HTTPConnection, rate: Rate, cost: int = 1) -> None:
        """Count a request against its address, or reject it as too fast."""
        if not self.bucket(request, rate).take(cost):
            raise Refused(Rejection.TOO_FAST)
