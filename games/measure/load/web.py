"""Pages and forms, as a simulated person asks for them."""

import asyncio
import http.client
from collections.abc import Mapping
from contextlib import closing, suppress
from typing import NamedTuple
from urllib.parse import urlencode

TOKEN = "t" * 32
SECONDS_TO_ANSWER = 10
SECONDS_FOR_A_MOVE = 3
MOST_TRIES = 120


class Answer(NamedTuple):
    status: int
    location: str


def ask(port: int, path: str, cookies: str, form: Mapping[str, object] | None = None) -> Answer | None:
    """None if the site is out of reach."""
    headers = {"Cookie": f"{cookies}; csrftoken={TOKEN}", "Content-Type": "application/x-www-form-urlencoded"}
    body = None if form is None else urlencode({**form, "csrfmiddlewaretoken": TOKEN})
    line = http.client.HTTPConnection("127.0.0.1", port, timeout=SECONDS_TO_ANSWER)
    with closing(line), suppress(OSError, http.client.HTTPException):
        line.request("GET" if form is None else "POST", path, body, headers)
        response = line.getresponse()
        response.read()
        return Answer(response.status, response.getheader("Location", ""))
    return None


class Visitor:
    """Asks again while the site is down, as a person would."""

    def __init__(self, port: int, cookies: str) -> None:
        self.port = port
        self.cookies = cookies
        self.repeats = 0

    async def ask(self, path: str, form: Mapping[str, object] | None = None) -> Answer:
        for _ in range(MOST_TRIES):
            answer = await asyncio.to_thread(ask, self.port, path, self.cookies, form)
            if answer and answer.status < http.client.INTERNAL_SERVER_ERROR:
                return answer
            self.repeats += 1
            await asyncio.sleep(1)
        raise TimeoutError(f"The site did not answer {path}.")
