"""Rents, repairs and door entry for Brindle Housing Association."""
