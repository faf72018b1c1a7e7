"""Names across the whole package."""

import re
from collections import Counter

from tests.support import PROJECT


def test_each_class_name_occurs_once():
    package = PROJECT / "kbcheck"
    # The Python interface has promised its own `Finding`.
    modules = [path for path in package.rglob("*.py") if path != package / "api.py"]
    names = Counter(
        name
        for path in modules
        for name in re.findall(r"(?m)^ *class (\w+)[(:]", path.read_text(encoding="utf-8"))
    )
    assert names["Topic"] == 1
    assert [name for name, count in names.items() if count > 1] == []
