"""Read and write games, as text and as JSON, and positions in the engine protocol's JSON.

Reading checks everything: each move is played by the rules, and each result and seal is verified.
"""

from nlk.record.files import parse_record, read_record, write_record
from nlk.record.json_format import to_json
from nlk.record.positions import position_from_json, position_to_json, view_from_json, view_to_json
from nlk.record.record import Record, RecordError
from nlk.record.seal import Seal
from nlk.record.text_writer import to_text

__all__ = [
    "Record",
    "RecordError",
    "Seal",
    "parse_record",
    "position_from_json",
    "position_to_json",
    "read_record",
    "to_json",
    "to_text",
    "view_from_json",
    "view_to_json",
    "write_record",
]
