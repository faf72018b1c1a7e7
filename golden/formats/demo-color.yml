arguments: [--color, always, --select, key-conflict]
output: |
  ESC[1mwiki/concepts/Swarming.md:11:1: ESC[0mESC[1;33mwarning key-conflict ESC[0m`summary` is not the value that kb last wrote (see .decisions/state.jsonl), so kb will never update it
    11 | summary: Why bees leave, in my own words.
       | ESC[1;33m^^^^^^^ESC[0m
  ESC[2m  help: delete the key to hand it back to kb, or keep your value with `kbcheck-ignore: ["key-conflict:summary"]`ESC[0m

  ESC[1mvault: kb topic, 5 documentsESC[0m
  ESC[1;33m  key-conflict  1  wiki/concepts/Swarming.mdESC[0m
  ESC[1m1 finding; 1 warningESC[0m
  ESC[1mNext:ESC[0m
    1. `kbcheck rule key-conflict` explains that rule
exit: 0
