"""Fuzz the record and position readers: ``python -m tests.fuzz.targets -max_total_time=600``.

That needs Atheris. The test suite runs the same targets briefly without it.
"""

import json
import sys
import tempfile
from pathlib import Path


def fuzz_record(data):
    """A file is refused in words, or else it survives both formats."""
    from nlk.record import RecordError, parse_record, to_json, to_text

    try:
        record = parse_record(data)
    except RecordError as error:
        record, complaint = None, str(error)
    if record is None:
        assert "\n" not in complaint
        assert "\x1b" not in complaint
    else:
        assert parse_record(to_text(record).encode()) == record
        assert parse_record(to_json(record).encode()) == record


def fuzz_request(data):
    """A line is refused in words, or else the position in the reply is accepted in turn."""
    from nlk.protocol import Engine
    from nlk.record import position_from_json, position_to_json

    reply = Engine("greedy").answer(data)
    assert "internal error" not in reply.get("error", "")
    if "position" in reply:
        assert position_to_json(position_from_json(reply["position"])) == reply["position"]


def fuzz_both(data):
    fuzz_record(data)
    fuzz_request(data)


def seeds():
    from tests.helpers import FIXTURES, VECTORS

    text = (FIXTURES / "record-v1.nlk").read_bytes()
    header, *deals = text.split(b"\nDeal ")
    files = [header + b"\nDeal " + deal for deal in deals]
    document = json.loads((FIXTURES / "record-v1.json").read_bytes())
    files += [json.dumps(document | {"deals": [deal]}).encode() for deal in document["deals"]]
    requests = [
        {"op": "legal", "position": vector["position"], "moves": vector["moves"]}
        for vector in VECTORS
        if len(vector["moves"]) < 10
    ]
    return files + [json.dumps(request).encode() for request in requests]


def main():
    import atheris

    with atheris.instrument_imports(include=["nlk"]):
        import nlk.protocol
        import nlk.record  # noqa: F401

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds()):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, corpus], fuzz_both)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
