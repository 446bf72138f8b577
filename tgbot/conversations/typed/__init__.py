"""Reading a question or a guess typed in Persian or English. What is unsure is never guessed at."""
