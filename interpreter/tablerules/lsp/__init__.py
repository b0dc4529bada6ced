"""The language server, which gives an editor diagnostics, fixes, completion, navigation and rename.

It is a thin front end to `lab/editing`, on pygls. `server.py` answers the protocol's requests. `documents.py` holds
the unsaved text and converts positions, `checking.py` decides when to check, and `messages.py` builds the replies.
The VS Code extension is in `vscode/`, and `extension.py` packages it.
"""
