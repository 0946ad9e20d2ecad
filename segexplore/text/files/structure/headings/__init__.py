"""Finding headings. A book sets them alike, so they are the shapes of short lines that recur."""
