"""The shapes of results, as Python, the pages, the exports and the API all give them."""
