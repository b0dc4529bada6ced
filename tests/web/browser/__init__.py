"""A package, so that its tests share one server, one browser and one page."""
