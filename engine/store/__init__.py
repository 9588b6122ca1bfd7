"""SQL, the only truth: tables and the queries over them."""
