"""The pages of the manual, and the examples in them."""

import re
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[3]
PATTERNS = ("*.md", "*/README.md", "docs/**/*.md", "protocol/*.md")
PAGES = sorted({path for pattern in PATTERNS for path in REPOSITORY.glob(pattern)})
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
CODE = re.compile(rf"{FENCED.pattern}|(?<=\n\n)((?:    [^\n]*\n)+)", re.MULTILINE | re.DOTALL)


def name_of(page):
    return page.relative_to(REPOSITORY).as_posix()


def code_lines(page):
    """The lines of fenced and indented blocks, with continued lines joined and prompts removed."""
    for _, fenced, indented in CODE.findall(page.read_text()):
        for line in (fenced or indented).replace("\\\n", " ").splitlines():
            yield line.strip().removeprefix("$ ")


def python_blocks(page):
    return [code for language, code in FENCED.findall(page.read_text()) if language == "python"]


def prose(page):
    return re.sub(r"`[^`\n]*`", "", CODE.sub("", page.read_text()))
