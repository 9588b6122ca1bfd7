"""The text back ends and the vector partitions. Both can be rebuilt from SQL."""
