"""Measure bots against each other."""
