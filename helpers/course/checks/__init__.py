"""What each exercise's answer must do. `check("03.step", ...)` calls `step` in n03.py."""
