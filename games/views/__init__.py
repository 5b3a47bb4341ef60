"""Thin HTTP views, a module per page."""
