"""The tables that are in use: their rooms, their sockets, and the threads that think for them."""
