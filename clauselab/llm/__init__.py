"""Language-model providers behind one small interface, with a cache, costs and limits."""
