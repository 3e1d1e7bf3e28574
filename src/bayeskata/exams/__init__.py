"""What a lecturer hands out: tutorial sheets, and exams with their key, quiz and marks."""
