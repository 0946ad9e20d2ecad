"""A fitted grid, and the calls that make one."""
