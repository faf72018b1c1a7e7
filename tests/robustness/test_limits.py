import os
import sys

import pytest

from kbcheck.kb.log import STATE_LOG
from kbcheck.text.decoding import MIB


def nested(depth):
    return f"---\na: {'[' * (depth - 1)}{']' * (depth - 1)}\n---\n"


def laughs(levels):
    lines = ["a0: &a0 [x, x, x, x, x, x, x, x, x]"]
    lines += [f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 9)}]" for level in range(1, levels)]
    return "---\n{}\nsummary: *a{}\n---\n".format("\n".join(lines), levels - 1)


def stacked_aliases(count):
    lines = "".join(
        f"a{level}: &a{level} {'[' * 30}{f'*a{level - 1}' if level else ''}{']' * 30}\n"
        for level in range(count)
    )
    return f"---\n{lines}---\n"


@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        (lambda: "x" * 32 * MIB, lambda: "x" * (32 * MIB + 1), "32 MiB"),
        (lambda: f"---\na: {'x' * (MIB - 4)}\n---\n", lambda: f"---\na: {'x' * (MIB - 3)}\n---\n", "1 MiB"),
        (lambda: nested(100), lambda: nested(101), "limit of 100"),
        (lambda: stacked_aliases(3), lambda: stacked_aliases(4), "limit of 100"),
        (lambda: laughs(4), lambda: laughs(30), "1,000,000 characters"),
    ],
    ids=["document", "frontmatter", "nesting", "nesting by alias", "alias expansion"],
)
def test_past_a_limit_there_is_a_finding_and_other_files_are_checked(repo, within, past, limit):
    repo.git("config", "core.compression", "1")
    repo.write({"topic.yaml": "", "raw/big.md": within(), "raw/z.md": "[[gone]]\n"})
    assert repo.findings("unreadable", "--no-cache") == []
    repo.stage({"raw/big.md": past()})
    for scope in ([], ["--staged"]):
        found = repo.found(None, *scope, "--select", "unreadable,dead-link", fields=("path", "message"))
        assert [path for path, _ in found] == ["raw/big.md", "raw/z.md"]
        assert limit in found[0][1]


def test_a_log_line(folder):
    def row(size):
        return '{"path":"raw/a.md","updated":"%s"}\n' % ("x" * (size - 32))

    assert folder.write({STATE_LOG: row(MIB), "raw/a.md": "[[gone]]\n"}).findings("state-log") == []
    folder.write({STATE_LOG: row(100) + row(MIB + 10)})
    assert folder.found("state-log", fields=("line", "reason")) == [(2, "line too long")]
    assert folder.findings("dead-link")


@pytest.mark.parametrize(
    "unit", ["[[", "`", "``a`", ">", "@", "7", "[a](", "<a ", "$", "|", "*a", "\n", "# ", "%% ", "\n```"]
)
def test_a_long_run_of_one_thing_hides_nothing_before_it(folder, unit):
    """benchmarks/hostile.py measures that the time is linear; a quadratic scan would never finish this."""
    folder.write(
        {
            "wiki/a.md": f"[[gone]] by a fog net.\n\n{unit * (MIB // 4 // len(unit))}",
            "wiki/Fog net.md": "A net.\n",
        }
    )
    assert folder.found(None, "--ignore", "orphan,unclosed-fence", "--no-cache", fields="rule") == [
        "dead-link",
        "unlinked-mention",
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_a_named_pipe_does_not_hang_the_run(folder):
    os.mkfifo(folder.write({"wiki/a.md": ""}) / "wiki/pipe.md")
    assert folder.found("unreadable", fields="message") == ["cannot be read: it is not a regular file"]
