"""Answering in JSON, and saying why a request was refused."""

from typing import Any

from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from nlk.compat import TypedDict
from nlk.rules.errors import NlkError, Reason, Translatable
from nlk.server.rejections import Rejection
from nlk.server.storage import StorageError
from nlk.table.refusals import Refused

_STATUS: dict[str, int] = {
    Rejection.NO_TABLE: 404,
    Rejection.NO_DEAL: 404,
    Rejection.NO_PUZZLE: 404,
    Rejection.TOO_BIG: 413,
    Rejection.TOO_FAST: 429,
    Rejection.ENGINE_BUSY: 503,
    Rejection.REVIEW_FAILED: 503,
    Rejection.SERVER_FULL: 503,
    Rejection.NOT_SAVED: 503,
}


class Problem(TypedDict):
    """Why a request was refused. ``code`` is stable, and ``message`` is English.

    ``reasons`` says the same for translating: it leads from the place of the fault to its cause.
    """

    code: str
    details: dict[str, str]
    message: str
    reasons: list[Reason]


def json_response(data: Any, status: int = 200) -> Response:
    return Response(to_json(data), status, media_type="application/json")


async def problem_response(_request: Request, error: Exception) -> Response:
    assert isinstance(error, NlkError)
    cause = Refused(Rejection.NOT_SAVED) if isinstance(error, StorageError) else error
    # Programs know any other fault in a record or a position by the one code bad_input.
    is_named = isinstance(cause, Refused | Translatable)
    named = cause if is_named else Refused(Rejection.BAD_INPUT, reason=cause)
    problem = Problem(
        code=named.code, details=named.details, message=str(cause), reasons=cause.reasons
    )
    return json_response(problem, _STATUS.get(named.code, 400))
