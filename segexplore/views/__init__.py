"""Results in, plotly figure specifications out. No state and no widgets."""
