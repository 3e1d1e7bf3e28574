"""Files, as people really save them, into networks and tables."""
