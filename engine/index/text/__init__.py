"""The filter, BM25 and keywords, on tantivy or Elasticsearch."""
