"""The public functions and their results, as exported by `pac_sym`. Private."""
