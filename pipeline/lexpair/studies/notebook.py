"""A study in Jupyter."""

from lexpair.metrics import CLAIMS
from lexpair.output.notebook import heading, html_table, paragraphs
from lexpair.settings import spell
from lexpair.studies.cautions import cautions
from lexpair.studies.results import StudyResults
from lexpair.studies.verdicts import VerdictGrid
from lexpair.studies.wording import CLAIM_TITLES, OUT_OF_DATE, Wording


def study_html(results: StudyResults) -> str:
    """Its size and settings, the findings in sentences, and their verdicts class by class."""
    info, wording = results.info, Wording(results.info)
    verdicts = VerdictGrid(results)
    grid = verdicts.rows()
    rows = [
        [title, *(cells[place].verdict for cells in grid.values())] for place, title in enumerate(CLAIM_TITLES.values())
    ]
    text = paragraphs(
        OUT_OF_DATE if info["out_of_date"] else "",
        wording.lacking(),
        f"{wording.size()} Settings: {' '.join(spell(results.settings.changed())) or 'the defaults'}.",
        *(caution.with_option() for caution in cautions(results)),
        *map(wording.headline, CLAIMS),
        *(f"A check disagrees. {line}" for line in verdicts.disagreements()),
    )
    return heading(f"Study {info['name']}") + text + html_table(["Claim", *grid], rows)
