"""The server's end of the pipes to its worker."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE
from collections.abc import Callable
from contextlib import suppress

from pac_sym.editor.messages import HEADER, News, Request, packed


class Connection:
    """It passes on the news of the latest request alone. A worker that dies is replaced at the next one."""

    def __init__(self, on_news: Callable[[News], None], on_death: Callable[[], None]) -> None:
        self._on_news, self._on_death = on_news, on_death
        self._latest: Request | None = None
        self._pipe: asyncio.StreamWriter | None = None
        self._running: asyncio.Task[None] | None = None

    def start(self) -> None:
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run())

    def send(self, request: Request) -> None:
        self._latest = request
        self.start()
        if self._pipe:
            self._pipe.write(packed(request))

    async def _run(self) -> None:
        """The end of the server cancels this."""
        program = (sys.executable, "-P", "-m", "pac_sym.editor.worker")
        process = await asyncio.create_subprocess_exec(*program, stdin=PIPE, stdout=PIPE)
        assert process.stdin and process.stdout
        self._pipe = process.stdin
        try:
            if self._latest:
                self.send(self._latest)
            with suppress(asyncio.IncompleteReadError):
                while True:
                    size = int.from_bytes(await process.stdout.readexactly(HEADER))
                    number, news = pickle.loads(await process.stdout.readexactly(size))
                    if self._latest and number == self._latest.number:
                        self._on_news(news)
        finally:
            self._pipe = None
            process.stdin.close()
            await process.stdout.read()
            await process.wait()
        self._on_death()
