"""Play over the network: the messages, the room server, the client and discovery."""
