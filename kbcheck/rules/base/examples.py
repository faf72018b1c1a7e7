"""Pieces that the manuals' examples share."""

from kbcheck.kb.hashes import text_hash, value_hash
from kbcheck.kb.log import STATE_LOG
from kbcheck.kb.verdicts import BANK_VERSIONS, SOURCE_BANKS

KB_TOPIC = {"topic.yaml": "slug: bees\n"}
ADOPTED_TOPIC = {"topic.yaml": "contract:\n  purpose: Keeping bees.\n  core: [Hives]\n"}
CITING_ARTICLE = "---\nupdated: {}\nsources: [raw/talk.md]\n---\nHives need shade.\n"
PACKED_TOPIC = {"kbcheck.toml": '[pack]\nout = "pack"\n'}


def state_log(path: str, body: str, **written: str) -> dict[str, str]:
    """A log in which kb has judged the body, and has written these keys."""
    banks = ",".join(f'"{bank}":"{BANK_VERSIONS[bank]}"' for bank in SOURCE_BANKS)
    hashes = ",".join(f'"{key}":"{value_hash(value)}"' for key, value in written.items())
    row = f'{{"path":"{path}","body_hash":"{text_hash(body)}","banks":{{{banks}}},"written":{{{hashes}}}}}'
    return {STATE_LOG: f"{row}\n"}
