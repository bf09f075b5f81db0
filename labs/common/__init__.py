"""What the labs share. Nothing here imports an exercise: a lab passes in the functions."""
