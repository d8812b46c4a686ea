"""The Match page: a customer's photo and the nearest products."""
