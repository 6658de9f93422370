"""What is written and said: text, numbers, the books' notations and the languages."""
