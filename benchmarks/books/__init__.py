"""The programs whose time and memory the export benchmark takes."""
