"""Finding puzzles in bots’ play, and testing the lessons’ claims: `python manage.py mine_puzzles`."""
