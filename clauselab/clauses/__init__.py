"""The catalogue of clause types, and the typed answers that their quotes give."""
