"""All that one person has done with a result, and can do next. No widget is needed for it."""
