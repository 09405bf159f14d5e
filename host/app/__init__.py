"""This package builds and runs a party: the wiring, the bridge to sound, and the data folder."""
