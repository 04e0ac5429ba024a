"""An editor for tests: a real client, with the texts that it has open."""

import asyncio
import re
import sys

import pytest_lsp
from lsprotocol import types
from pygls.protocol import default_converter
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

PATIENCE = 120  # seconds
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor(pytest_lsp.LanguageClient):
    def __init__(self):
        super().__init__(converter_factory=default_converter)
        self.texts, self.versions, self.published = {}, {}, []

        def on_diagnostics(params):
            self.diagnostics[params.uri] = params.diagnostics
            self.published.append(params)

        features = {**DEFAULT_CLIENT_FEATURES, types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: on_diagnostics}
        register_lsp_features(self, features)

    async def begin(self, encoding="utf-16", client="visual-studio-code"):
        capabilities = pytest_lsp.client_capabilities(client)
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        answer = await self.initialize_session(types.InitializeParams(capabilities))
        assert answer.capabilities.position_encoding == encoding
        self._codec, self._width = _CODECS[encoding]

    def open(self, uri, text, language="latex"):
        self.texts[uri], self.versions[uri] = text, 1
        item = types.TextDocumentItem(uri, language, 1, text)
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def write(self, uri, text):
        self.texts[uri] = text
        self.versions[uri] += 1
        document = types.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def replace(self, uri, old, new):
        assert old in self.texts[uri]
        self.write(uri, self.texts[uri].replace(old, new, 1))

    def close(self, uri):
        del self.texts[uri]
        self.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.003)

    async def heard(self):
        """Returns once the server has taken in all that was sent."""
        await self.hover_at("untitled:nothing", types.Position(0, 0))

    async def settled(self):
        await self.heard()
        reports = self.progress_reports.values()
        await self.until(lambda: all(each and each[-1].kind == "end" for each in reports))

    async def hover_at(self, uri, position):
        params = types.HoverParams(types.TextDocumentIdentifier(uri), position)
        answer = await self.text_document_hover_async(params)
        return answer.contents.value if answer else ""

    async def hover(self, uri, marked):
        """At the ‸ in a piece of the text."""
        offset = self.texts[uri].index(marked.replace("‸", "")) + marked.index("‸")
        lines = re.split(r"\r\n|\r|\n", self.texts[uri][:offset])
        units = len(lines[-1].encode(self._codec)) // self._width
        return await self.hover_at(uri, types.Position(len(lines) - 1, units))

    async def fixes(self, uri, span):
        document, context = types.TextDocumentIdentifier(uri), types.CodeActionContext([])
        return list(
            await self.text_document_code_action_async(types.CodeActionParams(document, span, context))
        )

    def apply(self, action):
        (change,) = action.edit.document_changes
        uri, (edit,) = change.text_document.uri, change.edits
        assert change.text_document.version == self.versions[uri]
        text, start, end = (
            self.texts[uri],
            self.offset(uri, edit.range.start),
            self.offset(uri, edit.range.end),
        )
        self.write(uri, text[:start] + edit.new_text + text[end:])

    def offset(self, uri, position):
        text = self.texts[uri]
        start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position.line]
        before = text[start:].encode(self._codec)[: position.character * self._width]
        return start + len(before.decode(self._codec))

    def marks(self, uri):
        """The line, from 1, the code and the underlined text of each."""
        return [
            (
                each.range.start.line + 1,
                each.code,
                self.texts[uri][self.offset(uri, each.range.start) : self.offset(uri, each.range.end)],
            )
            for each in self.diagnostics.get(uri, ())
        ]


SERVER = pytest_lsp.ClientServerConfig([sys.executable, "-m", "pac_sym", "lsp"], client_factory=Editor)
