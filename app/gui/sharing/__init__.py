"""Other shops, from the Catalogue menu: sharing, merging, mark-ups and public fields."""
