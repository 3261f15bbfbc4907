"""What is written to a CSV file, so that a spreadsheet shows it as it is."""

import json
import re

# A spreadsheet runs a cell that starts like a formula, and in many countries ; starts a cell.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+@-])")
# It would take these codes for numbers, and show them otherwise.
_NUMBER = re.compile(r"0\d+|\d+[eE]\d+|\d{16,}")


def csv_cell(value: object) -> object:
    """Text that would not stay text gets an apostrophe, and a truth value is as in JSON."""
    if isinstance(value, str):
        return f"'{value}" if _NUMBER.fullmatch(value) else _FORMULA.sub(r"\1'", value)
    return json.dumps(value) if isinstance(value, bool) else value
