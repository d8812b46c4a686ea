"""What a table's rows say of each product."""
