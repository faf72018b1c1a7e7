"""Rules about what kb has judged and written."""
