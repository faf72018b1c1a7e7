# An alias in a cell gets an escaped pipe.
files:
  wiki/Kubernetes.md: |
    ---
    aliases: [k8s]
    ---
  wiki/Hosts.md: |
    | Host | Runs |
    |---|---|
    | one | k8s |
flags: [--unsafe-fixes]
changes: |
  +++ wiki/Hosts.md
  @@ -3 +3 @@
  -| one | k8s |
  +| one | [[Kubernetes\|k8s]] |
writes:
  written: 1
