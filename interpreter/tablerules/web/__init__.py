"""The workbench that `tablerules serve` opens. Only the modules under `page` and `server` import NiceGUI."""
