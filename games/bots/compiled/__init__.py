"""The simulator and the network, compiled with Numba to play many rounds side by side."""
