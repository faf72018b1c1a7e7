"""Draws the README's picture from a real run on the demo: `python docs/draw_report.py`."""

import shutil
import subprocess
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.text import Text

DOCS = Path(__file__).resolve().parent
PICTURE = DOCS / "report.svg"

COLUMNS = 124
CHARACTER_WIDTH, LINE_HEIGHT, MARGIN = 8.1, 17, 14
COLOURS = {1: "#ff7b72", 3: "#e3b341", 6: "#56d4dd"}


def report() -> str:
    with TemporaryDirectory() as folder:
        demo = shutil.copytree(DOCS.parent / "golden" / "demo", Path(folder) / "bees")
        command = [sys.executable, "-m", "kbcheck", "--no-cache", "--format", "text", "--color", "always"]
        return subprocess.run(command, cwd=demo, capture_output=True, encoding="utf-8", check=True).stdout


def svg() -> str:
    console = Console()
    text = Text.from_ansi(f"$ kbcheck\n{report().rstrip()}")
    lines = text.wrap(console, COLUMNS)
    width, height = round(COLUMNS * CHARACTER_WIDTH) + 2 * MARGIN, len(lines) * LINE_HEIGHT + 2 * MARGIN
    rows = [
        f'<text x="{MARGIN}" y="{MARGIN + number * LINE_HEIGHT - 4}" xml:space="preserve">'
        f"{_spans(line, console)}</text>"
        for number, line in enumerate(lines, 1)
        if line.plain
    ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" fill="#e6edf3" '
            'font-family="ui-monospace, Menlo, Consolas, monospace" font-size="13">',
            f'<rect width="{width}" height="{height}" rx="6" fill="#0d1117"/>',
            *rows,
            "</svg>\n",
        ]
    )


def _spans(line: Text, console: Console) -> str:
    spans = []
    for text, style, _ in line.render(console):
        attributes = ' font-weight="bold"' if style and style.bold else ""
        if style and style.color:
            attributes += f' fill="{COLOURS[style.color.number]}"'
        spans.append(f"<tspan{attributes}>{escape(text)}</tspan>" if attributes else escape(text))
    return "".join(spans)


if __name__ == "__main__":
    PICTURE.write_bytes(svg().encode())
