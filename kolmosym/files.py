"""Writing a file so that it is either complete or as it was."""

import shutil
from pathlib import Path
from secrets import token_hex

from kolmosym.errors import KolmosymError


def existing(path: Path) -> bytes:
    """What writing there would destroy."""
    try:
        return path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise KolmosymError(f"{path}: cannot be written: {error.strerror}") from None


def write_whole(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        partial = target.with_name(f".kolmosym-{token_hex(6)}.partial")
        try:
            partial.write_bytes(data)
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise KolmosymError(f"{path}: cannot be written: {error.strerror}") from None
