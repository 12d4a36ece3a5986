"""Write the WordNet table and the definitions that ship in the package: python scripts/build_wordnet.py FOLDER"""

import sys
from pathlib import Path

from lexpair.files import bundle
from lexpair.lexicon.graph import DEFINITIONS
from lexpair.lexicon.wordnet import BUILT_IN, BUILT_IN_DEFINITIONS
from lexpair.lexicon.wordnet_reader import read_wordnet

if __name__ == "__main__":
    table = read_wordnet(Path(sys.argv[1]))
    BUILT_IN_DEFINITIONS.write_bytes(bundle.pack({DEFINITIONS: table.pop(DEFINITIONS)}, "zstd"))
    BUILT_IN.write_bytes(bundle.pack(table, "zstd"))
