committed:
  wiki/Hive.md: |
    # Hive

    A hive is a stack of boxes, each with ten frames. The queen lays in the lowest, and the workers store honey above
    her. Put it in light shade, out of the wind, with its entrance to the south. Open it once a week in spring, and
    never below ten degrees. Leave the colony twenty kilos of honey for the winter.
files:
  wiki/Hive.md: |
    # Hive

    See above.
arguments: [--staged]
exit: 0
output: |
  wiki/Hive.md:1:1: notice lost-content the change takes 59 of this page's 62 words, and puts them nowhere else
    help: was that meant? If not, `git checkout 30d3194c8f03 -- :/wiki/Hive.md` brings the old text back in place of the new

  This change: 1 page edited (2 words gained, 61 lost)
  Read first: wiki/Hive.md (shortened, 2 words gained, 61 lost)
  vault: wiki topic, 1 document, 1 changed
    lost-content  1  wiki/Hive.md
  1 finding, 1 new; 1 notice
  Next:
    1. `kbcheck rule lost-content` explains that rule
