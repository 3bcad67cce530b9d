"""A contract as one immutable text: file readers, sections, sentences and quote location."""
