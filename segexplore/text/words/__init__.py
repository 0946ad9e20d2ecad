"""From strings to counted terms, and the edits that change them."""
