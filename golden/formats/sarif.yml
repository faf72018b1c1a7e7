# Columns count code points, and the URI is percent-encoded from the repository's root.
committed:
  kb/wiki/Bienenstöcke 1.md: "See [[Nowhere]].\n"
files:
  kb/wiki/Bienenstöcke 1.md: "See [[Nowhere]].\n🐝 [[Gone]]\n"
cwd: kb
arguments: [--staged, --select, dead-link]
results:
- ruleId: dead-link
  level: error
  message:
    text: |-
      the link to `Nowhere` reaches no file
      help: create the page, or correct or remove the link; if this wiki links to pages before it writes them, put `unwritten-links = "warning"` in kbcheck.toml
  locations:
  - physicalLocation:
      artifactLocation:
        uri: kb/wiki/Bienenst%C3%B6cke%201.md
      region:
        startLine: 1
        startColumn: 5
        endLine: 1
        endColumn: 16
  baselineState: unchanged
- ruleId: dead-link
  level: error
  message:
    text: |-
      the link to `Gone` reaches no file
      help: create the page, or correct or remove the link; if this wiki links to pages before it writes them, put `unwritten-links = "warning"` in kbcheck.toml
  locations:
  - physicalLocation:
      artifactLocation:
        uri: kb/wiki/Bienenst%C3%B6cke%201.md
      region:
        startLine: 2
        startColumn: 3
        endLine: 2
        endColumn: 11
  baselineState: new
