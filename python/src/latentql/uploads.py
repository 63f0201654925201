"""Frames, files and folders on their way through the upload route."""

import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from .errors import warn
from .frames import FrameUpload
from .session import Session
from .transport import route
from .values import route_parameters

CHUNK_BYTES = 2**20


@dataclass(frozen=True)
class ImportReport:
    """How many documents an import changed, and the columns that it read from each file."""

    added: int
    updated: int
    unchanged: int
    removed: int
    warnings: list[str]
    files: list[dict[str, Any]]

    def __repr__(self) -> str:
        changes = f"{self.added} added, {self.updated} updated, {self.unchanged} unchanged"
        return f"<ImportReport: {changes}, {self.removed} removed>"


def send_frame(session: Session, corpus: str, frame: FrameUpload, options: Mapping[str, Any]) -> Any:
    parameters = {"filename": "frame", **frame.options, **options}
    return _send(session, corpus, parameters, frame.batches(), frame.row_count)


def send_files(session: Session, corpus: str, paths: Sequence[Path], options: Mapping[str, Any]) -> Any:
    """Several files, or a folder, go as one archive, so that the import is still all or nothing."""
    first = paths[0]
    is_single = len(paths) == 1 and not first.is_dir()
    with first.open("rb") if is_single else _archive(paths) as file:
        name = first.name if is_single else f"{first.resolve().name}.zip"
        size = file.seek(0, 2)
        file.seek(0)
        chunks = ((chunk, len(chunk)) for chunk in iter(lambda: file.read(CHUNK_BYTES), b""))
        return _send(session, corpus, {"filename": name, **options}, chunks, size)


def report_of(answer: Mapping[str, Any]) -> ImportReport:
    for message in answer["warnings"]:
        warn(message)
    return ImportReport(**{name: answer[name] for name in ImportReport.__dataclass_fields__})


def _send(
    session: Session, corpus: str, options: Mapping[str, Any], pieces: Iterable[tuple[bytes, int]], total: int
) -> Any:
    with session.bar("Importing", total) as bar:

        def body() -> Iterator[bytes]:
            for piece, amount in pieces:
                yield piece
                bar.update(amount)

        path = route("corpora", corpus, "documents")
        return session.transport.upload(path, route_parameters(options), body())


def _archive(paths: Sequence[Path]) -> IO[bytes]:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the caller closes it)
    with zipfile.ZipFile(
        file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as archive:
        for path in paths:
            for member in _files_in(path) if path.is_dir() else [path]:
                archive.write(member, member.relative_to(path) if path.is_dir() else member.name)
    return file


def _files_in(folder: Path) -> Iterator[Path]:
    """Hidden files and links stay on this machine, as they do with `latentql import`."""
    for entry in sorted(folder.iterdir()):
        if not (entry.name.startswith(".") or entry.name == "node_modules" or entry.is_symlink()):
            yield from _files_in(entry) if entry.is_dir() else [entry]
