"""Draws the picture of health.md from a real run on an invented wiki: `python docs/draw_health.py`.

It needs `chromium` on the PATH.
"""

import random
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).resolve().parent / "health.png"
SUBJECTS = {"Hive": 58, "Honey": 44, "Queen": 37, "Varroa": 30, "Forage": 36, "Swarming": 19, "Wax": 18}
ISLANDS = {"Mead": 7, "Skep": 4, "Candles": 3, "Bumblebees": 2}
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def write_wiki(folder: Path) -> None:
    dice = random.Random(4)
    folder.mkdir(parents=True)
    for subject, size in {**SUBJECTS, **ISLANDS, **{f"Visit {number}": 1 for number in range(9)}}.items():
        names = [subject, *(f"{subject} {number}" for number in range(1, size))]
        for name in names:
            links = {subject, *dice.choices(names[:40], k=4)} - {name}
            if subject in SUBJECTS and dice.random() < 0.25:
                links.add(dice.choice([*SUBJECTS, "Smoker", "Winter feeding"]))
            keys = {
                "tags": dice.choice(["[frames]", "[frame]", "[Spring]", "[spring]"]),
                "sources": "[https://example.org]" if dice.random() < 0.97 else "[]",
                "confidence": "high" if dice.random() < 0.98 else "low",
            }
            words = " ".join(f"word{dice.randrange(999)}" for _ in range(120 if dice.random() < 0.9 else 20))
            header = "".join(f"{key}: {value}\n" for key, value in keys.items())
            see = " ".join(f"[[{link}]]" for link in sorted(links))
            (folder / f"{name}.md").write_text(f"---\n{header}---\n{words} {see}\n", encoding="utf-8")


def draw() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        root = Path(folder) / "bees"
        write_wiki(root / "wiki" / "concepts")
        command = [sys.executable, "-m", "kbcheck", "health", "--format", "html", "--output", "health.html"]
        subprocess.run([*command, "--no-cache"], cwd=root, check=True)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1000, "height": 560})
        page.goto((root / "health.html").as_uri())
        page.screenshot(path=PICTURE, full_page=True, clip={"x": 0, "y": 0, "width": 1000, "height": 785})


if __name__ == "__main__":
    draw()
