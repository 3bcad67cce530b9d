"""A reviewer's decisions, and the results as they stand afterwards."""
