"""Confirming, correcting and asking which: one pure state machine. `machine.py` has its table."""
