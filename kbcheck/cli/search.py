"""`kbcheck search`: where is that?"""

from kbcheck.cli.arguments import Parser, count
from kbcheck.cli.retrieval import add_shared_arguments, parse_query, print_from_library, wants_packs
from kbcheck.report.retrieval.hits import hits_json, search_text
from kbcheck.search.library import Library, search
from kbcheck.search.topic_library import TopicLibrary


def main(arguments: list[str]) -> int:
    parser = Parser(
        "search", "Find the passages that best match some words.", "kbcheck search [OPTION...] QUERY"
    )
    parser.add_argument("--limit", type=count, default=10, metavar="N", help="hits to give (10; 0 for all)")
    parser.add_argument("--documents", action="store_true", help="rank whole documents, as kb does")
    add_shared_arguments(parser)
    parsed, query = parse_query(parser, arguments, "QUERY")
    if parsed.documents and wants_packs(parsed):
        parser.error("--documents needs a topic, since a pack has only chunks")

    def render(library: Library) -> str:
        if parsed.documents and isinstance(library, TopicLibrary):
            found = library.search_documents(query, parsed.limit)
        else:
            found = search(library, query, parsed.limit)
        return hits_json(found) if parsed.format == "json" else search_text(found, query.words)

    return print_from_library(parsed, render)
