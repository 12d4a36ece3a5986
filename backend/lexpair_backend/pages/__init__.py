"""The dashboard's routes. Each names its inputs and hands over to `lexpair_frontend`."""

from lexpair_backend.pages import corpora, lookups, opposites, scores, studies, workspace

ROUTERS = [workspace.router, studies.router, corpora.router, lookups.router, opposites.router, scores.router]
