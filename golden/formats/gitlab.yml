files:
  kb/wiki/Frame.md: "---\nup: [[Hive]]\n---\nSee [[Nowhere]].\n"
  kb/wiki/Hive.md: "A box.\n"
cwd: kb
arguments: [--select, 'dead-link,unquoted-link']
items:
- description: '`[[Hive]]` in `up` is a list in a list to YAML, not a link; put it
    in quotes'
  check_name: unquoted-link
  fingerprint: 60dc124ff220e6a71c3c2d159eae4cb3042d6bf66483755c1feb90311c655dab
  severity: minor
  location:
    path: kb/wiki/Frame.md
    lines:
      begin: 2
      end: 2
- description: the link to `Nowhere` reaches no file; create the page, or 
    correct or remove the link; if this wiki links to pages before it writes 
    them, put `unwritten-links = "warning"` (or "off") in kbcheck.toml
  check_name: dead-link
  fingerprint: 3170229ce414905d71ea7796a5186f1eb77b1a7f83048cf5db3bb5d8f625d2a0
  severity: major
  location:
    path: kb/wiki/Frame.md
    lines:
      begin: 4
      end: 4
