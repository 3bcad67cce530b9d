"""Page numbers and running headers, found by as much evidence as each use can get or needs.

`lines` and `margin` have only a text to go by, and blank whatever looks the part. `repeats` serves
the file readers, which know where pages end. `series` keeps only what the other pages bear out.
"""
