"""Documents from verified derivations, and reports of the checker. Private."""
