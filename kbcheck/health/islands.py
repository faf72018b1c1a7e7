"""Groups of pages that no link joins to the rest of their wiki."""

from collections import defaultdict

from kbcheck.health.survey import WikiSurvey


def islands_of(survey: WikiSurvey) -> list[list[str]]:
    """Each group of two or more pages that is not the largest of a topic or language tree, the largest first."""
    groups: list[list[str]] = []
    seen: set[str] = set()
    for start in survey.pages:
        if start not in seen:
            seen.add(start)
            groups.append(group := [start])
            for path in group:
                fresh = {*survey.targets[path], *survey.linkers[path]} - seen
                seen |= fresh
                group.extend(sorted(fresh))
    groups.sort(key=len, reverse=True)
    sizes: defaultdict[tuple[str, str], defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
    for number, group in enumerate(groups):
        for page in map(survey.pages.__getitem__, group):
            sizes[page.topic.root, page.space][number] += 1
    mainlands = {max(counts, key=counts.__getitem__) for counts in sizes.values()}
    return [group for number, group in enumerate(groups) if number not in mainlands and len(group) > 1]
