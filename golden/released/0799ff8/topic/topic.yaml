slug: demo
title: An invented beekeeping club
domain: beekeeping
contract:
  purpose: Record how the club keeps its bees.
  core:
    - Hives and their parts
    - Swarming
