"""What plain `pytest` loads."""
