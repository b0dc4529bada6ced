"""What one browser page shows. `frame.py` builds it, and each tab draws itself when it is in sight."""
