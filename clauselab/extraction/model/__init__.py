"""The built-in model. docs/model.md describes its stages."""
