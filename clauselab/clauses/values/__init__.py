"""Grammars that read numbers, dates, lengths of time, money, places and names."""
