"""A timeline of topics, and the call that makes one."""
