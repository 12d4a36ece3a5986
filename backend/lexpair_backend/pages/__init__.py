"""The dashboard's routes. Each asks the library's public objects, and renders a template of `lexpair_frontend`."""

from lexpair_backend.pages import (
    compare,
    corpora,
    lookups,
    opposites,
    probes,
    scores,
    settings,
    studies,
    tables,
    workspace,
)

ROUTERS = [
    module.router
    for module in (workspace, settings, studies, compare, tables, probes, corpora, lookups, opposites, scores)
]
