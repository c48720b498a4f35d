"""The rows of a CSV or XLSX file, as text. Its readers load on first use, or they would slow every start."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from zipfile import ZipFile

import charset_normalizer
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from accounts.text import one_line

MOST_BYTES = 1024 * 1024
MOST_COLUMNS = 60
_EXCELS_ROWS = 2**20
Row = tuple[int, list[str]]  # its number, from 1, and its cells


def bad_list(text: str, /, **values: object) -> Refused:
    return Refused("bad_list", text % values)


def rows_of(data: bytes) -> Iterator[Row]:
    """Those that aren't empty."""
    if len(data) > MOST_BYTES:
        raise _too_large()
    if data.startswith(b"PK\x03\x04"):
        return iter(_workbook_rows(data))
    found = charset_normalizer.from_bytes(
        data, threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252"]
    ).best()
    if found is None or "\0" in (text := str(found)):
        raise _unreadable()
    return _text_rows(text)


def _text_rows(text: str) -> Iterator[Row]:
    import clevercsv

    text = io.StringIO(text, newline=None).read()
    dialect = clevercsv.Detector().detect(text[:5000], delimiters=[",", ";", "\t", "|"])
    lines = csv.reader(
        io.StringIO(text), delimiter=(dialect and dialect.delimiter) or "\t", skipinitialspace=True
    )
    try:
        yield from _filled(lines)
    except csv.Error:
        raise bad_list(
            _("Row %(row)s has a quotation mark that is never closed."), row=lines.line_num
        ) from None


def _workbook_rows(data: bytes) -> list[Row]:
    import openpyxl

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > MOST_BYTES:
            raise _too_large()
        shown, typed = (
            openpyxl.load_workbook(io.BytesIO(data), True, data_only=each) for each in (True, False)
        )
        sheets = {
            sheet.title: rows
            for sheet in shown.worksheets
            if sheet.sheet_state == "visible" and (rows := list(_filled(_cells(sheet, typed[sheet.title]))))
        }
    except Refused:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise _unreadable() from None
    if len(sheets) > 1:
        raise bad_list(
            _("Several sheets have rows: %(sheets)s. Keep only the members' one."), sheets=", ".join(sheets)
        )
    return next(iter(sheets.values()), [])


def _cells(shown: object, typed: object) -> Iterator[Iterable[object]]:
    """What each cell shows, or what was typed there if no program has worked that out."""
    both = []
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # type: ignore[attr-defined]  # some programs state them wrongly
        both.append(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True))  # type: ignore[attr-defined]
    for values, texts in islice(zip(*both, strict=True), _EXCELS_ROWS):
        yield (
            [text if value is None else value for value, text in zip(values, texts, strict=True)]
            if any(texts)
            else ()
        )


def _filled(lines: Iterable[Iterable[object]]) -> Iterator[Row]:
    for number, line in enumerate(lines, start=1):
        cells = [one_line(str(cell)) if cell else "" for cell in islice(line, MOST_COLUMNS)]
        if any(cells):
            yield number, cells


def _too_large() -> Refused:
    return bad_list(_("A list is at most 1 MB, also once it is unpacked."))


def _unreadable() -> Refused:
    return bad_list(_("This file can't be read. Save it as CSV or XLSX, with no password."))
