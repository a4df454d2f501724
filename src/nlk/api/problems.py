"""An error as the client gets it: a request's ``Problem``, or a table's ``Refusal``."""

from nlk.compat import TypedDict
from nlk.rules import BadSetup
from nlk.rules.codes import Code
from nlk.rules.errors import NlkError, Reason, RuleViolation
from nlk.table.messages import Refusal
from nlk.table.refusals import Refused, TableRefusal


class RequestRefusal(Code):
    BAD_INPUT = "bad_input", "{reason}"
    NO_TABLE = "no_table", "there is no table with this code"
    NO_DEAL = "no_deal", "there is no deal with this link"
    NO_PUZZLE = "no_puzzle", "there is no puzzle with this link"
    NO_DEAL_IN_RECORD = "no_deal_in_record", "the record holds no such deal"
    DELETED = "deleted", "the host has deleted this table"


class Problem(TypedDict):
    """Why a request was refused. ``code`` is stable, and ``message`` is English.

    ``reasons`` says the same for translating: it leads from the place of the fault to its cause.
    """

    code: str
    details: dict[str, str]
    message: str
    reasons: list[Reason]


def problem_of(error: NlkError) -> Problem:
    # Programs know any other fault in a record or a position by the one code bad_input.
    is_named = isinstance(error, Refused | RuleViolation)
    named = error if is_named else Refused(RequestRefusal.BAD_INPUT, reason=error)
    return Problem(
        code=named.code, details=named.details, message=str(error), reasons=error.reasons
    )


def refusal_of(error: NlkError, id: int | None = None, final: bool = False) -> Refusal:
    """The answer to the command with this ``id``. Nothing follows a ``final`` one."""
    if isinstance(error, BadSetup):
        error = Refused(TableRefusal.BAD_MESSAGE, reason=str(error))
    return Refusal(
        type="refused",
        id=id,
        code=str(error.code),
        details=error.details,
        message=str(error),
        final=final,
    )
