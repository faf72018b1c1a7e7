"""Rules about articles and the sources that they rest on."""
