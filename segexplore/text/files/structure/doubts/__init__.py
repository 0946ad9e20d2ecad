"""What may have been misread, in sentences that say what to do about it."""
