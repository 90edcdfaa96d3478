"""What is kept on disk: saves, results, settings and the stock of deals."""
