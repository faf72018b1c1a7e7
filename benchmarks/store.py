"""Generated vaults, kept from one run to the next."""

import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from benchmarks.vaults.repository import Repository
from benchmarks.vaults.spec import Spec
from benchmarks.vaults.writing import write_vault
from kbcheck.kb.verdicts import BANK_VERSIONS

# kbcheck does not trust the timestamps of files that changed in the last two seconds.
_SETTLING_SECONDS = 2.1


class Store:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        sources = sorted(Path(__file__).with_name("vaults").glob("*.py"))
        code = b"".join(source.read_bytes() for source in sources)
        self._generator = sha256(code + repr(BANK_VERSIONS).encode()).hexdigest()

    def vault(self, spec: Spec) -> Path:
        """A repository as it was generated, whatever an interrupted run left in it."""
        sizes = (f"{name}-{value}" for name, value in asdict(spec).items() if value and type(value) is int)
        name = "-".join((spec.layout, *sizes))
        root, stamp = self._folder / name, self._folder / f"{name}.stamp"
        if root.exists() and stamp.exists() and stamp.read_text() == self._generator:
            Repository(root).restore()
        else:
            print(f"generating {root}", file=sys.stderr)
            stamp.unlink(missing_ok=True)
            if root.exists():
                shutil.rmtree(root)
            write_vault(root, spec)
            stamp.write_text(self._generator)
        time.sleep(_SETTLING_SECONDS)
        return root

    def shaped(self, write: Callable[[Path, int], None], count: int) -> Path:
        """One of `shapes`. They are quick to write, and so are written each time."""
        root = self._folder / f"{write.__name__}-{count}"
        if root.exists():
            shutil.rmtree(root)
        write(root, count)
        return root
