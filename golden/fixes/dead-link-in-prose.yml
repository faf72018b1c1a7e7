# A rename and an alias are followed, and the reader sees the same.
files:
  wiki/Smoker.md: |
    # Smoker
    A tin.
  wiki/Veil.md: |
    ---
    aliases: [Net]
    ---
  wiki/Hive.md: |
    Take the [[Smoker]], the [tin](Smoker.md) and the [[Net]].
then:
  wiki/Smoker.md:
  wiki/tools/Puffer.md: |
    # Smoker
    A tin.
flags: [--unsafe-fixes]
changes: |
  +++ wiki/Hive.md
  @@ -1 +1 @@
  -Take the [[Smoker]], the [tin](Smoker.md) and the [[Net]].
  +Take the [[Puffer|Smoker]], the [tin](tools/Puffer.md) and the [[Veil|Net]].
writes:
  written: 1
