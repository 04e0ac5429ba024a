"""The protocol: texts in; diagnostics, hovers and quick fixes out."""

import asyncio
import sys
from dataclasses import dataclass
from importlib.metadata import version
from itertools import count

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from pac_sym.editor.connection import Connection
from pac_sym.editor.documents import file_of
from pac_sym.editor.fixes import is_faithful
from pac_sym.editor.marks import FileMarks, Mark, Point, Span, lines_of
from pac_sym.editor.messages import Done, Found, News, Read, Request, Settled
from pac_sym.editor.progress import Progress

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_SUFFIXES = {"latex": ".tex", "tex": ".tex", "plaintex": ".tex", "markdown": ".md"}
_BOM = "\ufeff"


@dataclass
class _Buffer:
    uri: str
    version: int
    text: str


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls would apply a change at the wrong line after a form feed or U+2028.
        super().__init__("pac-sym", version("pac-sym"), types.TextDocumentSyncKind.Full)
        self.connection = Connection(self._hear, self._report_death)
        self._progress = Progress(self)
        self._files: dict[str, str] = {}  # of each open URI
        self._buffers: dict[str, _Buffer] = {}
        self._marks: dict[str, FileMarks] = {}
        self._published: dict[str, tuple[int | None, list[types.Diagnostic]]] = {}  # by URI
        self._request = Request(0, {}, "")
        self._untitled = count(1)

    def open(self, item: types.TextDocumentItem) -> None:
        path = to_fs_path(item.uri) or f"untitled-{next(self._untitled)}{_SUFFIXES.get(item.language_id, '')}"
        if not path.lower().endswith(".ipynb"):  # its findings have places in cells, not in its JSON
            self._files[item.uri] = file = file_of(path)
            if (earlier := self._uri(file)) != item.uri:
                self._send(earlier, None, [])
            self._marks.setdefault(file, FileMarks(())).edit(_lines(item.text))
            self._buffers[file] = _Buffer(item.uri, item.version, item.text)
            self._recheck(file)

    def change(self, uri: str, version: int, text: str) -> None:
        if file := self._files.get(uri):
            self._buffers[file] = _Buffer(uri, version, text)
            self._recheck(file, self._marks.setdefault(file, FileMarks(())).edit(_lines(text)))
            self._publish(file)

    def save(self, uri: str) -> None:
        self._recheck(self._files.get(uri, ""))

    def close(self, uri: str) -> None:
        if file := self._files.pop(uri, None):
            self._send(uri, None, [])
            if file not in self._files.values():  # a link may give it a second name
                del self._buffers[file], self._marks[file]
            self._recheck(file)

    def hover(self, uri: str, position: types.Position) -> types.Hover | None:
        if (file := self._files.get(uri)) is None:
            return None
        text = self._marks[file].hover(self._point(file, position))
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text)) if text else None

    async def fixes(self, uri: str, asked: types.Range) -> list[types.CodeAction]:
        if (file := self._files.get(uri)) is None:
            return []
        request, span = self._request, Span(self._point(file, asked.start), self._point(file, asked.end))
        actions = []
        for mark in self._marks[file].mendable(span):
            assert mark.fix
            is_safe = await asyncio.to_thread(is_faithful, mark.fix, request.texts)
            if request is not self._request:
                return []
            if is_safe and (action := self._action(file, mark)) not in actions:
                actions.append(action)
        return actions

    def _recheck(self, file: str, lines: frozenset[int] = frozenset()) -> None:
        for marks in self._marks.values():
            marks.outdate()
        texts = {name: buffer.text for name, buffer in self._buffers.items()}
        self._request = Request(self._request.number + 1, texts, file, lines)
        self.connection.send(self._request)
        self._progress.begin()

    def _hear(self, news: News) -> None:
        if isinstance(news, Done):
            for file in self._marks.keys() - news.files:
                self._marks[file].settle([])
                self._publish(file, is_settled=True)
            self._progress.end()
            return
        marks = self._marks.setdefault(news.file, FileMarks(()))
        match news:
            case Read():
                if news.file not in self._buffers:
                    marks.edit(news.lines)
                marks.names = news.names
            case Found():
                marks.add(news.marks, news.stage)
            case Settled():
                marks.settle(news.marks)
        self._publish(news.file, is_settled=isinstance(news, Settled))

    def _report_death(self) -> None:
        message = "The process that checks the text has died. The next edit starts another."
        self.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
        self._progress.end()

    def _publish(self, file: str, is_settled: bool = False) -> None:
        """Only what has changed, but each version of an open file has its last word."""
        buffer, marks = self._buffers.get(file), self._marks[file]
        if not marks.lines:  # its text is yet to come
            return
        diagnostics = [self._diagnostic(file, mark) for mark in marks.faults()]
        current = buffer.version if buffer else None
        self._send(self._uri(file), current, diagnostics, insists=is_settled and buffer is not None)

    def _send(
        self, uri: str, version: int | None, diagnostics: list[types.Diagnostic], insists: bool = False
    ) -> None:
        last_version, last = self._published.get(uri, (None, []))
        if diagnostics != last or (insists and version != last_version):
            self._published[uri] = version, diagnostics
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))

    def _uri(self, file: str) -> str:
        return self._buffers[file].uri if file in self._buffers else from_fs_path(file) or file

    def _diagnostic(self, file: str, mark: Mark) -> types.Diagnostic:
        return types.Diagnostic(
            self._range(file, mark.underlined),
            mark.message,
            _SEVERITIES[mark.level or "warning"],
            code=mark.code,
            source="pac-sym",
        )

    def _action(self, file: str, mark: Mark) -> types.CodeAction:
        assert mark.fix
        fix, buffer = mark.fix, self._buffers[file]
        line, column = fix.position.line - 1, fix.position.column - 1
        old = self._range(file, Span(Point(line, column), Point(line, column + len(fix.old))))
        text_edit = types.TextEdit(old, fix.new)
        edits = (workspace := self.client_capabilities.workspace) and workspace.workspace_edit
        if edits and (edits.document_changes or edits.resource_operations):
            document = types.OptionalVersionedTextDocumentIdentifier(buffer.uri, buffer.version)
            edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, [text_edit])])
        else:
            edit = types.WorkspaceEdit(changes={buffer.uri: [text_edit]})
        return types.CodeAction(
            fix.title,
            types.CodeActionKind.QuickFix,
            [self._diagnostic(file, mark)],
            is_preferred=fix.is_proved,
            edit=edit,
        )

    def _range(self, file: str, span: Span) -> types.Range:
        units = self.workspace.position_codec.client_num_units
        start, end = (
            types.Position(line, units(self._unread(file, line) + self._line(file, line)[:column]))
            for line, column in span
        )
        return types.Range(start, end)

    def _point(self, file: str, position: types.Position) -> Point:
        units, line = self.workspace.position_codec.client_num_units, self._line(file, position.line)
        left = position.character - units(self._unread(file, position.line))
        for column, character in enumerate(line):
            if (left := left - units(character)) < 0:
                return Point(position.line, column)
        return Point(position.line, len(line))

    def _line(self, file: str, number: int) -> str:
        lines = self._marks[file].lines
        return lines[number] if number < len(lines) else ""

    def _unread(self, file: str, line: int) -> str:
        """What the editor counts at the start of a line, and the checker does not."""
        return _BOM * (not line and file in self._buffers and self._buffers[file].text.startswith(_BOM))


def _lines(text: str) -> list[str]:
    return lines_of(text.removeprefix(_BOM))


def serve() -> None:
    server = Server()

    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        server.connection.start()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        server.open(params.text_document)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        for change in params.content_changes[-1:]:
            server.change(params.text_document.uri, params.text_document.version, change.text)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        server.save(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        server.close(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        return server.hover(params.text_document.uri, params.position)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    async def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        return await server.fixes(params.text_document.uri, params.range)

    output, sys.stdout = sys.stdout, sys.stderr  # the protocol has standard output to itself
    server.start_io(sys.stdin.buffer, output.buffer)
