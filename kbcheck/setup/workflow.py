"""The GitHub workflow."""

import json
import os
import shlex
from glob import escape, glob

from kbcheck.setup.source import Source
from kbcheck.setup.steps import Write, says_outside_comments

_WORKFLOW = """\
name: kbcheck

on:
  pull_request:
  merge_group:
  push:
    branches: [{branch}]

permissions:
  contents: read

jobs:
  kbcheck:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          # With no credentials left, kbcheck could not fetch the base from a private repository.
          fetch-depth: 0
          persist-credentials: false
{steps}"""

_FROM_ELSEWHERE = """\
      - name: Get kbcheck
        run: |
          git clone --quiet {url} .kbcheck-action
          git -C .kbcheck-action checkout --quiet {revision}
      - uses: ./.kbcheck-action # zizmor: ignore[self-repository] the step above makes it, so `$/` has none
"""


def find_workflow(root: str) -> str | None:
    for name in sorted(glob(os.path.join(escape(root), ".github", "workflows", "*.y*ml"))):
        if os.path.basename(name) == "kbcheck.yml" or says_outside_comments(name, b"kbcheck"):
            return name
    return None


def plan_workflow(root: str, source: Source, branch: str) -> Write:
    if source.github_name:
        steps = f"      - uses: {source.github_name}@{source.revision}\n"
    else:
        steps = _FROM_ELSEWHERE.format(url=shlex.quote(source.url), revision=shlex.quote(source.revision))
    text = _WORKFLOW.format(branch=json.dumps(branch, ensure_ascii=False), steps=steps)
    return Write(os.path.join(root, ".github", "workflows", "kbcheck.yml"), text)
