"""What the ranker is told of a question, a clause and a sum. A change needs it trained again."""
