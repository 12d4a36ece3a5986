"""The dashboard's routes. Each names its inputs and hands over to `lexpair_frontend`."""

from lexpair_backend.pages import corpora, lookups, opposites, probes, scores, studies, workspace

ROUTERS = [module.router for module in (workspace, studies, probes, corpora, lookups, opposites, scores)]
