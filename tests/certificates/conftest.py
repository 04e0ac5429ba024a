import json

import pytest
from click.testing import CliRunner

from pac_sym.cli import main


@pytest.fixture
def run(tmp_path):
    """`pac-sym replay` on a text, on bytes, or on a document."""

    def run(content, *options):
        text = json.dumps(content) if isinstance(content, dict) else content
        path = tmp_path / "proof.json"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return CliRunner().invoke(main, ["replay", str(path), *options], catch_exceptions=False)

    return run
