"""The file of a match that is saved again and again as it grows."""

from pathlib import Path

from nlk.record import Record
from nlk.record.files import names_json, save_text
from nlk.record.json_format import deal_to_json, json_around
from nlk.record.text_writer import deal_to_text, text_around


class RecordFile:
    """Writes what ``write_record`` would, but turns each settled deal into text only once."""

    def __init__(self, path: Path) -> None:
        self._path, self._settled = path, list[str]()
        self._deal_text = deal_to_json if names_json(path) else deal_to_text
        self._around = json_around if names_json(path) else text_around

    def save(self, record: Record, settled: int) -> None:
        """Replace the file in one step. The first ``settled`` deals must never change again."""
        deals = len(record.match.deals)
        for index in range(len(self._settled), settled):
            self._settled.append(self._deal_text(record, index))
        texts = self._settled + [self._deal_text(record, index) for index in range(settled, deals)]
        save_text(self._around(record, texts), deals, self._path)
