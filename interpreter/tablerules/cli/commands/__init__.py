"""The subcommands, one to a file.

To add one, write a click command here and list it in `COMMANDS` in main.py. `--help` imports every one of these files,
so a command imports its heavier modules inside its function.
"""
