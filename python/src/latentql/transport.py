"""HTTP. A request that only reads is sent again after a failure; one that writes is never done twice."""

import re
import time
from collections.abc import Callable, Iterable, Mapping
from typing import IO, Any, TypeVar
from urllib.parse import quote

import httpx

from .errors import LatentError
from .values import to_json

Result = TypeVar("Result")

CONNECT_SECONDS = 10
# Node closes an idle connection after five seconds, and a write that met that moment would be lost.
IDLE_SECONDS = 2
LONGEST_PAUSE_SECONDS = 2
PASSING_CODES = {"UNAVAILABLE", "RATE_LIMITED"}
LOOPBACK = {"localhost", "127.0.0.1", "::1"}
# A query that merely has this word in it loses nothing but its retries.
MAY_WRITE = re.compile(r"\bmutation\b")


def route(*segments: str) -> str:
    """A path beside /graphql."""
    return "/".join(quote(segment, safe="") for segment in segments)


class Transport:
    """Talks to one server. A read fails once the server has been out of reach for `patience` seconds."""

    def __init__(self, url: str, key: str | None, patience: float = 0) -> None:
        base = _base_of(url)
        self.url = str(base.join("graphql"))
        self.patience = patience
        self._http = httpx.Client(
            base_url=base,
            headers={"authorization": f"Bearer {key}"} if key else {},
            timeout=httpx.Timeout(None, connect=CONNECT_SECONDS),
            limits=httpx.Limits(keepalive_expiry=IDLE_SECONDS),
            # A proxy from the environment cannot reach this machine's loopback.
            trust_env=base.host not in LOOPBACK,
        )

    def close(self) -> None:
        self._http.close()

    def graphql(
        self,
        query: str,
        variables: Mapping[str, Any] | None = None,
        *,
        operation: str | None = None,
        timeout: float | None = None,
        idempotent: bool = False,
    ) -> dict[str, Any]:
        """The `data` of the answer. A mutation is sent again only if it is called `idempotent`."""
        body = to_json({"query": query, "variables": variables, "operationName": operation})

        def send() -> Any:
            headers = {"content-type": "application/json"}
            limit = httpx.Timeout(timeout, connect=CONNECT_SECONDS)
            return self._json(self._http.post("graphql", content=body, headers=headers, timeout=limit))

        is_repeatable = idempotent or not MAY_WRITE.search(query)
        data: dict[str, Any] = (self._patiently(send) if is_repeatable else self._once(send, True))["data"]
        return data

    def upload(self, path: str, parameters: Mapping[str, Any], body: Iterable[bytes]) -> Any:
        """Streams `body` to a route, and returns the JSON of the answer."""
        return self._once(lambda: self._json(self._http.post(path, params=parameters, content=body)), True)

    def download(self, path: str, parameters: Mapping[str, Any], file: IO[bytes]) -> None:
        """Streams a route's answer into `file`, from the start again if it is cut short."""

        def fetch() -> None:
            with self._http.stream("GET", path, params=parameters) as response:
                if not response.is_success:
                    response.read()
                    self._json(response)
                file.seek(0)
                file.truncate()
                file.writelines(response.iter_bytes())

        self._patiently(fetch)
        file.seek(0)

    def _patiently(self, send: Callable[[], Result]) -> Result:
        deadline = None
        pause = 0.05
        while True:
            try:
                return self._once(send, False)
            except LatentError as error:
                deadline = deadline or time.monotonic() + self.patience
                if error.code not in PASSING_CODES or time.monotonic() >= deadline:
                    raise
            time.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def _once(self, send: Callable[[], Result], writes: bool) -> Result:
        try:
            return send()
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise LatentError("UNAVAILABLE", f"Cannot reach {self.url}: {error}.") from None
        except httpx.TransportError as error:
            doubt = " The change was made whole or not at all: look before you repeat it." if writes else ""
            raise LatentError("UNAVAILABLE", f"The connection to {self.url} was lost.{doubt}") from error

    def _json(self, response: httpx.Response) -> Any:
        answer = response.json() if "json" in response.headers.get("content-type", "") else None
        if isinstance(answer, dict) and answer.get("errors"):
            error = answer["errors"][0]
            raise LatentError(error.get("extensions", {}).get("code", "INTERNAL"), error["message"])
        if answer is None or not response.is_success:
            cause = f"{self.url} answered with status {response.status_code}, and not as LatentQL does."
            raise LatentError("UNAVAILABLE", f"{cause} Check the address, and any proxy in between.")
        return answer


def _base_of(url: str) -> httpx.URL:
    """The folder of the routes, from an address with or without /graphql."""
    if not url.startswith(("http://", "https://")):
        raise LatentError("BAD_INPUT", f"{url!r} is no address like http://127.0.0.1:4000/graphql.")
    return httpx.URL(url.rstrip("/").removesuffix("/graphql") + "/")
