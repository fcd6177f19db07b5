"""Hasse diagrams: one layered layout, drawn on a character grid or as SVG, and DOT."""
