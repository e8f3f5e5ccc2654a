"""Reading text files in any encoding that people save, and writing them safely."""

from __future__ import annotations

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TextIO, cast

from pokercalc.errors import CalcError, LimitError

MAX_SCRIPT_SIZE = 16 * 2**20


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


# Falling back byte by byte lets a stream be decoded without reading it twice.
codecs.register_error("pokercalc.cp1252", _as_windows_1252)


def _encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a byte-order mark, UTF-16 shows as a zero beside most characters.
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) * 2 > len(high_bytes):
            return encoding
    return "utf-8-sig"


def decoded(stream: BinaryIO) -> TextIO:
    """The text of a buffered stream in UTF-8, UTF-16 or Windows-1252, with any line ends."""
    encoding = _encoding(cast("io.BufferedReader", stream).peek(256)[:256])
    errors = "pokercalc.cp1252" if encoding == "utf-8-sig" else "replace"
    return io.TextIOWrapper(stream, encoding, errors)


def reason(error: OSError | ValueError) -> str:
    """Why a file could not be used, as Tcl words it."""
    if isinstance(error, IsADirectoryError):
        return "illegal operation on a directory"
    return str(getattr(error, "strerror", None) or error).lower()


def open_text(path: str) -> TextIO:
    """Open a text file for reading."""
    try:
        return decoded(open(os.path.expanduser(path), "rb"))
    except (OSError, ValueError) as error:
        raise CalcError(f'couldn\'t open "{path}": {reason(error)}') from None


def read_all(stream: TextIO, name: str) -> str:
    """The rest of a script or document, within the size limit."""
    try:
        text = stream.read(MAX_SCRIPT_SIZE + 1)
    except OSError as error:
        raise CalcError(f'couldn\'t read "{name}": {reason(error)}') from None
    if len(text) > MAX_SCRIPT_SIZE:
        raise LimitError(f'"{name}" is past the limit of {MAX_SCRIPT_SIZE >> 20} MB')
    return text


def read_text(path: str) -> str:
    """A whole script or document."""
    with open_text(path) as stream:
        return read_all(stream, path)


@contextmanager
def atomic_writer(path: str, *, force: bool) -> Iterator[TextIO]:
    """A UTF-8 file that appears whole or not at all, and replaces another only if forced."""
    exists = CalcError(f'"{path}" already exists', hint="add -force to replace it")
    draft = ""
    try:
        target = os.path.realpath(os.path.expanduser(path))
        if os.path.exists(target) and not os.path.isfile(target):
            raise CalcError(f'couldn\'t write "{path}": it is not an ordinary file')
        if os.path.exists(target) and not force:
            raise exists
        draft = os.path.join(os.path.dirname(target), f".pokercalc-{os.urandom(6).hex()}.tmp")
        with open(draft, "x", encoding="utf-8", errors="replace", newline="") as stream:
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _publish(draft, target, force)
    except FileExistsError:
        raise exists from None
    except (OSError, ValueError) as error:
        raise CalcError(f'couldn\'t write "{path}": {reason(error)}') from None
    finally:
        with suppress(OSError, ValueError):
            os.unlink(draft)


def _publish(draft: str, target: str, force: bool) -> None:
    if not force:
        try:
            # Unlike a rename, a link fails if another program has made the file meanwhile.
            return os.link(draft, target)
        except OSError:
            if os.path.exists(target):
                raise FileExistsError(target) from None
    return os.replace(draft, target)
