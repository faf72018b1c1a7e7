"""Groups of pages that link to each other more than to the rest, by the Louvain method."""

from collections import Counter, defaultdict

from kbcheck.health.survey import WikiSurvey

_MOST_PASSES = 8

Graph = list[dict[int, int]]
"""For each node, the weight of its edge to each neighbour, and to itself."""


def clusters_of(survey: WikiSurvey, paths: list[str]) -> list[list[str]]:
    """The largest first. Nothing is left to chance, so one wiki always gives one map."""
    numbers = {path: number for number, path in enumerate(paths)}
    graph: Graph = [
        Counter(numbers[one] for one in (*survey.targets[path], *survey.linkers[path]) if one in numbers)
        for path in paths
    ]
    groups = [[path] for path in paths]
    while len(joined := _joined(graph)) < len(graph):
        homes = {node: number for number, nodes in enumerate(joined) for node in nodes}
        coarser: Graph = [defaultdict(int) for _ in joined]
        for node, edges in enumerate(graph):
            for other, weight in edges.items():
                coarser[homes[node]][homes[other]] += weight
        graph, groups = coarser, [[path for node in nodes for path in groups[node]] for nodes in joined]
    return sorted(groups, key=len, reverse=True)


def _joined(graph: Graph) -> list[list[int]]:
    """Moves each node to the group where it has the most links beyond what chance would give it."""
    degrees = [sum(edges.values()) for edges in graph]
    total, homes, sizes = sum(degrees) or 1, list(range(len(graph))), list(degrees)
    for _ in range(_MOST_PASSES):
        before = list(homes)
        for node, edges in enumerate(graph):
            sizes[homes[node]] -= degrees[node]
            pulls = {homes[node]: 0}
            for other, weight in edges.items():
                if other != node:
                    pulls[homes[other]] = pulls.get(homes[other], 0) + weight
            gains = {home: pull * total - sizes[home] * degrees[node] for home, pull in pulls.items()}
            homes[node] = max(gains, key=gains.__getitem__)
            sizes[homes[node]] += degrees[node]
        if homes == before:
            break
    groups: defaultdict[int, list[int]] = defaultdict(list)
    for node, home in enumerate(homes):
        groups[home].append(node)
    return list(groups.values())
