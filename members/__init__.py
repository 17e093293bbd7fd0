"""What a user does with their own account: mail, passwords, their data, and applications."""
