"""Finding words in a text, and the words that set some units apart."""
