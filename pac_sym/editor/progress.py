"""Telling the editor that a check is under way."""

from itertools import count

from lsprotocol import types
from pygls.lsp.server import LanguageServer


class Progress:
    """One report lasts through a run of edits, until all is settled."""

    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._tokens = count(1)
        self._token: int | None = None
        self._is_shown = False

    def begin(self) -> None:
        window = self._server.client_capabilities.window
        if self._token is None and window and window.work_done_progress:
            self._token = token = next(self._tokens)
            self._server.work_done_progress.create(token, lambda *_: self._show(token))

    def end(self) -> None:
        if self._token is not None and self._is_shown:
            self._server.work_done_progress.end(self._token, types.WorkDoneProgressEnd())
        self._token, self._is_shown = None, False

    def _show(self, token: int) -> None:
        self._server.work_done_progress.begin(token, types.WorkDoneProgressBegin("Checking"))
        if token == self._token:
            self._is_shown = True
        else:  # the check was quicker than the editor's answer
            self._server.work_done_progress.end(token, types.WorkDoneProgressEnd())
