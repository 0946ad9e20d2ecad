"""What stands beside the picture: words, passages and drawers, as HTML."""
