"""A crate is packaged alone, so it may embed only its own files."""

import re

from .command import ROOT

EMBEDDED = re.compile(r'include_(?:str|bytes|dir)!\(\s*(?:concat!\(\s*)?"([^"]*)"')


def embedded_by(source):
    code = source.read_text(encoding="utf-8").partition("#[cfg(test)]\nmod tests {")[0]
    return [(source.parent / path).resolve() for path in EMBEDDED.findall(code)]


def test_no_crate_embeds_a_file_from_outside_its_folder():
    sources = [(ROOT / "web", ROOT / "web/lib.rs")]
    sources += [(crate, it) for crate in ROOT.glob("crates/*") for it in crate.glob("src/**/*.rs")]
    sources = [(crate, it) for crate, it in sources if "tests" not in str(it.relative_to(crate))]
    files = [(crate.resolve(), path) for crate, it in sources for path in embedded_by(it)]
    assert any(crate.name == "web" for crate, _ in files)
    assert [path for crate, path in files if not path.is_relative_to(crate)] == []
