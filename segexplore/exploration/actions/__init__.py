"""What can be done with an exploration. Each function takes one, and returns the next."""
