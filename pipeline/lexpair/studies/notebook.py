"""A study in Jupyter."""

from lexpair.metrics import CLAIMS
from lexpair.output.notebook import heading, html_table, paragraphs
from lexpair.settings import spell
from lexpair.studies.cautions import cautions
from lexpair.studies.results import StudyResults
from lexpair.studies.wording import OUT_OF_DATE, Wording


def study_html(results: StudyResults) -> str:
    """Its size and settings, the findings in sentences, and their verdicts class by class."""
    info, wording = results.info, Wording(results.info)
    verdicts = {(row["claim"], row["pos"]): row["verdict"] for row in info["findings"]}
    classes = list(dict.fromkeys(pos for _, pos in verdicts))
    rows = [[claim.title, *(verdicts.get((name, pos)) for pos in classes)] for name, claim in CLAIMS.items()]
    text = paragraphs(
        OUT_OF_DATE if info["out_of_date"] else "",
        wording.lacking(),
        f"{wording.size()} Settings: {' '.join(spell(results.settings.changed())) or 'the defaults'}.",
        *(caution.text for caution in cautions(results)),
        *map(wording.headline, CLAIMS),
    )
    return heading(f"Study {info['name']}") + text + html_table(["Claim", *classes], rows)
