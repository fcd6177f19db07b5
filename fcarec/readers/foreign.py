"""Recognising formats that fcarec does not read, so that none passes for delimited text."""

import re

from fcarec.errors import InputError

_HINT = "Save it as CSV, Parquet or JSON Lines, with a row for each user and item."
_START = 65_536

_BINARY = {
    rb"%PDF-": "a PDF document",
    rb"BZh\d1AY": "packed with bzip2",
    rb"\xfd7zXZ": "packed with xz",
    rb"\x28\xb5\x2f\xfd": "packed with Zstandard",
    rb"7z\xbc\xaf|Rar!\x1a|(?s:.{257})ustar[\0 ]": "an archive other than a zip",
    rb"ARROW1\0|FEA1": "an Arrow or Feather file",
    rb"\x80[\x02-\x05][\x95c}\](]": "a Python pickle",
    rb"\x93NUMPY": "a NumPy array",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
}
_TEXT = {
    r"(?i)\A\s*<(!doctype|!--|\?xml|[a-z][\w:-]*( [^>]*=[^>]*)?>\s*<)": "HTML or XML",
    r"(?im)^@(relation|attribute)\s": "an ARFF file",
    r"(?m)^@(CONVERTED_FROM_\w+|ITEM=)|\A(\d+ +(-1 +)?)+-1 +-2\s": "an SPMF file",
    r"\A\s*(\d+ )+\d+:\d+:\d+ \d": "an SPMF file with utilities",
    r"\A\s*\d+:[ \t]*[\r\n]+\d": "in blocks under an item's id, as the Netflix Prize files are",
    r"\A[-+]?[\d.,]+( +qid:\d+)?( +\d+:[-\d.e]+){2,} *[\r\n]": "an SVMlight file",
    r"\A%%MatrixMarket": "a Matrix Market file",
    r"(?m)^(CREATE TABLE|INSERT INTO|COPY \S+ .*FROM stdin)\b": "an SQL script",
    r"\A\{\\rtf": "a rich-text document",
    r"\Aversion https://git-lfs": "a Git LFS pointer, and not the file itself",
    r"\A---\s*[\r\n]|\A- \w+: ": "YAML",
    r"\A\s*```|\A.*[\r\n]*^[ +|:]*-{3,}[ :]*[+|][-+|: ]*$": "a table drawn for a screen or a page",
}
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")


def refuse_binary(name: str, data: bytes) -> None:
    for start, what in _BINARY.items():
        if re.match(start, data[:_START]):
            hint = "Unpack it first; only gzip and zip are read." if "pack" in what else _HINT
            raise InputError(f"{name} is {what}, which cannot be imported.", hint)


def refuse_other_text(name: str, text: str, separator: str | None) -> None:
    """`separator` is the one that was given, which may be a control character."""
    start = text[:_START]
    if 200 * len(_CONTROLS.findall(start.replace(separator or ",", ","))) > len(start):
        raise InputError(f"{name} is a binary file of a kind that cannot be imported.", _HINT)
    for sign, what in _TEXT.items():
        if re.search(sign, start, re.MULTILINE):
            download = "If it was downloaded, this may be an error page. " * ("HTML" in what)
            raise InputError(f"{name} is {what}, which cannot be imported.", download + _HINT)
