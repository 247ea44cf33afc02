"""From uploaded bytes to text: unpacking, and telling the encoding."""

import codecs
import gzip
import re
import zlib
from pathlib import Path

from lizzy_rewards.errors import InvalidInput, TooLarge

_BLOCK = 1 << 20
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_OTHER_FORMATS = {
    b"PK\x03\x04": "an Excel workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"PAR1": "Parquet",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard",
    b"\xfd7zXZ": "compressed with xz",
}
_FORM_UPLOAD = re.compile(rb"--[^\r\n]+\r\nContent-Disposition:", re.IGNORECASE)
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
# Western text has its accents one or two at a time, and no such symbols inside a word.
_NOT_WESTERN = re.compile(
    rb"[\x80-\xff]{4,}|(?:[\x81-\x9f][\x40-\x7e]){3,}|[a-z][\x80-\x84\x86-\x90\x98\x9b\x9f\xb3\xb9][a-z]"
)


def unpacked(upload: Path, limit: int) -> Path:
    with upload.open("rb") as file:
        is_gzip = file.read(2) == b"\x1f\x8b"
    if not is_gzip:
        return upload
    target = upload.with_name("unpacked")
    try:
        with gzip.open(upload) as packed, target.open("wb") as file:
            while block := packed.read(_BLOCK):
                file.write(block)
                if file.tell() > limit:
                    raise TooLarge(
                        f"The file unpacks to more than {limit:,} bytes. Split it.", code="body_too_large"
                    )
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise unreadable("The gzip file is cut off or damaged.") from None
    return target


def encoding_of(path: Path, stated: str | None) -> str:
    """The whole file is checked, so that reading it cannot fail or garble text later."""
    with path.open("rb") as file:
        head = file.read(4096)
    for magic, name in _OTHER_FORMATS.items():
        if head.startswith(magic):
            raise unreadable(f"The file is {name}. Send CSV, JSON Lines or a JSON array, gzipped or not.")
    if _FORM_UPLOAD.match(head):
        raise unreadable("Send the file itself as the body, not a form: curl --data-binary @FILE.")
    encoding = _known(stated) if stated else _evident(head)
    line = _first_bad_line(path, encoding or "utf-8")
    if line is None:
        return encoding or "utf-8"
    if encoding is None and _looks_western(path):
        return "cp1252"
    raise InvalidInput(
        f"Line {line} is not {(encoding or 'utf-8').upper()} text. Save the file as UTF-8, "
        "or name its encoding, as in ?encoding=cp1251.",
        "encoding",
        "invalid_file",
    )


def unreadable(message: str, param: str | None = None) -> InvalidInput:
    return InvalidInput(message, param, "invalid_file")


def _known(name: str) -> str:
    try:
        "".encode(name)
        if (known := codecs.lookup(name).name) not in (
            "idna",
            "punycode",
            "unicode-escape",
            "raw-unicode-escape",
            "utf-7",
        ):
            return known
    except (LookupError, ValueError):
        pass
    raise InvalidInput("Unknown encoding. Use a name such as utf-8, cp1251 or shift_jis.", "encoding")


def _evident(head: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    # Headers and JSON start in ASCII, which in UTF-16 is every other byte zero.
    even, odd = head[0:8:2], head[1:8:2]
    if len(odd) == 4 and any(even) != any(odd):
        return "utf-16-le" if any(even) else "utf-16-be"
    return None


def _first_bad_line(path: Path, encoding: str) -> int | None:
    decoder = codecs.getincrementaldecoder(encoding)()
    line = 1
    with path.open("rb") as file:
        try:
            while block := file.read(_BLOCK):
                line += decoder.decode(block).count("\n")
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            return line + error.object[: error.start].count(b"\n")
        except UnicodeError:
            return line
    return None


def _looks_western(path: Path) -> bool:
    """Any bytes decode as Windows-1252, so look for signs of damaged UTF-8 or of another script."""
    high = suspect = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            high += len(_HIGH_BYTE.findall(block))
            suspect += sum(map(len, _UTF8_SEQUENCE.findall(block) + _NOT_WESTERN.findall(block)))
    return suspect * 10 < high and _first_bad_line(path, "cp1252") is None
