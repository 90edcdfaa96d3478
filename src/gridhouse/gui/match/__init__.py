"""What the pages of the games for two share: the panel, the seats, the review and the options."""
