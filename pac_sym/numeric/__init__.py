"""Numbers from verified theorems: certified values, curves and simulated learners. Private."""
