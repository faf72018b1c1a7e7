"""`--show-files`: each topic's layout and dialect, and the roles of the pages in each of its folders."""

import json
from collections.abc import Iterator

from kbcheck.engine.file_roles import FileRoles
from kbcheck.pages.roles import Role
from kbcheck.rules.base.finding import list_paths
from kbcheck.system.paths import folder_of, folders_up
from kbcheck.text.escaping import inert, inert_json
from kbcheck.topics.folders import is_passed_over
from kbcheck.topics.topic import Topic

_NAMED_PAGES = 3
_WIDEST_COLUMN = 48


def render(found: FileRoles, output_format: str) -> str:
    if output_format == "json":
        return _as_json(found)
    lines = [line for topic, roles in found.topics for line in _topic_lines(found, topic, roles)]
    if found.in_no_topic:
        lines.append(f"in no topic, and not read: {', '.join(map(found.shown, found.in_no_topic))}")
    return "".join(f"{inert(line)}\n" for line in [*lines, *found.notes])


def _folder(found: FileRoles, folder: str) -> str:
    return f"{found.shown(folder).rstrip('/') or '.'}/"


def _groups(topic: Topic, roles: dict[str, Role]) -> list[tuple[tuple[str, Role], list[str]]]:
    groups: dict[tuple[str, Role], list[str]] = {}
    for path, role in roles.items():
        outermost = reversed(folders_up(folder_of(path)))
        hidden = (folder for folder in outermost if is_passed_over(topic.relative(folder)))
        groups.setdefault((next(hidden, folder_of(path)), role), []).append(path)
    return sorted(groups.items())


def _topic_lines(found: FileRoles, topic: Topic, roles: dict[str, Role]) -> Iterator[str]:
    def folders(some: tuple[str, ...]) -> str:
        return ", ".join(_folder(found, one) for one in sorted(some))

    yield _folder(found, topic.root)[:-1]
    yield f"  layout: {topic.layout} ({topic.layout_reason})"
    yield f"  dialect: {', '.join(filter(None, (topic.dialect, topic.tool)))} ({topic.dialect_reason})"
    if topic.maker.name:
        yield f"  made with: {topic.maker.name}"
    if topic.dialect != "plain" and topic.content_roots != (topic.root,):
        yield f"  content: {folders(topic.content_roots)}"
    if topic.spaces:
        yield f"  parallel trees: {folders(topic.spaces)}"
    groups = _groups(topic, roles)
    width = min(max((len(_folder(found, folder)) for (folder, _), _ in groups), default=0), _WIDEST_COLUMN)
    digits = max((len(str(len(paths))) for _, paths in groups), default=0)
    for (folder, role), paths in groups:
        names = list_paths([path[len(folder) :] for path in paths], _NAMED_PAGES)
        why = f"{role.reason}: {names}" if role.reason and len(paths) <= _NAMED_PAGES else role.reason
        yield f"  {_folder(found, folder):<{width}}  {len(paths):>{digits}}  {role.name:<9}  {why}".rstrip()


def _as_json(found: FileRoles) -> str:
    topics = [
        {
            "path": _folder(found, topic.root)[:-1],
            "layout": topic.layout,
            "layout_reason": topic.layout_reason,
            "dialect": topic.dialect,
            "dialect_reason": topic.dialect_reason,
            "tool": topic.tool or None,
            "made_with": topic.maker.name or None,
            "files": [
                {"path": found.shown(path), "role": role.name, "reason": role.reason or None}
                for path, role in roles.items()
            ],
        }
        for topic, roles in found.topics
    ]
    whole = {"topics": topics, "in_no_topic": list(map(found.shown, found.in_no_topic)), "notes": found.notes}
    return inert_json(json.dumps(whole, indent=1) + "\n")
