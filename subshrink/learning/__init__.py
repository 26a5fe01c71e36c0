"""Training and evaluation. The main job never imports this package."""
