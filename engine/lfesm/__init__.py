"""LFESM (Hong et al., 2020): which of two cases is more like a third, turned into a ranking."""
