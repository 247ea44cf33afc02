"""Managing API keys through the API. `auth` has what authenticates with them."""
