"""`kbcheck ask`: what does it say, within a token budget?"""

from kbcheck.cli.arguments import Parser, count
from kbcheck.cli.retrieval import add_shared_arguments, parse_query, print_from_library
from kbcheck.report.retrieval.hits import answer_text, hits_json
from kbcheck.search.fact_box import fact_box
from kbcheck.search.library import Library, answer

_BEST_PASSAGES = 3


def main(arguments: list[str]) -> int:
    description = "Print the best passages that fit a token budget, whole and cited."
    parser = Parser("ask", description, "kbcheck ask [OPTION...] QUESTION")
    parser.add_argument(
        "--limit", type=count, metavar="N", help="passages to give (the good ones that fit; 0 for all)"
    )
    parser.add_argument(
        "--max-tokens",
        type=count,
        default=3000,
        metavar="N",
        help="the budget for their text (3000; 0 for none)",
    )
    add_shared_arguments(parser)
    parsed, question = parse_query(parser, arguments, "QUESTION")

    def render(library: Library) -> str:
        found = answer(library, question, parsed.limit, parsed.max_tokens)
        # Passages that only fill the budget would add rival values, and so empty the box.
        facts = fact_box(question.words, found.hits[:_BEST_PASSAGES] if parsed.limit is None else found.hits)
        if parsed.format == "text":
            return answer_text(found, facts, parsed.max_tokens)
        tokens = sum(hit.tokens for hit in found.hits)
        return hits_json(found, facts, tokens=tokens, max_tokens=parsed.max_tokens, dropped=found.dropped)

    return print_from_library(parsed, render)
