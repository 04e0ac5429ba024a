"""The built-in theorems, one to a file, each written as a user would write their own."""
