"""Jobs: each kind is a spec and one plan that turns uploads into files."""
