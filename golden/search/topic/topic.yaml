slug: bees
