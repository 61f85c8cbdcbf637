"""Generated from proto/isopleth/v1 by scripts/generate-stubs."""
