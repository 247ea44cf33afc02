"""Reading files of calls and of feedback."""
