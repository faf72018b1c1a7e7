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
    them, put `unwritten-links = "warning"` in kbcheck.toml
  check_name: dead-link
  fingerprint: def62b378f88037e7e779ff0880f43270e97fa573245ea37c6cd587c16ae1515
  severity: major
  location:
    path: kb/wiki/Frame.md
    lines:
      begin: 4
      end: 4
