"""The cells of an xlsx sheet that show a number with leading zeros, as 7 is shown as 00007.

Calamine gives values without their formats, so these are read from the workbook's XML.
"""

import re
import zipfile
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from io import BytesIO
from xml.etree import ElementTree

Pad = Callable[[str], str]

_PADDING = re.compile(r'(?:"([^"]*)")?(0(?:\\?[- ]|0)*0)(?:;.*)?')  # 00000, 000\-000, "A-"0000


def padded_cells(data: bytes, sheet: str) -> dict[int, list[tuple[int, Pad]]]:
    """For each row number, the columns that are padded, and how."""
    found: dict[int, list[tuple[int, Pad]]] = defaultdict(list)
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            if not (styles := _padded_styles(archive)):
                return {}
            row = column = 0
            with archive.open(_sheet_path(archive, sheet)) as file:
                for _, element in ElementTree.iterparse(file, ["start"]):
                    if element.tag.endswith("}row"):
                        row, column = int(element.get("r", row + 1)), 0
                    elif element.tag.endswith("}c"):
                        column = _column_number(element.get("r", "")) or column + 1
                        if pad := styles.get(element.get("s", "0")):
                            found[row].append((column - 1, pad))
                    element.clear()
    except (zipfile.BadZipFile, KeyError, ElementTree.ParseError):  # another kind of workbook
        return {}
    return found


def _padded_styles(archive: zipfile.ZipFile) -> dict[str, Pad]:
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    pads = {
        each.get("numFmtId"): partial(_pad, match[1] or "", match[2].replace("\\", ""))
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
        if (match := _PADDING.fullmatch(each.get("formatCode", "")))
    }
    used = (each.get("numFmtId") for each in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(at): pads[format] for at, format in enumerate(used) if format in pads}


def _pad(prefix: str, mask: str, digits: str) -> str:
    rest = list(digits.zfill(mask.count("0")))
    shown = [rest.pop() if mark == "0" else mark for mark in reversed(mask)]
    return prefix + "".join(rest + shown[::-1])


def _sheet_path(archive: zipfile.ZipFile, title: str) -> str:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    paths = {
        sheet.get("name"): targets[link]
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        for name, link in sheet.items()
        if name.endswith("}id")
    }
    return paths[title][1:] if paths[title].startswith("/") else f"xl/{paths[title]}"


def _column_number(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789"):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
