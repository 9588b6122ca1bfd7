"""How good the ranking is, beside its baselines, on labelled triplets or searches."""
