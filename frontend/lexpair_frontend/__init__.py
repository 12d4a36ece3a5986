"""The dashboard's pages and the HTML report."""
