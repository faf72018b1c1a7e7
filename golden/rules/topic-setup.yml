files:
  topic.yaml: |
    contract:
      purpose: Keeping bees.
    contract_draft:
      purpose: Keeping bees.
      core: [Hives]
  raw/a.md: |
    A.
output: |
  topic.yaml:1:1: warning topic-setup kb does not accept the contract: it has no `core`
    help: run `kb topic contract vault --draft`, then `kb topic contract vault --accept`; or set `decisions.relevance: off`

  topic.yaml:1:1: warning topic-setup the topic has sources but no article to file them under
    help: run `kb topic vocabulary vault --draft`

  topic.yaml:3:1: notice topic-setup a draft contract is waiting
    3 | contract_draft:
      | ^^^^^^^^^^^^^^^
    help: review it, and run `kb topic contract vault --accept`

  vault: kb topic, 1 document
    topic-setup  3  topic.yaml
  3 findings; 2 warnings, 1 notice
  Next:
    1. `kbcheck rule topic-setup` explains that rule
exit: 0
