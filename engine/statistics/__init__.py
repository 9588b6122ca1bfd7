"""How cases came out: for and against a side, and in figures."""
