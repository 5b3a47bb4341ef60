"""What reads finished play: replays, history, statistics, exports and the audit."""
