"""The search for one equation, y = f(x), on the trees, variation and islands that also find maps."""
