"""What a product's rows would do to the catalogue."""
