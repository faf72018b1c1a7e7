"""Medians, ratios and verdicts, and the table that shows them."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from benchmarks.tools import Sample

MB = 1_000_000

_HEADINGS = ("row", "work", "kbcheck", "against", "its time", "ratio", "target", "result", "peak")
_RIGHT_ALIGNED = ("kbcheck", "its time", "ratio", "target", "peak")


class Result(NamedTuple):
    work: str
    samples: Sequence[Sample] = ()
    against: str = ""
    baseline: Sequence[Sample] = ()
    max_ratio: float | None = None
    max_bytes: int | None = None
    remark: str = ""
    """Why there is no verdict."""

    @property
    def ratio(self) -> float | None:
        return _median(self.samples) / _median(self.baseline) if self.baseline else None

    @property
    def peak_bytes(self) -> int:
        return max((sample.peak_bytes for sample in self.samples), default=0)

    @property
    def verdict(self) -> str:
        within = [self.peak_bytes <= self.max_bytes] if self.max_bytes else []
        within += [self.ratio <= self.max_ratio] if self.max_ratio and self.ratio else []
        if not within:
            return self.remark
        return "met" if all(within) else "missed"


def table(results: Sequence[tuple[str, Result]]) -> str:
    rows = [_HEADINGS, *(_cells(name, result) for name, result in results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [
        f"{'>' if name in _RIGHT_ALIGNED else '<'}{width}"
        for name, width in zip(_HEADINGS, widths, strict=True)
    ]
    return "\n".join("  ".join(map(format, row, formats)).rstrip() for row in rows)


def _cells(name: str, result: Result) -> tuple[str, ...]:
    targets = [result.max_ratio, result.max_bytes and f"{result.max_bytes // MB} MB"]
    return (
        name,
        result.work,
        _seconds(result.samples),
        result.against,
        _seconds(result.baseline),
        f"{result.ratio:.2f}" if result.ratio else "",
        ", ".join(str(target) for target in targets if target),
        result.verdict,
        f"{result.peak_bytes / MB:.0f} MB" if result.samples else "",
    )


def _median(samples: Sequence[Sample]) -> float:
    return median(sample.seconds for sample in samples)


def _seconds(samples: Sequence[Sample]) -> str:
    return f"{_median(samples):.3f} s" if samples else ""
