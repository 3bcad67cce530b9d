"""Who the parties are, and what the contract calls each of them."""
