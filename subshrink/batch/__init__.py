"""Many files in one run: finding them, placing their outputs, and sharing out the work."""
