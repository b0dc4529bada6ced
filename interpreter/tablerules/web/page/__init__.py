"""The page, in NiceGUI: one module a tab. It holds no state but what is on one screen."""
