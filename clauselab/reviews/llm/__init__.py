"""The parts of a review that a language model plays."""
