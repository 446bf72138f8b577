"""What the tests share: a real Redis, the emulator, and players to drive it with."""
