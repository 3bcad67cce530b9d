"""What changed between two versions of a contract, and what that does to its terms."""
