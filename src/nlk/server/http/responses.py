"""Answering in JSON, and saying why a request was refused."""

from typing import Any

from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from nlk.api.problems import RequestRefusal, problem_of
from nlk.rules.errors import NlkError
from nlk.server.rejections import Rejection, refusal_for
from nlk.server.storage import StorageError

_STATUS: dict[str, int] = {
    RequestRefusal.NO_TABLE: 404,
    RequestRefusal.NO_DEAL: 404,
    RequestRefusal.NO_PUZZLE: 404,
    Rejection.TOO_BIG: 413,
    Rejection.TOO_FAST: 429,
    Rejection.DAMAGED: 500,
    Rejection.ENGINE_BUSY: 503,
    Rejection.ENGINE_DOWN: 503,
    Rejection.REVIEW_FAILED: 503,
    Rejection.SERVER_FULL: 503,
    Rejection.NOT_SAVED: 503,
}


def json_response(data: Any, status: int = 200) -> Response:
    return Response(to_json(data), status, media_type="application/json")


async def problem_response(_request: Request, error: Exception) -> Response:
    assert isinstance(error, NlkError)
    cause = refusal_for(error) if isinstance(error, StorageError) else error
    problem = problem_of(cause)
    return json_response(problem, _STATUS.get(problem["code"], 400))
