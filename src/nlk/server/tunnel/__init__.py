"""``nlk serve --share``: a public address through Cloudflare's quick tunnels."""
