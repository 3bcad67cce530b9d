"""Page numbers and running headers, found by as much evidence as each use can get or needs.

`lines` has only a text to go by, and blanks whatever looks the part. `repeats` serves the file
readers, which know where pages end. `series` keeps only what the other pages bear out.
"""
