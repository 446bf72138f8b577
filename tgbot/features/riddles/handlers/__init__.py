"""What the commands, buttons and typed answers of riddles do."""
