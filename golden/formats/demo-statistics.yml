arguments: [--statistics]
output: |
  1  warning  invalid-fact
  1  warning  key-conflict
  1  warning  stale-judgment
  1  warning  unclassified
  1  notice   unlinked-mention  (1 fixable)
  5 findings; 4 warnings, 1 notice; 1 fixable with --fix
exit: 0
