"""The server of a data directory, which `latentql connect` finds or starts."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress

from .errors import LatentError

# Ctrl-C goes to a whole group of processes. It must cancel a job, and leave the server running.
if sys.platform == "win32":
    OWN_GROUP = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    OWN_GROUP = 0


class LocalServer:
    """Lasts until `close`, or until Python ends in any way, which closes the command's input."""

    def __init__(self, command: Sequence[str] | None, flags: Sequence[str]) -> None:
        with tempfile.TemporaryFile() as log:
            self._process = subprocess.Popen(
                [*(command or _installed()), "connect", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
                creationflags=OWN_GROUP,
            )
            try:
                contact = self._read_contact()
            except BaseException:
                self._process.terminate()
                self.close()
                raise
            if contact is None:
                self.close()
                log.seek(0)
                raise _failure(log.read().decode(errors="replace").strip())
        self.url = contact["url"]
        self.key = contact["key"]

    def close(self) -> None:
        """Returns once the server has stopped, or at once if others are still using it."""
        requests = self._process.stdin
        answers = self._process.stdout
        assert requests and answers
        if answers.closed:
            return
        # A process forked from this one may hold the pipe open too, so closing it is not enough.
        with suppress(OSError), requests:
            requests.write(b"\n")
        with answers:
            answers.read()
        threading.Thread(target=self._process.wait, daemon=True).start()

    def _read_contact(self) -> dict[str, str] | None:
        # A plugin may print something as it is loaded.
        lines = (line for line in self._process.stdout or [] if line.startswith(b'{"url"'))
        return next(map(json.loads, lines), None)


def _installed() -> list[str]:
    """The command as npm installs it in this folder, or else globally."""
    found = shutil.which("latentql", path=os.path.join("node_modules", ".bin")) or shutil.which("latentql")
    if found is None:
        remedy = "Install it with npm, or give connect() the `command` that runs it or a server's address."
        raise LatentError("UNAVAILABLE", f"The `latentql` command is not on the PATH. {remedy}")
    return [found]


def _failure(log: str) -> LatentError:
    """A command that fails ends with `latentql: MESSAGE [CODE]`."""
    coded = re.search(r"^latentql: (.*) \[([A-Z_]+)\]\Z", log, re.MULTILINE | re.DOTALL)
    if coded:
        return LatentError(coded[2], coded[1])
    return LatentError("UNAVAILABLE", f"`latentql connect` failed: {log}")
