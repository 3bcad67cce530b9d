"""Score results against labels. Nothing here is needed to get a result."""
