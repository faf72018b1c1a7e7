files:
  kb/wiki/Frame.md: "Wood and wax.\n"
cwd: .
arguments: [--select, dead-link]
summary: |+
  ## kbcheck passed

  **No findings**

  ### `kb`: wiki topic, 1 document

  Note: unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)

output: |
  kb: wiki topic, 1 document
    unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)
  No findings
