"""Icons, the style sheet and the generator of the demo's materials."""
