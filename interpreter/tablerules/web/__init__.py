"""The workbench that `tablerules serve` opens in a browser, built with NiceGUI.

What several pages share lives on the server. The `Workspace` holds every ruleset that has been opened, and each of
those has a `Workbench` for its draft, a `Dealer` for its game and `Trials` for its studies. What belongs to one page,
such as its tab and its undo, is in `page.state.Page`. A workbench tells its listeners what has changed, and each page
redraws.

A page may be a moment behind the server. So every edit says what it was made on, and a stale one is merged or refused.
"""
