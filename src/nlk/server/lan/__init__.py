"""``nlk serve --lan``: which of this machine's addresses a phone at home can reach."""
