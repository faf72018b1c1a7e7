files:
  topic.yaml: |
    slug: bees
  raw/a.md: |
    ---
    genre: blog
    depth: 4
    questions: [Why]
    locked: 'true'
    quality:
    ---
    A.
output: |
  raw/a.md:2:1: error invalid-key `genre` must be one of paper, article_or_essay, tutorial_or_guide, reference_docs, announcement_or_news, opinion_or_discussion, talk_or_interview, repository_or_code, dataset_or_benchmark, other
    2 | genre: blog
      | ^^^^^
    help: correct the value of `genre`, or delete the key

  raw/a.md:3:1: error invalid-key `depth` must be a number from 0 to 3
    3 | depth: 4
      | ^^^^^
    help: correct the value of `depth`, or delete the key

  raw/a.md:5:1: error invalid-key `locked` must be `true` or `false`, unquoted
    5 | locked: 'true'
      | ^^^^^^
    help: correct the value of `locked`, or delete the key

  raw/a.md:4:1: warning invalid-key `questions` should have 3 to 6 items, not 1
    4 | questions: [Why]
      | ^^^^^^^^^
    help: correct the value of `questions`, or delete the key

  vault: kb topic, 1 document
    invalid-key  4  raw/a.md
    unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)
  4 findings; 3 errors, 1 warning
  Next:
    1. `kbcheck rule invalid-key` explains that rule
exit: 1
