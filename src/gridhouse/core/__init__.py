"""What every game is made of: rules, records, outcomes and errors."""
