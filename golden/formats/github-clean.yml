files:
  kb/wiki/Frame.md: "Wood and wax.\n"
cwd: .
arguments: [--select, dead-link]
summary: |+
  ## kbcheck passed

  **No findings**

  ### `kb`: wiki topic, 1 document

output: |
  kb: wiki topic, 1 document
  No findings
