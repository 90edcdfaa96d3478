"""Rules and algorithms, one folder a game. No Qt, no files, no sockets."""
