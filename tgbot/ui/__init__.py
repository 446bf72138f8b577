"""What screens are made of: texts, names, times, buttons and pictures. It does no I/O."""
