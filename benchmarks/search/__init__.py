"""How well and how fast the search works, beside other methods."""
